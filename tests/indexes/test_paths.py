"""Guided paths: their pages, the way along them, and what makes one impossible to follow."""

import pytest
from bs4 import BeautifulSoup

from printed import WALK, orchard


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return orchard(tmp_path_factory.mktemp("orchard"))


def texts(project, page, selector):
    soup = BeautifulSoup(project.read(f"out/{page}.html"), "html.parser")
    return [" ".join(node.text.split()) for node in soup.select(selector)]


@pytest.mark.slow
def test_a_path_leads_from_each_entry_to_the_next_and_follows_an_edit(project):
    project.write({"docs/paths/walk.md": WALK}).build().assert_green()
    assert texts(project, "paths/walk", ".steps p")[:2] == ["Root", "All rests on it."]
    assert texts(project, "paths/walk", "ol[start='3'] p")[0] == "Apple"
    on_path = "Step 2 of 3 on the path A walk. It goes on with Apple."
    assert texts(project, "terms/branch", ".on-path") == [on_path]
    project.write({"docs/paths/walk.md": WALK.partition("## Fruit")[0]}).build().assert_green()
    assert texts(project, "terms/branch", ".on-path") == ["Step 2 of 2 on the path A walk."]
    assert texts(project, "terms/apple", ".on-path") == []


@pytest.mark.slow
def test_a_path_that_cannot_be_followed_fails_the_build(project):
    steps = ("branch", "brunch", "branch")
    text = "".join(f"1. [](../terms/{slug}.md): Why.\n" for slug in steps)
    text += "1. [](../terms/root.md)\n"
    pages = {
        "docs/paths/walk.md": f"---\norphan: true\n---\n# A walk\n\n{text}",
        "docs/paths/on.md": "---\norphan: true\nneeds: [walk, wolk]\n---\n# On\n\n"
        "1. [](../terms/apple.md): Why.\n",
    }
    outcome = project.write(pages).build()
    project.write({"docs/paths/on.md": None})
    outcome.assert_red(
        "docs/paths/walk.md:6: branch needs root to come first",
        "docs/paths/walk.md:8: branch is on this path already",
        "docs/paths/walk.md:9: write a step as",
        "brunch",
        "needs names no path: 'wolk'",
    )
    assert "apple needs" not in outcome.output
