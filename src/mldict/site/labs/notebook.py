"""A lab as a notebook: the task, an empty body, and the entry's checks."""

import re
from collections.abc import Iterator
from itertools import takewhile

from docutils import nodes
from sphinx.application import Sphinx

from mldict.export.lab_cells import GRADE, answer_cell, checks_cell, lab_parts
from mldict.export.notebook import Cell, as_notebook, code_cell, text_cell, toolbox_cell
from mldict.export.stubs import Lab
from mldict.runner.tasks import Task
from mldict.site.domain import Dictionary
from mldict.site.labs.pages import brief
from mldict.site.markdown import ForJupyter, fenced
from mldict.verify.report import Verdict
from mldict.verify.text import slug

TASK = """**Your task** is to write `{name}`. The checks of {entry} then run on your version, \
and tell you which of its claims hold and which you have broken.

Run the cells from the top. They need only Python 3.11 and NumPy 2, or newer."""
SET_UP = """## Set up

Run the next two cells once. They hold the library, the data and the checks, but not the answer."""
GRADING = """## Your grade

After each edit, run your cell again and then this one."""
CREDIT = (
    "This lab comes from mldict, a dictionary of machine learning. The code is under the MIT "
    "licence, the text under CC BY 4.0, and data keeps its own credit."
)


class _ForLab(ForJupyter):
    """A claim is only its sentence, since the numbers are to come from the student's version."""

    def claim(self, verdict: Verdict, sentence: str) -> str:
        return sentence

    def citation(self, key: str, number: str) -> str:
        return ""

    def sentences(self) -> dict[str, str]:
        claims = (box for box in self.doctree.findall(nodes.container) if "claim" in box)
        return {box["claim"][1]: self.write(box) for box in claims}

    def first_formula(self) -> str:
        """The first that is displayed, with the paragraphs that lead into it and out of it."""
        flow = [item for item in self.flow() if isinstance(item, nodes.Element)]
        flow = [item for item in flow if not isinstance(item, nodes.target)]
        at = next((i for i, item in enumerate(flow) if _is_formula(item)), 0)
        if not at:
            return ""
        lead = flow[at - 1]
        leads = isinstance(lead, nodes.paragraph) and not lead["classes"]
        return self.blocks([*[lead] * leads, flow[at], *takewhile(_carries_on, flow[at + 1 :])])

    def docstring(self, text: str) -> str:
        """Its words as they are, and its ``literals`` as code."""
        parts = re.split("``(.+?)``", text)
        return "".join(f"`{p}`" if i % 2 else self.escape(p) for i, p in enumerate(parts))


def _is_formula(node: nodes.Element) -> bool:
    """The theme puts a displayed formula into a box of its own."""
    return "math-wrapper" in node["classes"]


def _carries_on(node: nodes.Element) -> bool:
    """Whether it goes on with the sentence before it, or explains that one's symbols."""
    opens = isinstance(node, nodes.paragraph) and re.match(r"[a-z]|Here\b", node.astext())
    return bool(opens) or _is_formula(node)


def _stems(*names: str) -> set[str]:
    """The first letters of each word, so that ``convolve`` meets "Convolution"."""
    return {
        word[:5].lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", " ".join(names))
    }


def lab_notebook(app: Sphinx, docname: str, doctree: nodes.document, lab: Lab, script: Task) -> str:
    return as_notebook(_cells(_ForLab(app, docname, doctree), lab, script))


def _cells(writer: _ForLab, lab: Lab, script: Task) -> Iterator[Cell]:
    app, docname, site = writer.app, writer.docname, Dictionary.of(writer.app.env)
    title = writer.inline(next(writer.doctree.findall(nodes.title)).children)
    parts, facts = lab_parts(site.library, lab, script), brief(app, docname)
    example, sentences = facts.pop("example"), writer.sentences()
    facts["claims"] = {id: sentences[id] for id in facts["claims"]}
    url = writer.url(f"{slug(docname)}.html")
    link = f"[the entry]({url})" if app.config.html_baseurl else "the entry"
    task = TASK.format(name=lab.name, entry=link)
    yield text_cell(f"# Lab: {title}\n\n{writer.definition()}\n\n{task}")
    entry = site.catalogue.entries[docname]
    # The first formula is the headword's. For another function it would mislead.
    if _stems(lab.name) & _stems(entry.title, *entry.aliases) and (
        formula := writer.first_formula()
    ):
        yield text_cell(f"## From the entry\n\n{formula}")
    yield text_cell(SET_UP)
    yield (toolbox := toolbox_cell(parts))
    yield code_cell(checks_cell(parts, facts)) | {"metadata": toolbox["metadata"]}
    yield text_cell("\n\n".join(_instructions(writer, lab, example)))
    yield code_cell(answer_cell(lab, lab.stub))
    yield text_cell(GRADING)
    yield code_cell(GRADE)
    yield text_cell(f"---\n\n{CREDIT}")


def _instructions(writer: _ForLab, lab: Lab, example: str) -> Iterator[str]:
    yield f"## Write `{lab.name}`"
    if lab.about:
        yield "It is a method of this class, so `self` holds what you see here."
        yield fenced(lab.about, "python")
    yield f"The docstring says what it must do. {writer.escape(example)} You need not check input."
    yield "NumPy is there as `np`" + (", and you may use:" if lab.helpers else ".")
    yield "\n".join(f"- `{call}`: {writer.docstring(words)}" for call, words in lab.helpers)
