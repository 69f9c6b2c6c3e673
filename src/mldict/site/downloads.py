"""Publishes each entry's script, lesson, lab, Markdown, figures and CSVs."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.parallel import ParallelTasks, make_chunks, parallel_available

from mldict.compat import gallery
from mldict.export.formats import as_script
from mldict.export.rules import ExportError
from mldict.export.standalone import Standalone
from mldict.runner.tasks import Task
from mldict.site import foot, labs, texts
from mldict.site.domain import Dictionary
from mldict.site.lesson import Lesson
from mldict.site.markdown import UnknownNode
from mldict.sphinxext.build import Build
from mldict.sphinxext.domain import Claims
from mldict.verify.text import slug


def try_out(env: BuildEnvironment, script: Task) -> None:
    """As its entry is read, so that a script which cannot be a download is in the report."""
    result, error = Claims.of(env).results().results[script], logging.getLogger(__name__).error
    env.note_dependency(script.path)
    if result.error:
        return
    outputs = chain(*result.outputs)
    if warning := "".join(out["text"] for out in outputs if out.get("name") == "stderr").strip():
        error(f"its download would print a warning:\n{warning}", location=f"{script.path}:")
    for path in cells.sources if (cells := _cells(env, env.docname)) else ():
        env.note_dependency(path)
    try:
        for path in Dictionary.of(env).standalone(script).sources:
            env.note_dependency(path)
    except (ExportError, SyntaxError) as trouble:
        place = f"{script.path}:{getattr(trouble, 'line', 1)}"
        error(f"cannot be made into a download: {trouble}", location=place)
    else:
        Dictionary.of(env).page(env.docname).has_downloads = True


def _cells(env: BuildEnvironment, docname: str) -> Standalone | None:
    """A page's cells, cut loose. Unlike a script they may need more, such as pandas."""
    page = Claims.of(env).build.experiments.pages.get(docname)
    try:
        return Dictionary.of(env).standalone(page) if page else None
    except (ExportError, SyntaxError):
        return None


def publish(build: Build) -> None:
    env, code, output = build.app.env, build.experiments, build.output
    site, names = Dictionary.of(env), {}
    for docname in site.catalogue.entries:
        names[docname] = [f"{docname}.html.md"]
        if (script := code.script(docname)) and site.page(docname).has_downloads:
            files = (f"{docname}/{file}" for file in code.results[script].files)
            names[docname] += [f"{docname}.py", f"{docname}.ipynb", *files]
            names[docname] += [f"{docname}.lab.ipynb"] if site.page(docname).lab else []
    output.claim(chain(*names.values()))
    # A page's stamp covers its script and results, so files as old as the page are right.
    changed = output.stale | output.written
    due = [name for name in names if name in changed or not output.has(names[name])]

    def keep(docnames: list[str], files: dict[str, bytes]) -> None:
        output.remove(name for docname in docnames for name in names[docname] if name not in files)
        for name, content in files.items():
            output.put(name, content)

    if (jobs := build.app.parallel) > 1 and parallel_available:
        tasks = ParallelTasks(jobs)
        for chunk in make_chunks(due, jobs):
            tasks.add_task(partial(_files, build), chunk, keep)
        tasks.join()
    else:
        for docname in due:
            keep([docname], _files(build, [docname]))


def _files(build: Build, docnames: list[str]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for docname in docnames:
        try:
            files.update(_files_of(build, docname))
        except (UnknownNode, ExportError) as trouble:
            place = trouble.place if isinstance(trouble, UnknownNode) else (docname, 1)
            logging.getLogger(__name__).error(str(trouble), location=place)
    return files


def _files_of(build: Build, docname: str) -> Iterator[tuple[str, bytes]]:
    app, env, script = build.app, build.app.env, build.experiments.script(docname)
    site = Dictionary.of(env)
    with logging.suppress_logging():  # Writing the page has told of its faults.
        doctree = env.get_and_resolve_doctree(docname, app.builder, tags=app.tags)
    if script and site.page(docname).has_downloads:
        parts, source = site.standalone(script), script.path.read_text("utf-8")
        yield f"{docname}.py", as_script(source, script.blocks, parts).encode()
        for file in build.experiments.results[script].files:
            yield f"{docname}/{file}", (build.cache.files(script) / file).read_bytes()
        lesson = Lesson(app, docname, doctree, script, parts, _cells(env, docname))
        yield f"{docname}.ipynb", lesson.notebook().encode()
        if lab := site.page(docname).lab:
            notebook = labs.lab_notebook(app, docname, doctree, lab, script)
            yield f"{docname}.lab.ipynb", notebook.encode()
    yield f"{docname}.html.md", texts.entry(app, docname, doctree).encode()


def _without_buttons(app: Sphinx, docname: str, source: list[str]) -> None:
    """sphinx-gallery's own downloads import mldict, so its pages point to the entry's instead."""
    code = Claims.of(app.env).build.experiments
    if docname in code.scripts.values():
        entries = [other for other in code.documents if other.endswith(f"/{slug(docname)}")]
        note = "".join(
            f"\n\nThe entry :doc:`/{entry}` offers this script to download.\n"
            for entry in entries[:1]
        )
        source[0] = f":nosearch:\n{gallery.without_buttons(source[0])}{note}"


def connect(app: Sphinx) -> None:
    app.connect("source-read", _without_buttons)
    foot.connect(app)
