"""An entry as Markdown, as a lesson and as flashcards, and the links to them."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from made_up import dictionary, entry
from sites import FRONT_MATTER, ROOT, script, sound_check

READER = MarkdownIt().enable("table").use(footnote_plugin)
READER.use(dollarmath_plugin, allow_digits=False, allow_space=False)
APPLE = r"""
# Apple

An **apple** costs \$5 or \$6, if $x<2$. A {define}`pip` is its seed, as in a [pear](pear.md).

## Size

1\. Not a list, \*nor\* \[a link\](x), nor \<b\>: $\pm${value}`two`$\pi$.{footcite:p}`murphy2022`

| Name | Size |
|---|--:|
| a\|b | $\|x\|$ |

```{code-cell}
size = 7
```

:::{claim} apple-small
:refutes: =An "apple" is <big>.

It is small.
:::

:::{plot} line
:alt: A [rising] line.

It rises.
:::

## Exercises

How big is it?

```{code-cell}
size + 1
```

:::{solution}
Just

$$
a % a comment
+ b
$$
:::

## Sources

```{footbibliography}
```
"""
APPLE_SCRIPT = f"""size = 2
record("two", size)
{sound_check("apple-small")}

# %%
# The pictures
# ------------
# For $5 or $6.

from mldict.figures import new_figure, save_csv, save_figure
figure, axes = new_figure()
save_csv("line", x=[size])
save_figure(figure, "line")
"""


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    apple = {
        "docs/terms/apple.md": FRONT_MATTER + APPLE,
        "gallery/data/apple.py": script(APPLE_SCRIPT, imports=""),
    }
    project = dictionary(tmp_path_factory.mktemp("orchard"), apple, entry("pear", title="=Pear"))
    project.environment["MLDICT_BASE_URL"] = "https://example.org/fruit"
    project.environment["MLDICT_REPOSITORY"] = "https://example.org/us/fruit.git"
    project.build().assert_green()
    return project


def cards_in(folder):
    lines = (folder / "cards.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    assert len({row[0] for row in rows}) == len(rows)
    return {id: fields for id, *fields in rows}


def test_markdown_shows_what_the_page_shows(orchard):
    page = BeautifulSoup(READER.render(orchard.read("out/terms/apple.html.md")), "html.parser")
    paragraphs = [each.get_text() for each in page.select("p")]
    assert paragraphs[0] == "An apple costs $5 or $6, if x<2. A pip is its seed, as in a pear."
    assert paragraphs[1] == r"1. Not a list, *nor* [a link](x), nor <b>: \pm2\pi.[1]"
    formulas = [each.get_text().strip() for each in page.select(".math")]
    assert formulas == ["x<2", r"\pm", r"\pi", r"\vert{}x\vert{}", "a + b"]
    assert page.td.get_text() == "a|b"
    assert page.a["href"] == "https://example.org/fruit/terms/pear.html.md"
    assert page.img["src"] == "https://example.org/fruit/terms/apple/line.svg"
    assert {"Figure. It rises.", "Exercise 1", "How big is it?"} <= set(paragraphs)
    name, sentence, evidence, belief = (each.get_text() for each in page.blockquote.select("p"))
    assert (name, sentence) == ("Claim apple-small", "It is small.")
    assert re.fullmatch(r"✓ always Sum: 4\b.* For three: 6\.", evidence)
    assert belief.endswith('=An "apple" is <big>.')
    assert [each.get_text() for each in page.select("pre")] == ["size = 7\n", "size + 1\n", "8\n"]
    assert "Murphy" in page.select_one(".footnotes").get_text()


def test_a_lesson_is_in_reading_order_and_shows_money_as_money(orchard):
    notebook = nbformat.reads(orchard.read("out/terms/apple.ipynb"), as_version=4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells).replace(r"<span>\$</span>", "¤")
    assert text.startswith("# Apple\n\nAn **apple** costs ¤5 or ¤6, if $x\\lt 2$.")
    order = [
        "def check(",
        "## Size",
        "size = 7",
        "It is small.",
        "attachment:line.png",
        "size_ = 2",
    ]
    order += ["How big is it?", "size + 1", "<summary>Solution", "Murphy", "For ¤5 or ¤6."]
    assert sorted(order, key=text.index) == order
    (asked,) = (cell for cell in notebook.cells if cell.source == "size + 1")
    assert asked.outputs[0].data["text/plain"] == "8"


def test_an_entry_links_to_its_source_and_to_reporting_a_mistake(orchard):
    page = BeautifulSoup(orchard.read("out/terms/apple.html"), "html.parser")
    report, *sources = (link["href"] for link in page.select(".repository a"))
    home = "https://example.org/us/fruit"
    assert sources == [
        f"{home}/blob/HEAD/docs/terms/apple.md",
        f"{home}/blob/HEAD/gallery/data/apple.py",
    ]
    assert report.startswith(f"{home}/issues/new?")
    assert (
        "https://example.org/fruit/terms/apple.html" in parse_qs(urlsplit(report).query)["body"][0]
    )
    assert re.search(r"year = \{20\d\d\},\n  version = \{\d", page.select_one(".citation").text)


def test_the_format_of_the_cards(orchard):
    assert orchard.read("out/cards.tsv").startswith(
        "#mldict cards:1\n#separator:tab\n#html:true\n#notetype:Basic\n#deck:mldict\n"
        "#columns:ID\tFront\tBack\tTags\n#guid column:1\n#tags column:4\n"
    )
    cards = cards_in(orchard.out)
    assert [id.removeprefix("mldict:") for id in sorted(cards)] == [
        *("mistake:apple-small", "term:apple", "term:pear", "term:pip")
    ]
    assert cards["mldict:term:apple"][1].startswith(r"An apple costs $5 or $6, if \(x&lt;2\).")
    assert cards["mldict:term:pear"][0] == "&#61;Pear"
    front, back, tags = cards["mldict:mistake:apple-small"]
    assert front.endswith("“&#61;An &quot;apple&quot; is &lt;big&gt;.”")
    assert re.search(r"Not a list.*It is small.*apple\.html#apple-small", back)
    assert tags == "mldict::mistake mldict::topic::data"


def test_a_card_keeps_its_id_through_rewording_moving_and_promotion(tmp_path):
    words = "It has a {define}`pip`, a {define}`core`, a {define}`stalk` and a {define}`peel`."
    project = dictionary(tmp_path, entry("apple", definition=words, refutes="It is big."))
    project.build().assert_green()
    before = cards_in(project.out)
    published = "".join(f"{id.removeprefix('mldict:')}\n" for id in before)
    project.write({"docs/card-ids.txt": published.replace("term:peel", "term:peel term:skin")})
    project.write(entry("apple", title="Pome", claim="It is tiny.", refutes="It is huge."))
    project.write(
        entry("pear", definition="Its seed is a {define}`pip`, under its {define}`skin`.")
    )
    project.write(entry("core") | entry("stem", aliases=["Stalk"]))
    project.build().assert_green()
    after = cards_in(project.out)
    assert after.keys() - before.keys() == {"mldict:term:pear"}
    fronts = [after[id][0] for id in before]
    assert fronts[:5] == ["Pome", "pip", "Core", "Stem", "skin"]
    assert "It is huge." in fronts[5]


def test_what_markdown_would_lose_fails_every_build(tmp_path):
    project = dictionary(tmp_path, entry("apple"))
    project.edit("docs/terms/apple.md", "A fruit.", "A fruit.\n\nPress {kbd}`a` or {sub}`b`.")
    for _ in range(2):
        project.build().assert_red(
            "docs/terms/apple.md:5: a subscript cannot be written as Markdown"
        )
    assert not (project.out / "terms/apple.html.md").exists()


def test_every_published_card_keeps_its_id(site):
    lines = (ROOT / "docs/card-ids.txt").read_text(encoding="utf-8").splitlines()
    published = {f"mldict:{line.split()[0]}" for line in lines if line and line[0] != "#"}
    assert len(published) > 800
    assert published - cards_in(site).keys() == set(), "see the top of docs/card-ids.txt"


@pytest.mark.slow
def test_every_entry_is_in_llms_txt_with_all_its_formulas_and_claims(site):
    claims = json.loads((site / "claims.json").read_bytes())["claims"]
    files = re.findall(r"\]\((?:[^)]*/)?(\w+/[^/)]+\.md)\)", (site / "llms.txt").read_text("utf-8"))
    assert {site / file for file in files} == {*site.glob("*/*.html.md")} != set()
    for file in files:
        text, slug = (site / file).read_text("utf-8"), file.partition("/")[2].partition(".")[0]
        source = (ROOT / "docs" / file.replace(".html", "")).read_text("utf-8")
        html, written = READER.render(text), READER.render(source)
        assert html.count('class="math') >= written.count('class="math'), file
        assert text.count("**Figure.**") == source.count("{plot}"), file
        ids = re.findall(r"\*\*Claim\*\* `(.*)`", text)
        assert ids == [claim["id"] for claim in claims if claim["entry"] == slug]
        assert not re.search(r"<(a|div|p|span|button)\b", text), file


def test_exercises_and_refuted_beliefs_are_in_the_json_files(orchard):
    apple = next(t for t in json.loads(orchard.read("out/terms.json"))["terms"] if t["exercises"])
    (exercise,) = apple["exercises"]
    assert exercise["question"].startswith("How big is it?")
    assert exercise["solution"].startswith("Just $a")
    assert orchard.claims()["apple-small"]["refutes"] == '=An "apple" is <big>.'
