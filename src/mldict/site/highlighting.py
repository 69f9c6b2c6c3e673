"""Takes out of highlighted code the markup that does not show."""

import re
from typing import Any

from sphinx.application import Sphinx

UNCOLOURED = re.compile(r'<span class="[npw]">([^<]*)</span>')
"""Pygments' names, punctuation and spaces. Their tags would be a quarter of all the HTML."""


def _lighten(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: Any) -> None:
    if "body" in context:
        context["body"] = UNCOLOURED.sub(r"\1", context["body"])


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _lighten, priority=100)
