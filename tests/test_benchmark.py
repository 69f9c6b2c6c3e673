"""The benchmark's made-up dictionary still builds. Nothing here is timed."""

import runpy

import pytest

from sites import ROOT


@pytest.mark.slow
def test_generated_entries_build_with_their_lessons_and_labs(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    timing = runpy.run_path(str(ROOT / "benchmarks/build.py"))
    folder = timing["copy"](tmp_path)
    timing["replace_entries"](folder, 32)
    timing["build"](folder)
    assert "128/128 claims hold" in (folder / "log").read_text("utf-8")
    assert len(list(folder.glob("out/terms/*.ipynb"))) == 2 * 32
