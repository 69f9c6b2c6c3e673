"""What the Makefile installs, and what it says to a Python that will not do."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Stands in for Python and for the programs of its venv: logs each call, and fails on one.
FAKE = """#!/bin/sh
echo "{name} $*" >> calls
case "$*" in
    {fails}) exit 1 ;;
    "-m venv"*)
        rm -rf .venv; mkdir -p .venv/bin
        for program in python sphinx-build sphinx-autobuild pytest mldict; do
            cp "$0" .venv/bin/$program
        done ;;
esac
"""


@pytest.fixture
def make(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)

    def run(target, name="good", fails="never"):
        (tmp_path / name).write_text(FAKE.format(name=name, fails=fails))
        (tmp_path / name).chmod(0o755)
        (tmp_path / "calls").write_text("")
        done = subprocess.run(
            ["make", target, f"PYTHON=./{name}"],
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"]},
            capture_output=True,
            text=True,
        )
        return done, (tmp_path / "calls").read_text()

    return run


@pytest.mark.parametrize(("fails", "cause"), [("-c*", "3.11 or newer"), ("*pip*", "no wheels")])
def test_a_python_that_will_not_do_names_the_cure_and_the_cure_works(make, fails, cause):
    done, calls = make("site", "bad", fails)
    assert done.returncode
    assert cause in done.stderr
    assert ": make site PYTHON=python3.11" in done.stderr
    assert "_build/html" not in calls
    done, calls = make("site")
    assert done.returncode == 0
    assert "bad" not in calls
    assert "_build/html" in calls


def test_each_target_adds_only_its_own_wheels_to_one_venv(make):
    calls = make("site")[1]
    assert "--only-binary :all:" in calls
    assert "--editable .\n" in calls
    calls = make("test", "other")[1]
    assert "--editable .[test]\n" in calls
    assert "other" not in calls
    assert "pip" not in make("site")[1] + make("downloads")[1]


@pytest.mark.parametrize("order", [("serve", "test"), ("test", "serve")])
def test_the_second_of_the_readmes_commands_installs_nothing_and_so_keeps_the_build(make, order):
    (first, installs), (second, later) = map(make, order)
    assert first.returncode == second.returncode == 0
    assert "pip" in installs
    assert "pip" not in later


def test_only_the_targets_that_make_pdfs_install_the_book_extra(make):
    calls = make("pdfs")[1]
    assert "--editable .[book]\n" in calls
    assert "-D mldict_pdfs=1" in calls
    assert "book --output _build/mldict.pdf" in make("book")[1]
    assert "book" not in make("site")[1]
