import subprocess
import sys

import pytest

import searchlab
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.heuristics import cells
from searchlab.sudoku.part import Kind, Part


def test_a_newer_built_in_name_yields_to_a_plugin_with_a_notice(monkeypatch, caplog):
    monkeypatch.setitem(CATALOGUE.built_in, "wdeg", Part("wdeg", Kind.CELL, cells.mrv))
    assert searchlab.solve("hard", "wdeg").steps == searchlab.solve("hard", "mrv").steps

    @searchlab.cell_order
    def wdeg(board):
        return board.first_blank()

    assert searchlab.solve("hard", "wdeg", engine="python").steps == 829
    assert caplog.messages == ["your wdeg is used, not the built-in one"]


def test_every_reserved_name_is_built_in_and_refused():
    for name in CATALOGUE.reserved:
        assert name in CATALOGUE.built_in
        with pytest.raises(searchlab.UsageError, match="is built in"):
            searchlab.cell_order(name=name)(lambda board: 0)


def test_importing_changes_no_state_of_the_process():
    script = """
import codecs, csv, sys
codecs.register_error = sys.setrecursionlimit = None
before = csv.field_size_limit()
from searchlab import *
import searchlab.cli.solve
assert csv.field_size_limit() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)
