"""What an author is told of an entry's lab, and when its notebook is made."""

import pytest

from mldict.export.library import Library
from mldict.export.rules import ExportError
from mldict.export.stubs import EMPTY, make_lab
from sites import FRONT_MATTER, page, script

PAGE, SCRIPT = "docs/terms/doubling.md", "gallery/data/doubling.py"
IMPORTS = "import numpy as np\nfrom mldict.ml import Ridge, relu, sigmoid"
CHECKS = """
check("small", sigmoid([0, 0]), close_to=0.5, tol=0, measures="the sigmoid of 0")
control("small", sigmoid([2, 3]), "further out")
"""
ENDING = "\n\n## Exercise\n\nWhy?\n\n::::{solution}\nSo.{footcite:p}`hastie2009`\n::::\n\n"
ENDING += "```{footbibliography}\n```\n"


def entry(lab, before=""):
    front = FRONT_MATTER.replace("kernelspec", f"lab: {lab}\nkernelspec")
    return {
        "docs/index.md": "# Little\n\n[Doubling](terms/doubling.md)\n",
        PAGE: page(front=front) + ENDING,
        SCRIPT: script(before + CHECKS, imports=IMPORTS),
    }


def test_a_stub_keeps_the_plumbing_and_no_arithmetic():
    lab = make_lab(Library(), "Ridge.fit")
    assert lab.stub.startswith("def fit(self, X: ArrayLike, y: ArrayLike) -> Self:\n")
    assert lab.stub.endswith(f"    X, y = as_data(X, y)\n    {EMPTY}")
    assert lab.about.endswith('self.penalty = as_number(penalty, "penalty", at_least=0)')
    assert "least_squares(X, y)" in dict(lab.helpers)
    assert make_lab(Library(), "sigmoid").stub.endswith(f'"""\n    {EMPTY}')


@pytest.mark.parametrize(
    "name, cause",
    [
        ("_grow_tree", "mldict.ml has no '_grow_tree'"),
        ("Ridge", "name a method that Ridge itself defines: Ridge.fit, Ridge.predict"),
        ("sigmoid.fit", "sigmoid is not a class"),
        ("Dense.of", "not a plain function or method"),
        ("KMeans._first_centers", "name a method that KMeans itself defines"),
        ("LayerNorm.forward", "calls super"),
    ],
)
def test_what_cannot_be_a_lab(name, cause):
    with pytest.raises(ExportError, match=cause):
        make_lab(Library(), name)


TWIN = 'as_text = """np.exp(-np.logaddexp(0, -as_floats(z, "z")))"""'
CAUGHT = "try:\n    sigmoid([0, 0])\nexcept NotImplementedError:\n    raise ValueError from None"
FAULTS = {
    "mldict.ml has no 'sigmod'. Did you mean 'sigmoid'?": entry("sigmod"),
    "the experiment in doubling.py does not run it": entry("softmax"),
    "lab 'Ridge.fit': the experiment in doubling.py does not run it": entry("Ridge.fit"),
    "other code in it gives the answer away": entry("sigmoid", TWIN),
    "with an empty body it must say so": entry("sigmoid", CAUGHT),
    "the library's own body must pass": entry(
        "sigmoid", "n = 1\ndef f():\n    global n\n    n += 1\nf()"
    ),
}


@pytest.mark.parametrize("cause", FAULTS)
@pytest.mark.slow
def test_check_tells_the_author(dictionary, cause):
    dictionary.write(FAULTS[cause]).mldict("check", "doubling").assert_red(f"{PAGE}:3: lab ", cause)


def test_the_notebook_follows_its_entry(dictionary):
    dictionary.write(entry("sigmoid")).mldict("check", "doubling").assert_green()
    dictionary.build().assert_green()
    notebook = dictionary.out / "terms/doubling.lab.ipynb"
    assert "z as a list, and must return an array of shape (2,)" in notebook.read_text("utf-8")
    dictionary.edit(SCRIPT, "[0, 0]", "[0, 0, 0]")
    dictionary.build().assert_green()
    assert "must return an array of shape (3,)" in notebook.read_text("utf-8")
    dictionary.edit(PAGE, "lab: sigmoid\n", "")
    dictionary.build().assert_green()
    assert not notebook.exists()
