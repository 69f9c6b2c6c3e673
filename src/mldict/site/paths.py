"""Guided paths: the pages in ``paths/``, whose numbered lists name entries and say why."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from mldict.errors import nearest
from mldict.site.outline import Outline, line_of
from mldict.verify.text import slug

FOLDER = "paths"
STEP = re.compile(r"(?m)^\d+\. +(?:\[\]\(\.\./\w+/([\w-]+)\.md\): +\S)?")


@dataclass(frozen=True)
class Step:
    slug: str
    """Empty if the line is not written as a step."""
    line: int


def read_paths(docs: Path) -> dict[str, list[Step]]:
    """By docname, and from the text alone, so that a book knows what to run."""
    found = {}
    for page in sorted(docs.glob(f"{FOLDER}/*.md")):
        text = page.read_text("utf-8-sig", "replace")
        steps = [Step(item[1] or "", line_of(text, item.start())) for item in STEP.finditer(text)]
        found[f"{FOLDER}/{page.stem}"] = steps
    return found


def missteps(
    docs: Path, pages: Mapping[str, Outline], entries: Mapping[str, Outline]
) -> Iterator[tuple[str, int, str]]:
    """A reader must have met all that a step needs, on its path or on one that the path needs."""
    needs = {slug(docname): outline.front.needs for docname, outline in entries.items()}
    paths = {slug(docname): steps for docname, steps in read_paths(docs).items()}
    for name, steps in paths.items():
        docname, here, before = f"{FOLDER}/{name}", set[str](), set[str]()
        if name in needs:
            yield docname, 1, f"an entry is named {name} too"
        if not steps:
            yield docname, 1, "a path needs a numbered list of entries"
        for other in pages[docname].front.needs:
            if other not in paths:
                yield docname, 1, f"needs names no path: {other!r}.{nearest(other, paths)}"
            before.update(step.slug for step in paths.get(other, ()))
        for step in steps:
            if not step.slug:
                yield docname, step.line, "write a step as 1. [](../terms/SLUG.md): Why."
            elif step.slug not in needs:
                yield docname, step.line, f"no entry is named {step.slug!r}"
            elif step.slug in here:
                yield docname, step.line, f"{step.slug} is on this path already"
            elif unmet := [need for need in needs[step.slug] if need not in here | before]:
                yield docname, step.line, f"{step.slug} needs {' and '.join(unmet)} to come first"
            here.add(step.slug)


def steps_in(doctree: nodes.document) -> list[nodes.Element]:
    """Each holds the link to its entry, and then the reason, as paragraphs."""
    return [item for item in doctree.findall(nodes.list_item) if "step" in item["classes"]]


def _set_out(app: Sphinx, doctree: nodes.document) -> None:
    """Numbers the steps through all sections, and puts each link on a line above its reason."""
    if not app.env.docname.startswith(f"{FOLDER}/"):
        return
    for steps in doctree.findall(nodes.enumerated_list):
        steps["start"], steps["classes"] = len(steps_in(doctree)) + 1, ["course", "steps"]
        for item in steps.findall(nodes.list_item):
            line = item.next_node(nodes.paragraph)
            if line and len(line) > 1 and line[1].astext().startswith(": "):
                link = line.pop(0)
                line[0] = nodes.Text(line[0].astext()[2:])
                item.insert(0, nodes.paragraph("", "", link))
                item["classes"].append("step")


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", _set_out)
