"""Every script and notebook of the real site runs alone, and gives what the build gave."""

import ast
import os
import re
import subprocess
import sys

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from mldict.runner.pool import SETTINGS
from sampling import sample
from sites import ROOT

SCRIPTS = sorted(ROOT.glob("gallery/*/*.py"))
ONLY_NUMPY_AND_MATPLOTLIB = """
import sys
sys.modules.update(dict.fromkeys(["mldict", "pandas", "scipy", "sklearn", "sphinx"]))
"""


def each(scripts):
    return pytest.mark.parametrize("script", scripts, ids=[path.stem for path in scripts])


@pytest.fixture
def entry(site, script):
    """The folder of the entry's files; its downloads are beside it."""
    return site / ("guides" if script.parent.name == "guides" else "terms") / script.stem


@pytest.fixture
def empty(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(ONLY_NUMPY_AND_MATPLOTLIB)
    for name, value in (
        SETTINGS | {"PYTHONPATH": str(tmp_path), "MATPLOTLIBRC": os.devnull}
    ).items():
        monkeypatch.setenv(name, value)
    (tmp_path / "empty").mkdir()
    return tmp_path / "empty"


def check_lines(text):
    return re.findall(r"\[(?:ok|FAIL)\] .*", text)


def claims_in(text):
    return sum(" (control): " not in line for line in check_lines(text))


def assert_same_as_the_build(printed, folder, site, entry, script, pattern):
    page = site / "gallery" / script.parent.name / f"{script.stem}.html"
    outputs = BeautifulSoup(page.read_bytes(), "html.parser").select(".sphx-glr-script-out")
    expected = check_lines("\n".join(output.get_text() for output in outputs))
    assert expected
    assert check_lines(printed) == expected
    assert printed.endswith(f"\n{claims_in(printed)}/{claims_in(printed)} checks pass\n")
    published = {path.name: path.read_bytes() for path in entry.glob(pattern)}
    assert any(entry.iterdir())  # Some have only diagrams, and so no CSV.
    assert [name for name in published if (folder / name).read_bytes() != published[name]] == []


@each(SCRIPTS)
def test_script(site, entry, script, empty):
    # An old Python must be able to read it all, or it could not say that it is too old.
    ast.parse(entry.with_suffix(".py").read_bytes(), feature_version=(3, 8))
    command = [sys.executable, entry.with_suffix(".py")]
    run = subprocess.run(command, cwd=empty, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    # Figures too: this is a second, independent run, so they are the same on every build.
    assert_same_as_the_build(run.stdout, empty, site, entry, script, "*")


def printed_by(cell):
    return "".join(output.get("text", "") for output in cell.get("outputs", []))


def pictures_in(cell):
    return sum("image/png" in output.get("data", {}) for output in cell.get("outputs", []))


@pytest.mark.notebook
@each(SCRIPTS)
def test_notebook_reads_as_a_lesson_before_it_is_run(entry, script):
    notebook = nbformat.read(entry.with_suffix(".ipynb"), as_version=4)
    nbformat.validate(notebook)
    page = entry.with_suffix(".html").read_text(encoding="utf-8")
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    without_code = re.sub(r"(?ms)^```.*?^```", "", prose)
    assert not re.search(r"\{[a-z:]+\}`|:[a-z]+:`|^:::|^\.\. ", without_code, re.MULTILINE)
    assert "__file__" not in str(notebook)
    assert re.match(r"# .*\n\n\S", notebook.cells[0].source)
    assert prose.count("**Claim**") == claims_in("".join(map(printed_by, notebook.cells)))
    assert prose.count("**Exercise ") == page.count('<details class="solution"')
    attached = sum(len(cell.get("attachments", ())) for cell in notebook.cells)
    assert 0 < attached == page.count("<figure") <= sum(map(pictures_in, notebook.cells))
    assert sum("jupyter" in cell.metadata for cell in notebook.cells) == 1
    lab = entry.with_suffix(".lab.ipynb")
    assert (f'href="{lab.name}"' in page) == lab.exists()


@pytest.mark.notebook
@each(sample(SCRIPTS, lambda path: path.stem))
def test_notebook(site, entry, script, empty):
    notebook = nbformat.read(entry.with_suffix(".ipynb"), as_version=4)
    stored = [(printed_by(cell), pictures_in(cell)) for cell in notebook.cells]
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    NotebookClient(notebook, resources={"metadata": {"path": str(empty)}}).execute(env=environment)
    assert [(printed_by(cell), pictures_in(cell)) for cell in notebook.cells] == stored
    printed = "".join(map(printed_by, notebook.cells))
    assert_same_as_the_build(printed, empty, site, entry, script, "*.csv")
