"""Makes the PDF that ``mldict book`` was asked for, from a build that read only its entries."""

from collections.abc import Collection, Sequence
from pathlib import Path

from sphinx.util.matching import Matcher

from mldict.errors import UsageError
from mldict.site import paths
from mldict.site.book import volumes
from mldict.site.book.manuscript import Manuscript
from mldict.site.book.press import Press
from mldict.site.book.volumes import Volume
from mldict.site.domain import Entry
from mldict.site.prerequisites import in_order
from mldict.site.topics import read_parts
from mldict.sphinxext.build import Build
from mldict.verify.text import Prose

MOST_IN_TITLE = 3


def make(build: Build, kind: str, topics: Collection[str], path: str | None, folder: Path) -> bytes:
    """``kind`` is ``book``, ``handout``, ``exercises`` or ``solutions``."""
    docname = f"{paths.FOLDER}/{path}"
    text = Manuscript(build, [docname] if path else volumes.EXTRAS)
    volume = _of_path(text, kind, docname) if path else _of_entries(text, kind, topics)
    return Press(text, folder).print(volume)


def _of_path(text: Manuscript, kind: str, docname: str) -> Volume:
    if kind == "handout":
        return volumes.path(text, docname)
    return _sheet(text, kind, text.catalogue.title(docname), text.catalogue.paths[docname])


def _of_entries(text: Manuscript, kind: str, topics: Collection[str]) -> Volume:
    if kind == "book":
        return volumes.book(text)
    catalogue = text.catalogue
    entries = in_order(catalogue.entries.values(), _all_entries(text))
    named = [topic for topic in catalogue.topics if topic.name in topics]
    titles = [t.title for t in named] + [e.title for e in entries if e.topic not in topics]
    broader = titles, [topic.title for topic in catalogue.topics], ["Machine learning"]
    title = " · ".join(next(names for names in broader if len(names) <= MOST_IN_TITLE))
    if kind == "handout":
        intro = named[0].introduction if named and len(titles) == 1 else ""
        return volumes.handout(text, title, entries, intro)
    return _sheet(text, kind, title, entries)


def _sheet(text: Manuscript, kind: str, title: str, entries: Sequence[Entry]) -> Volume:
    if not any(page.questions for page in text.pages.values()):
        raise UsageError("none of these entries has an exercise")
    return volumes.sheet(text, title, entries, kind == "solutions")


def _all_entries(text: Manuscript) -> dict[str, Entry]:
    """In reading order. Of those that were not read, an order needs only the front matter."""
    app, entries = text.build.app, dict(text.catalogue.entries)
    for docname in filter(Matcher(app.config.mldict_entries), text.outlines.keys() - entries):
        front, script = text.outlines[docname].front, text.build.experiments.script(docname)
        topic = script.path.parent.name if script else "other"
        entries[docname] = Entry(docname, Prose(), topic, front.order, (), Prose(), (), front.needs)
    return {e.slug: e for part in read_parts(app, entries.values()) for e in part.entries}
