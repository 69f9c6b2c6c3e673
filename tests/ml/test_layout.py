"""The folders of mldict.ml, and the reference that follows them."""

import ast
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from mldict import ml

PACKAGE = Path(ml.__file__).parent
FOLDERS = sorted(PACKAGE.glob("*/__init__.py"))


def test_no_folder_hides_a_public_name():
    # Importing a folder sets it as an attribute of the package.
    assert {path.parent.name for path in FOLDERS} & set(ml.__all__) == set()


def test_a_folder_holds_only_its_title():
    for path in FOLDERS:
        module = ast.parse(path.read_text(encoding="utf-8"))
        assert ast.get_docstring(module) and len(module.body) == 1, path


def test_each_name_is_listed_once_under_the_module_that_defines_it():
    _, *lines = (PACKAGE / "__init__.pyi").read_text(encoding="utf-8").splitlines()
    assert len(lines) == len(ml.__all__)
    for line in lines:
        folder, module, name = re.fullmatch(
            r"from \.(\w+)\.(\w+) import (\w+) as \3", line
        ).groups()
        source = (PACKAGE / folder / f"{module}.py").read_text(encoding="utf-8")
        assert re.search(rf"^(def |class )?{name}\b", source, re.MULTILINE), line


def test_a_name_loads_no_other_subject():
    code = "import sys; from mldict.ml import p_norm; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert set(re.findall(r"mldict\.ml\.(\w+)", loaded)) == {"inputs", "linear_algebra"}


@pytest.mark.slow
def test_the_reference_has_every_name_at_its_lasting_anchor(tmp_path):
    (tmp_path / "conf.py").write_text(
        "from mldict.site.api import connect as setup\n"
        "extensions = ['sphinx.ext.autodoc']\n"
        "autodoc_default_options = {'members': True}\n"
        "autodoc_typehints = 'none'\n"
    )
    (tmp_path / "index.rst").write_text("API\n###\n\n.. ml-reference::\n")
    warnings, out = io.StringIO(), tmp_path / "out"
    with docutils_namespace():
        app = Sphinx(tmp_path, tmp_path, out, out / ".doctrees", "xml", None, None, warnings)
        app.build()
    page = (out / "index.xml").read_text(encoding="utf-8")
    assert warnings.getvalue() == ""
    assert set(re.findall(r'ids="mldict\.ml\.(\w+)"', page)) == set(ml.__all__)
    assert 'ids="mldict.ml.KMeans.fit"' in page
    assert "<title>Linear models</title>" in page
    watched = {Path(path).resolve() for path in app.env.dependencies["index"]}
    assert {PACKAGE / "__init__.pyi", PACKAGE / "clustering/k_means.py", *FOLDERS} <= watched
