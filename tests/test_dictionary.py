"""The real dictionary: the standard that every entry meets, and the promises of its build."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from mldict import ml
from sites import ROOT, Project

PAGES = sorted([*ROOT.glob("docs/terms/*.md"), *ROOT.glob("docs/guides/*.md")])


@pytest.fixture(scope="module")
def claims(site):
    return json.loads((site / "claims.json").read_bytes())["claims"]


@pytest.fixture(scope="module")
def terms(site):
    return json.loads((site / "terms.json").read_bytes())["terms"]


def check_all():
    return subprocess.run(
        [sys.executable, "-m", "mldict", "check"], cwd=ROOT, capture_output=True, text=True
    )


@pytest.mark.slow
def test_every_entry_is_finished_and_its_practice_blocks_agree_with_it(site):
    done = check_all()
    assert done.returncode == 0, done.stderr
    assert not re.search("since (sklearn|scipy|pandas) is not installed", done.stdout)


@pytest.mark.peers
def test_so_do_those_that_need_the_large_libraries(site):
    done = check_all()
    assert done.returncode == 0, done.stderr
    assert "not tried" not in done.stdout


def test_every_claim_but_an_example_has_a_control(claims):
    assert all(claim["measures"] for claim in claims)
    assert all(claim["controls"] for claim in claims if claim["kind"] != "example")
    assert sum(claim["kind"] == "example" for claim in claims) <= 0.35 * len(claims)


def test_every_published_link_to_a_claim_or_a_word_still_leads_to_it(site):
    for line in (ROOT / "tests/published-anchors.txt").read_text(encoding="utf-8").splitlines():
        page, *ids = line.split()
        html = (site / f"{page}.html").read_text(encoding="utf-8")
        assert [id for id in ids if f' id="{id}"' not in html] == [], page


def test_a_name_leads_to_one_place(terms):
    names = [
        name.casefold()
        for term in terms
        for name in (term["title"], *term["aliases"], *(each["word"] for each in term["defines"]))
    ]
    assert [name for name, count in Counter(names).items() if count > 1] == []


def test_the_guide_shows_the_price_of_a_square_foot(claims):
    sentences = [claim["text"] for claim in claims if claim["entry"] == "train-on-real-data"]
    assert any("123.32" in text and "2,925" in text for text in sentences)


def test_the_three_days_are_published_as_their_source_has_them(site):
    folder = site / "terms/training-set"
    days = "x,y\n-9.2227,-2.2902\n-3.0689,-0.3779\n1.6996,7.5017\n"
    assert (folder / "trainset_train.csv").read_text() == days
    for name, rows in (("line", 2), ("poly", 200)):
        header, *lines = (folder / f"trainset_{name}.csv").read_text().splitlines()
        assert (header, len(lines)) == ("x,yhat", rows)


@pytest.mark.slow
def test_the_site_does_not_give_away_where_it_was_built(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert [path for path in files if str(ROOT).encode() in path.read_bytes()] == []


def excerpt(folder, *slugs):
    """A copy of the project with its own source, and only these entries, their links undone."""
    folder.mkdir()
    shutil.copy(ROOT / "conf.py", folder)
    shutil.copy(ROOT / ".gitignore", folder)
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    project = Project(folder).write({"docs/index.md": "# Excerpt\n"})
    shutil.copy(ROOT / "docs/references.bib", folder / "docs")
    for path in [*ROOT.glob("docs/_*"), ROOT / "docs/references"]:
        shutil.copytree(path, folder / "docs" / path.name)
    entries = [p for p in [*PAGES, *ROOT.glob("gallery/*/*.py")] if p.stem in slugs]
    for path in [*entries, *ROOT.glob("gallery/**/*.rst")]:
        text = re.sub(r"\[([^]]*)\]\((#|[^)]*\.md)[^)]*\)", r"\1", path.read_text(encoding="utf-8"))
        project.write({path.relative_to(ROOT): re.sub(r"(?m)^needs: .*\n", "", text)})
    project.environment["PYTHONPATH"] = str(folder / "src")
    return project


@pytest.mark.slow
def test_flipping_the_gradient_fails_the_next_build_and_names_the_sentences(tmp_path):
    project = excerpt(tmp_path / "project", "train-on-real-data", "gradient-descent")
    build = ("-m", "sphinx", "-c", ".", "docs", "out")
    project.python(*build).assert_green()
    price = next(claim for claim in project.claims().values() if "123.32" in claim["text"])
    project.edit("src/mldict/ml/losses/squared.py", "return 2 * errors", "return -2 * errors")
    project.python(*build).assert_red(
        f"claim {price['id']} is false", price["text"][:30], "claim gd-step-goes-downhill is false"
    )


@pytest.mark.slow
def test_two_clean_builds_are_the_same_and_leave_git_clean(tmp_path):
    sites = []
    for name, jobs in (("one", "1"), ("another", "2")):
        project = excerpt(tmp_path / name, "overfitting", "decision-tree")
        for command in (["init", "-q"], ["add", "."]):
            subprocess.run(["git", *command], cwd=project.root, check=True)
        folders = ("-c", ".", "-d", "_build/doctrees", "docs", "_build/html")
        project.python("-m", "sphinx", "-j", jobs, *folders).assert_green()
        changed = ["git", "ls-files", "--modified", "--others", "--exclude-standard"]
        assert subprocess.check_output(changed, cwd=project.root) == b""
        html = project.root / "_build/html"
        sites.append(
            {p.relative_to(html): p.read_bytes() for p in html.rglob("[!.]*") if p.is_file()}
        )
    first, second = sites
    assert first.keys() == second.keys()
    assert [name for name in first if first[name] != second[name]] == []


def test_the_api_reference_covers_mldict_ml(site):
    page = (site / "manual/api.html").read_text(encoding="utf-8")
    documented = set(re.findall(r'id="mldict\.ml\.[\w.]*?(\w+)"', page))
    ours = {name for name in ml.__all__ if getattr(ml, name).__module__.startswith("mldict")}
    assert ours - documented == set()


def test_what_a_class_takes_from_a_private_base_is_shown_with_it(site):
    assert "def _boost(" in (site / "terms/gradient-boosting.html.md").read_text(encoding="utf-8")
    page = (site / "manual/api.html").read_text(encoding="utf-8")
    assert 'id="mldict.ml.GaussianNaiveBayes.predict"' in page
