"""What entries have beyond prose: links, claims, figures, cells, exercises and sources."""

import json
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from docutils import nodes
from sphinx.application import Sphinx

from mldict.export.formats import LICENCE
from mldict.site.markdown.prose import ProseWriter, ancestors, fenced, hanging, quoted
from mldict.sphinxext.domain import Claims
from mldict.sphinxext.folds import details
from mldict.verify.report import Verdict
from mldict.verify.text import typeset


@dataclass(frozen=True)
class Target:
    """Where a link leads. ``docname`` is empty if that is off the site."""

    url: str
    docname: str = ""
    anchor: str = ""


@dataclass(frozen=True)
class Plot:
    """A figure that the script saved. Its texts are Markdown."""

    name: str
    alt: str
    caption: str
    url: str
    svg: Path
    """The file itself. The PDF and the PNG lie beside it."""


@dataclass(frozen=True)
class Cell:
    code: str
    outputs: list[nodes.Node]


@dataclass(frozen=True)
class Exercise:
    number: int
    question: list[nodes.Node]
    solution: list[nodes.Node]


class Markdown(ProseWriter):
    """An entry as Markdown, once the claims are judged. It changes nothing in the doctree."""

    def __init__(self, app: Sphinx, docname: str, doctree: nodes.document) -> None:
        self.app, self.docname, self.build = app, docname, Claims.of(app.env).build
        self.doctree = doctree

    def page(self) -> str:
        return "\n\n".join(filter(None, map(self.block, self.flow()))) + "\n"

    def flow(self) -> list[nodes.Node | Exercise]:
        """The headings and blocks in reading order, each question with its solution."""
        found: list[nodes.Node | Exercise] = []
        asked: list[nodes.Node] = []
        for node in _flat(self.doctree):
            if isinstance(node, details) and "solution" in node["classes"]:
                number = 1 + sum(isinstance(each, Exercise) for each in found)
                found.append(Exercise(number, asked, node.children[1:]))
                asked = []
            elif isinstance(node, nodes.title | details):
                found, asked = [*found, *asked, node], []
            else:
                asked.append(node)
        return [*found, *asked]

    def block(self, item: nodes.Node | Exercise) -> str:
        return self.exercise(item) if isinstance(item, Exercise) else self.write(item)

    def definition(self) -> str:
        paragraphs = self.doctree.findall(nodes.paragraph)
        return self.write(next(node for node in paragraphs if "definition" in node["classes"]))

    def sources(self) -> dict[str, str]:
        """The works that it cites, by key, in the order of their numbers."""
        notes = self.doctree.findall(nodes.footnote)
        return {_key(note["ids"][0]): self.blocks(note.children[1:]) for note in notes}

    def url(self, relative: str) -> str:
        """An address that is given from this page, made absolute if the site has a base URL."""
        base = self.app.config.html_baseurl
        return urljoin(f"{base.rstrip('/')}/{quote(self.docname)}", relative) if base else relative

    def credit(self) -> str:
        """For a file that travels: where it is from, and its licence."""
        page = self.url(quote(f"{posixpath.basename(self.docname)}.html"))
        name, version = (
            self.link("mldict", Target(page)),
            dict(self.build.report.versions)["mldict"],
        )
        return f"* * *\n\nFrom {name} {version}, a dictionary of machine learning. {LICENCE}"

    # How each thing looks. A subclass overrides these, and need not know the nodes.

    def anchor(self, id: str) -> str:
        """What marks a place that links may lead to. Ours lead to the HTML page, so nothing."""
        return ""

    def heading(self, level: int, text: str, ids: list[str]) -> str:
        return f"{'#' * level} {text}{''.join(map(self.anchor, ids))}"

    def link(self, text: str, target: Target) -> str:
        return f"[{text}]({quote(target.url, safe='%/:?#&=@+,;~!')})"

    def headword(self, text: str, word: str, anchor: str) -> str:
        return f"{self.anchor(anchor)}**{text}**"

    def claim(self, verdict: Verdict, sentence: str) -> str:
        id, refutes = verdict.claim.id, verdict.claim.refutes
        parts = [f"{self.anchor(id)}**Claim** `{id}`", sentence, self.evidence(verdict)]
        parts += [f"It refutes the belief: *{self.escape(refutes)}*"] if refutes else []
        return quoted("\n\n".join(parts))

    def evidence(self, verdict: Verdict) -> str:
        """Its mark and kind, the measurement, and the controls."""
        found = (verdict.evidence, *verdict.evidence.controls) if verdict.evidence else ()
        return " ".join([f"**{verdict.label}**", *(self.escape(each.words) for each in found)])

    def plot(self, plot: Plot) -> str:
        return f"![{plot.alt}]({plot.url})\n\n**Figure.** {plot.caption}"

    def cell(self, cell: Cell) -> str:
        outputs = self.blocks(cell.outputs)
        return fenced(cell.code, "python") + (outputs and f"\n\nOutput:\n\n{outputs}")

    def practice(self, title: str, body: str) -> str:
        return f"{title}\n\n{body}"

    def source(self, title: str, code: str) -> str:
        return f"{title}:\n\n{fenced(code, 'python')}"

    def exercise(self, exercise: Exercise) -> str:
        question, solution = self.blocks(exercise.question), self.blocks(exercise.solution)
        return f"**Exercise {exercise.number}**\n\n{question}\n\n{self.solution(solution)}"

    def solution(self, body: str) -> str:
        return f"<details>\n<summary>Solution</summary>\n\n{body}\n\n</details>"

    def citation(self, key: str, number: str) -> str:
        return f"[^{key}]"

    def cited_work(self, key: str, number: str, text: str) -> str:
        return hanging(f"[^{key}]: ", text, 4)

    # From nodes to the above.

    def visit_title(self, node: nodes.Element) -> str:
        if not isinstance(node.parent, nodes.section):
            return super().visit_title(node)
        level = sum(isinstance(above, nodes.section) for above in ancestors(node))
        return self.heading(level, self.inline(node.children), node.parent["ids"])

    def visit_target(self, node: nodes.Element) -> str:
        """Docutils has moved a label's ID to what follows it. A heading marks its own."""
        after = node.next_node(nodes.Element, descend=False, ascend=True)
        ids = [node["refid"]] if "refid" in node and not isinstance(after, nodes.section) else []
        return "".join(map(self.anchor, ids + node["ids"])) + self.inline(node.children)

    def visit_reference(self, node: nodes.Element) -> str:
        uri, text = node.get("refuri") or f"#{node.get('refid', '')}", self.inline(node.children)
        parts = urlsplit(uri)
        if parts.scheme or parts.netloc:
            return self.link(text, Target(uri))
        path = parts.path or quote(f"{posixpath.basename(self.docname)}.html")
        page = posixpath.normpath(posixpath.join(posixpath.dirname(self.docname), unquote(path)))
        url = self.url(path + f"#{parts.fragment}" * bool(parts.fragment))
        return self.link(text, Target(url, page.removesuffix(".html"), parts.fragment))

    def visit_dfn(self, node: nodes.Element) -> str:
        return self.headword(self.inline(node.children), node["word"], node["anchor"])

    def visit_footnote_reference(self, node: nodes.Element) -> str:
        return self.citation(_key(node.get("refid", "")), node.astext())

    def visit_footnote(self, node: nodes.Element) -> str:
        text = self.blocks(node.children[1:])
        return self.cited_work(_key(node["ids"][0]), node[0].astext(), text)

    def visit_details(self, node: nodes.Element) -> str:
        title, *body = node.children
        if "solution" in node["classes"]:
            return self.solution(self.blocks(body))
        if "source" in node["classes"]:
            return self.source(self.inline(title.children), "\n".join(n.astext() for n in body))
        return self.blocks(node.children)

    def visit_container(self, node: nodes.Element) -> str:
        if "claim" in node:
            docname, id = node["claim"]
            verdict = next(v for v in self.build.report.by_page[docname] if v.claim.id == id)
            return self.claim(verdict, self.blocks(n for n in node if not _shows_verdict(n)))
        if "cell" in node["classes"]:
            return self.cell(cell_in(node))
        if "practice" in node["classes"]:
            (title, *remarks), body = node[0].children, self.blocks(node.children[1:])
            return self.practice(f"**{self.write(title)}.**{self.inline(remarks)}", body)
        return self.blocks(node.children)

    def visit_figure(self, node: nodes.Element) -> str:
        script = self.build.experiments.script(self.docname)
        if "plot" not in node["classes"] or script is None:
            return self.blocks(node.children)
        # Its other children are the page's slider and its links to the files.
        image, caption = next(node.findall(nodes.image)), next(node.findall(nodes.caption))
        svg = self.build.cache.files(script) / posixpath.basename(unquote(image["uri"]))
        text = self.write(caption)
        if (frames := svg.with_suffix(".frames.json")).exists():
            slider = json.loads(frames.read_bytes())
            still = f"{slider['parameter']} = {typeset(format(slider['still'], 'g'))}"
            text += f" (Shown at {self.escape(still)}.)"
        return self.plot(
            Plot(svg.stem, self.escape(image["alt"]), text, self.url(image["uri"]), svg)
        )

    def visit_image(self, node: nodes.Element) -> str:
        uri = node["uri"]
        if uri in self.app.env.images:
            up = "../" * self.docname.count("/")
            uri = self.url(quote(f"{up}_images/{self.app.env.images[uri][1]}"))
        return f"![{self.escape(node.get('alt', ''))}]({uri})"


def cell_in(node: nodes.Element) -> Cell:
    parts = {style: box for box in node.findall(nodes.container) for style in box["classes"]}
    code, shown = parts.get("cell_input"), parts.get("cell_output")
    return Cell(code.astext() if code else "", shown.children if shown else [])


def _flat(parent: nodes.Element) -> Iterator[nodes.Node]:
    for node in parent:
        yield from _flat(node) if isinstance(node, nodes.section) else [node]


def _shows_verdict(node: nodes.Node) -> bool:
    """What the page adds to a claim's sentence. Markdown takes the verdict from the report."""
    styles = node["classes"] if isinstance(node, nodes.Element) else []
    return isinstance(node, nodes.raw) or any(style.startswith("claim-") for style in styles)


def _key(id: str) -> str:
    return id.removeprefix("footcite-")
