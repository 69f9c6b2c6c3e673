"""Code on a page: what a reader needs to run it elsewhere."""

import ast
import builtins
import shlex
from contextlib import suppress
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from mldict.verify.statements import names


def how_to_install(repository: str) -> str:
    """As HTML. A package of this name on PyPI would be a stranger's."""
    command = f"pip install {shlex.quote(f'git+{repository}') if repository else '.'}"
    where = "" if repository else " in the folder of its source"
    return (
        f"To run this, install mldict, which is not on PyPI: <code>{escape(command)}</code>{where}"
    )


def _prepare(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    boxes = list(doctree.findall(nodes.container))
    for box in (box for box in boxes if {"cell_input", "practice"}.intersection(box["classes"])):
        for listing in box.findall(nodes.literal_block):
            with suppress(SyntaxError):  # Running it reports that.
                if names(ast.parse(listing.astext()))[0] - vars(builtins).keys():
                    listing["classes"].append("carries-on")
    for cell in [box for box in boxes if "cell" in box["classes"]][:1]:
        note = f'<p class="install">{how_to_install(app.config.mldict_repository)}</p>'
        cell += nodes.raw("", note, format="html")


def connect(app: Sphinx) -> None:
    app.connect("doctree-resolved", _prepare)
