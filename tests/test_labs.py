"""The real site's labs, as a student meets them."""

import json
import os
import subprocess
import sys
from textwrap import dedent, indent

import nbformat
import pytest
from nbclient import NotebookClient

from mldict.export.library import Library
from mldict.export.stubs import EMPTY, make_lab, solution
from mldict.runner.lab import grade
from mldict.runner.pool import SETTINGS
from mldict.runner.tasks import PICTURE_IMPORT
from mldict.site.labs.trials import given_away
from mldict.site.source import front_matter
from sampling import sample
from sites import ROOT

TERMS = {path.stem: front_matter(path.read_text("utf-8")) for path in ROOT.glob("docs/terms/*.md")}
LABS = {slug: front.lab for slug, front in sorted(TERMS.items()) if front.lab}
LIBRARY = Library()
ALONE = """
import json, sys
sys.modules.update(dict.fromkeys(["mldict", "matplotlib", "pandas", "scipy", "sklearn"]))
def run(tools, checks, empty, grading, answer):
    for cell in (tools, checks, empty, f"print({grading})", answer, f"print({grading})"):
        exec(cell, globals())
run(*json.load(sys.stdin))
"""


def notebook_of(site, slug):
    return nbformat.read(site / f"terms/{slug}.lab.ipynb", 4)


def code_of(notebook):
    """The tools, the checks, the student's cell and the one that grades."""
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def test_at_least_half_of_the_entries_have_a_lab():
    assert 2 * len(LABS) >= len(TERMS)


def test_a_function_rarely_serves_two_entries():
    assert len(set(LABS.values())) >= 0.9 * len(LABS)


@pytest.mark.notebook
def test_each_notebook_is_valid_and_holds_no_answer(site):
    assert {path.name for path in site.glob("terms/*.lab.ipynb")} == {
        f"{s}.lab.ipynb" for s in LABS
    }
    for slug, name in LABS.items():
        nbformat.validate(notebook := notebook_of(site, slug))
        text = "\n".join(cell.source for cell in notebook.cells)
        answer, stub = solution(LIBRARY, name), make_lab(LIBRARY, name).stub
        assert not given_away(answer, stub, text), slug
        assert given_away(answer, stub, text + answer), slug


def test_the_entrys_formula_is_shown_only_if_it_is_the_functions(site):
    softmax, clustering = (
        notebook_of(site, slug).cells[1].source for slug in ("softmax", "clustering")
    )
    assert r"p_k = \frac{e^{z_k}}" in softmax
    assert clustering.startswith("## Set up")


@pytest.mark.notebook
@pytest.mark.parametrize("slug", sample(LABS))
def test_a_lab_fails_empty_and_passes_with_the_librarys_body(site, slug, tmp_path):
    cells = json.dumps([*code_of(notebook_of(site, slug)), solution(LIBRARY, LABS[slug])])
    run = subprocess.run(
        [sys.executable, "-c", ALONE],
        input=cells,
        cwd=tmp_path,
        env=os.environ | SETTINGS,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.stderr == ""
    assert run.stdout.startswith(f"✗ Your {LABS[slug]} is not written yet.")
    assert f"\n✓ Your {LABS[slug]} passes" in run.stdout


@pytest.fixture(params=["notebook", "page"])
def hand_in(request, site):
    """Grades a body, put in place of the empty one, as the notebook does or as the page does."""

    def hand_in(slug, body):
        tools, checks, _, grading = code_of(notebook_of(site, slug))
        stub = make_lab(LIBRARY, LABS[slug]).stub
        code = stub.replace(EMPTY, indent(dedent(body), "    ").strip())
        exec(f"{tools}\n{checks}", names := {"__name__": "__main__"})
        if request.param == "notebook":
            exec(compile(code, "<cell>", "exec"), names)
            return eval(grading, names).grade
        script = next(ROOT.glob(f"gallery/*/{slug}.py")).read_text("utf-8")
        return grade(code, PICTURE_IMPORT.split(script)[0], names["LAB"])

    return hand_in


RIGHT = {
    "in place": (
        "softmax",
        "z -= z.max(-1)[..., None]\nnp.exp(z, out=z)\nreturn (z.T / z.T.sum(0)).T",
    ),
    "as in the textbook": ("sigmoid", "return 1 / (1 + np.exp(-np.asarray(z)))"),
    "by singular values": (
        "matrix-rank",
        "values = np.linalg.svdvals(A)\nreturn int((values > tolerance * values[0]).sum())",
    ),
    "by eigenvectors": (
        "pca",
        """
        self.mean_ = X.mean(0)
        values, vectors = np.linalg.eigh(np.cov(X.T, ddof=0))
        rows = vectors.T[::-1][: self.k]
        self.components_ = np.array([v * np.sign(max(v, key=abs)) for v in rows])
        self.explained_variance_ = values[::-1][: self.k]
        self.explained_variance_ratio_ = self.explained_variance_ / values.sum()
        return self
        """,
    ),
}


@pytest.mark.parametrize("slug, body", RIGHT.values(), ids=RIGHT)
def test_a_right_answer_passes_however_it_is_written(hand_in, slug, body):
    found = hand_in(slug, body)
    assert found.passed, found
    assert {finding.state for finding in found.findings} == {"holds"}


WRONG = {
    "no square root": (
        "norm",
        "x = np.abs(x)\nreturn x.max(-1) if p == np.inf else (x**p).sum(-1)",
        {"norm-triangle", "norm-shrinks-with-p"},
        {"norm-rotation"},
    ),
    "transposed": (
        "confusion-matrix",
        "c = np.union1d(y, y_hat)\nreturn 1 * (y_hat == c[:, None]) @ (y[:, None] == c)",
        {"confusion-margins-and-diagonal"},
        {"confusion-swap-transposes"},
    ),
    "no Nesterov": (
        "momentum",
        "self.velocity = self.beta * self.velocity + g\nreturn self.velocity",
        {"momentum-nesterov-looks-ahead"},
        {"momentum-top-speed"},
    ),
}


@pytest.mark.parametrize("slug, body, broken, kept", WRONG.values(), ids=WRONG)
def test_a_wrong_answer_is_told_which_claims_it_breaks(hand_in, slug, body, broken, kept):
    found = hand_in(slug, body)
    states = {finding.id: finding.state for finding in found.findings}
    assert not found.passed
    assert found.headline.startswith(f"Your {LABS[slug]} breaks ")
    assert [states[id] for id in (*broken, *kept)] == ["broken"] * len(broken) + ["holds"] * len(
        kept
    )


SLIPS = {
    "return np.exp(z).sum(-1)": ("must return an array of shape (500, 5)", "shape (500,)."),
    "z / 2": ("must return an array of shape (500, 5)", "and returned None."),
    "return z.exp()": ("raised AttributeError", "That was in line 4"),
    "return np.exp(z) / np.exp(z).sum(-1, keepdims=True)": ("breaks 1 of", "with NaN in it"),
    "p = np.exp(z - z.max(1)[:, None])\nreturn p / p.sum(1)[:, None]": (
        "raised AxisError",
        "It was given scores as an array of shape (4,).",
    ),
}


@pytest.mark.parametrize("body", SLIPS)
def test_a_slip_is_explained(hand_in, body):
    found, (headline, advice) = hand_in("softmax", body), SLIPS[body]
    assert not found.passed
    assert found.headline.startswith(f"Your softmax {headline}")
    assert advice in found.advice


def test_in_jupyter_a_student_edits_and_runs_again(site, tmp_path):
    notebook = notebook_of(site, "softmax")
    _, _, empty, grading = code_of(notebook)
    base_two = "p = 2 ** (z - z.max(-1, keepdims=True)); return p / p.sum(-1, keepdims=True)"
    scratch = "rng = check = sigmoid = None"
    for cell in (
        empty.replace(EMPTY, base_two),
        grading,
        scratch,
        solution(LIBRARY, "softmax"),
        grading,
    ):
        notebook.cells.append(nbformat.v4.new_code_cell(cell))
    notebook.cells.append(nbformat.v4.new_code_cell("assert rng is None"))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    first, second, third = (output.data["text/markdown"] for output in outputs)
    assert "is not written yet" in first
    assert "> **✗ Broken.** Of the probability that two classes have between them" in second
    assert "Gap between the share and the sigmoid: " in second
    assert third.startswith("**✓ Your softmax passes")
