"""The dictionary's own Sphinx extension: entries, their figures and downloads, and the indexes."""

import sys

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from mldict.compat import gallery
from mldict.compat.sphinx import find_citation_styles_once
from mldict.site import (
    api,
    asides,
    book,
    copying,
    definitions,
    downloads,
    entries,
    experiment_pages,
    highlighting,
    labs,
    listings,
    maths,
    metadata,
    paths,
    plots,
    practice,
    rerun,
    rules,
    search,
    standard,
    surroundings,
)
from mldict.site.catalogue import Catalogue
from mldict.site.domain import Dictionary
from mldict.sphinxext.build import Build

# The last two write no pages, and so leave none out.
BUILDERS = ("html", "dummy", "linkcheck")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Called by Sphinx when ``extensions`` lists ``"mldict.site"``."""
    app.setup_extension("mldict.sphinxext")
    app.add_config_value("mldict_parts", {"Topics": ["*"]}, "", dict)
    app.add_config_value("mldict_repository", "", "html", str)
    app.add_domain(Dictionary)
    gallery.drop_code_links(app)
    find_citation_styles_once()
    content = entries, plots, experiment_pages, asides, copying, maths, api, definitions, paths
    around = practice, downloads, rerun, labs, listings, surroundings, metadata, search, book
    for part in (*content, *around, highlighting):
        part.connect(app)
    app.connect("builder-inited", _refuse_other_builders)
    app.connect("mldict-read", _hold_to_standard)
    app.connect("mldict-judged", _what_pages_show)
    app.connect("mldict-written", _publish)
    return {"parallel_read_safe": True, "parallel_write_safe": True, "env_version": 3}


def _refuse_other_builders(app: Sphinx) -> None:
    if (name := app.builder.name) not in BUILDERS:
        cure = "Run `make site` or `mldict build OUT`."
        print(
            f"mldict: the {name} builder cannot give the whole dictionary. {cure}", file=sys.stderr
        )
        raise SystemExit(2)


def _hold_to_standard(app: Sphinx, build: Build) -> None:
    breaches = set(rules.breaches(build))
    # An import that is not allowed cannot be in a download either, and is one problem.
    places = {problem.place for problem in breaches}
    build.problems -= {problem for problem in build.problems if problem.place in places}
    build.problems |= {*breaches, *standard.shortcomings(build)}


def _what_pages_show(app: Sphinx, build: Build) -> dict[str, object]:
    """All that each page takes from elsewhere. It is written again when that changes."""
    if not build.output.html:
        return {}
    site = Dictionary.of(app.env)
    site.catalogue, site.runtime = Catalogue(build), rerun.unpack(build)
    site.generated = listings.render(build)
    around = {name: (surroundings.of(app, name), site.runtime) for name in site.catalogue.entries}
    frame = metadata.frame(app)
    pages = app.env.found_docs | site.generated.keys()
    return {name: (frame, around.get(name), site.generated.get(name)) for name in pages}


def _publish(app: Sphinx, build: Build) -> None:
    if build.output.html:
        downloads.publish(build)
        metadata.publish(build)
