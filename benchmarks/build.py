"""Measure the build's speed targets, each as a ratio in one run, on copies of the project.

Run: python benchmarks/build.py [cold] [scale]. Leave the machine idle meanwhile.
"""

import collections
import compileall
import contextlib
import os
import pickle
import re
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import psutil
import stock
from generated import replace_entries

from mldict.runner.pool import SETTINGS, cores

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PARALLEL = ("-j", "auto")  # As make site does.
REPEATS = 3


def copy(folder):
    """A copy of the dictionary that has never been built."""
    generated = shutil.ignore_patterns("gallery")
    shutil.copytree(ROOT / "docs", folder / "docs", ignore=generated)
    shutil.copytree(ROOT / "gallery", folder / "gallery")
    shutil.copytree(ROOT / "src", folder / "src")
    shutil.copy(ROOT / "conf.py", folder)
    return folder


def build(folder, *options, watch=None, program=("-m", "sphinx")):
    """The seconds that one build takes, and how many pages and scripts our runner ran."""
    command = [sys.executable, *program, *options, "-c", ".", "docs", "out"]
    own_source = os.environ | SETTINGS | {"PYTHONPATH": str(folder / "src")}
    with (folder / "log").open("w") as log:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=own_source, stdout=log, stderr=log)
        while watch and process.poll() is None:
            watch(process)
            time.sleep(0.25)
        status, seconds = process.wait(), time.perf_counter() - start
    output = (folder / "log").read_text("utf-8")
    if status:
        sys.exit(output[-4000:])
    ran = re.search(r"mldict: (\d+) to run", output)
    return seconds, ran and int(ran[1])


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def show(what, measured, target, met):
    print(f"{what:<46} {measured:<40} {target:<16} {'met' if met else 'MISSED'}", flush=True)


def show_ratio(what, first, second, at_most):
    ratio = first / second
    show(
        what,
        f"{first:.1f} s / {second:.1f} s = {ratio:.3g}",
        f"at most {at_most}",
        ratio <= at_most,
    )


def cold(scratch):
    """The limit is the code's own time, in one warm process, divided by the cores."""
    folder = copy(scratch / "ours")
    shutil.copytree(ROOT / "_runtime", folder / "_runtime")
    command = [sys.executable, HERE / "own_time.py", folder]
    limit = float(subprocess.check_output(command, env=os.environ | SETTINGS)) / cores()
    seconds = build(folder, *PARALLEL, program=[HERE / "timed.py"])[0]
    show_ratio(f"Cold build / the limit, on {cores()} cores", seconds, limit, 2)
    teaching(folder, seconds)
    edits(folder)
    build(folder, *PARALLEL, "-D", "mldict_pdfs=1")
    files = (path for path in folder.glob("out/**/*") if ".doctrees" not in path.parts)
    size = sum(path.stat().st_size for path in files if path.is_file()) / 1e6
    show("The site, with its PDFs", f"{size:.0f} MB", "under 250 MB", size < 250)
    plain = copy(scratch / "stock")
    with (plain / "conf.py").open("a", encoding="utf-8") as conf:
        conf.write(stock.SETTINGS.format(folder=str(HERE), cores=cores()))
    show_ratio("Cold build / that of the stock stack", seconds, build(plain, *PARALLEL)[0], 1)


def teaching(folder, seconds):
    """An upper bound: it includes scripts, figures and JSON, and work beside other work in full."""
    parts = collections.Counter()
    for part, spent in map(str.split, (folder / "seconds").read_text().splitlines()):
        parts[part] += float(spent)
    show_ratio(
        "Teaching material / the rest of that build", parts.total(), seconds - parts.total(), 0.2
    )
    names = {
        "lessons": "Writing lessons, labs and Markdown",
        "labs": "Reading labs, and their first calls",
        "indexes": "Cards and llms.txt",
    }
    for part, name in names.items():
        print(f"  {name:<44} {parts[part]:.1f} s", flush=True)


def median_module(folder):
    """The module of mldict.ml that is in the middle, by how many scripts loaded it."""
    users = collections.Counter(dict.fromkeys(folder.glob("src/mldict/ml/*/[!_]*.py"), 0))
    for path in folder.glob("out/.doctrees/mldict-state/runs/*/result"):
        _, result = pickle.loads(path.read_bytes()[32:])
        loaded = (folder / name.replace("<mldict>", "src/mldict") for name in result.modules)
        users.update(module for module in loaded if module in users and result.checks)
    return sorted(users, key=lambda path: (users[path], path))[len(users) // 2]


def rebuild(folder):
    """The seconds, the count of runs, and the pages that were written again."""
    ages = {path: path.stat().st_mtime_ns for path in folder.glob("out/**/*.html")}
    seconds, ran = build(folder, *PARALLEL)
    newer = (path for path, age in ages.items() if path.stat().st_mtime_ns != age)
    # Sphinx writes the search page on every build.
    return seconds, ran, {p.relative_to(folder / "out").as_posix()[:-5] for p in newer} - {"search"}


def edits(folder):
    page, script = folder / "docs/terms/erm.md", folder / "gallery/learning/erm.py"

    def expect(what, runs, pages):
        seconds, ran, written = rebuild(folder)
        measured = f"{ran} run, {len(written)} written, {seconds:.1f} s"
        show(what, measured, f"{runs} and {len(pages)}", (ran, written) == (runs, pages))

    expect("No change", 0, set())
    edit(page, "## Sources\n", "One more sentence.\n\n## Sources\n")
    expect("A prose edit", 0, {"terms/erm"})
    edit(page, "One more sentence.", ":::{claim} one-more\nOne more sentence.\n:::")
    edit(script, "\ncheck(", '\ncheck_example("one-more", 1, below=2, measures="one")\ncheck(')
    shows_it = {"terms/erm", "gallery/learning/erm", "gallery/index", "claims", "index"}
    expect("A new claim", 1, shows_it)
    module = median_module(folder)
    edit(module, "\n", "\n# A comment.\n")
    seconds, ran, _ = rebuild(folder)
    scripts = sum(
        path.stat().st_mtime_ns > module.stat().st_mtime_ns
        and bool(pickle.loads(path.read_bytes()[32:])[1].checks)
        for path in folder.glob("out/.doctrees/mldict-state/runs/*/result")
    )
    measured = f"{scripts} scripts, {ran - scripts} pages, {seconds:.1f} s"
    show(f"An edit to the median module, {module.name}", measured, "at most 10", scripts <= 10)


def scale(scratch):
    folder, peaks = copy(scratch / "600"), [0]
    replace_entries(folder, 600)

    def watch(process):
        with contextlib.suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            peaks.append(sum(p.memory_info().rss for p in (parent, *parent.children(True))))

    first, later = build(folder, *PARALLEL, watch=watch)[0], []
    for _ in range(REPEATS):
        edit(folder / "docs/terms/t300.md", "## See also\n", "## See also\n\nMore.\n")
        later.append(build(folder, *PARALLEL)[0])
    show_ratio("At 600 entries: prose edit / cold build", statistics.median(later), first, 0.05)
    show("Memory at 600", f"{max(peaks) / 1e9:.2f} GB", "under 2 GB", max(peaks) < 2e9)


if __name__ == "__main__":
    for package in (ROOT / "src", HERE, sysconfig.get_path("purelib")):
        compileall.compile_dir(package, quiet=2)
    with tempfile.TemporaryDirectory() as name:
        for part in (cold, scale):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(name).resolve())
