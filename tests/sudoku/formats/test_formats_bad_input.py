"""Damaged puzzles, files that cannot be used, limits, and input that has not ended."""

import gzip
import json
import pickle
from itertools import islice, repeat

import numpy as np
import pytest
from forms import SOLVED_A, A, B, C, grid, nested, npy, rows

import searchlab
from searchlab.core.errors import InputError
from searchlab.reading.lines import MAX_LINE
from searchlab.sudoku.formats.entry import ReadOptions, expand
from searchlab.sudoku.formats.text import read_text


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("header", ["", "id,puzzle\n"])
@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (A[:80], "80 cells"),
        (A + ".", "82 cells"),
        (A[:20], "20 cells"),
        (A[:80] + "é", "r9c9 holds 'é'"),
        ("5.3E+80", "spreadsheet rounded"),
        (A.replace(".", "0").lstrip("0"), "leading zeros"),
    ],
)
def test_a_damaged_line_keeps_its_place(entries, place, header, damaged, cause):
    lines = [damaged if index == place else B for index in range(3)]
    found = entries(header + "".join(f"{'7,' * bool(header)}{line}\n" for line in lines))
    assert [e.instance and e.instance.line for e in found] == [B if x == B else None for x in lines]
    assert found[place].line == place + 1 + bool(header)
    assert cause in found[place].reason


@pytest.mark.parametrize("form", ["{}\n", "1 {}\n", '"{}",\n', "Puzzle 1: {}\n"])
def test_a_damaged_4x4_line_takes_no_cell_from_its_id(read, form):
    line = "...2.43......1.3"
    text = "".join(map(form.format, [line[1:], line, line + ".", line[1:], line]))
    assert read(text) == [None, line, None, None, line]


@pytest.mark.parametrize("solution", [SOLVED_A, "123456789ABCDEFG" * 16])
def test_a_damaged_puzzle_does_not_give_way_to_its_solution(read, solution):
    assert read(f"{solution[2:]}.,{solution}\n") == [None]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("between", ["\n", "Grid 01\n", "# next\n"])
@pytest.mark.parametrize("layout", [rows, lambda p: str(searchlab.puzzle(p)).split("\n"), nested])
@pytest.mark.parametrize(
    "damage",
    [
        lambda rows: rows[1:],
        lambda rows: rows[:1] + rows,
        lambda rows: rows[4:],
        lambda rows: [rows[0], rows[1][1:], *rows[2:]],
    ],
    ids=["missing row", "extra row", "missing band", "short row"],
)
def test_a_damaged_grid_keeps_its_place(read, place, between, layout, damage):
    grids, expected = [layout(line) for line in (A, B, C)], [A, B, C]
    grids[place], expected[place] = damage(grids[place]), None
    assert read(between.join("".join(f"{row}\n" for row in g) for g in grids)) == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (grid(A).replace("7.......8", "7......8"), 5, "row 5 has 8 cells"),
        (grid(A).replace("7.......8", "to be done"), 1, "4 rows of 9 cells"),
        (grid(A, ",", "").replace("7,,", "7,#N/A,", 1), 1, "holds '#N/A'"),
        (grid(A)[10:], 1, "8 rows of 9 cells"),
        (grid(A)[:10], 1, "9 cells"),
        (",,,\n,,,\n1,,,2\n,3,,\n,,,\n,,,\n", 1, "delete them"),
        ("0G".ljust(256, "."), 1, "unclear alphabet"),
        (f"{A} {B} {C}", 1, "3 puzzles on one line"),
        ("12".ljust(64, "."), 1, "--box"),
    ],
)
def test_line_and_cause(entries, text, line, cause):
    damaged, neighbour = entries(f"{text}\n\n{grid(B)}")
    assert (damaged.instance, damaged.line, neighbour.instance.line) == (None, line, B)
    assert cause in damaged.reason


@pytest.mark.parametrize(
    "content",
    [
        f"{A}\nto be done\n{C}\n",
        f"id,puzzle\n1,{A}\n2,\n3,{C}\n",
        f'id,puzzle\n1,{A}\n2,"oops\n3,{C}\n',
        json.dumps([A, "oops", C]),
        json.dumps([{"puzzle": line} for line in (A, None, C)]),
        json.dumps([nested(A), nested(B)[1:], nested(C)]),
        npy(np.array([nested(A), np.full((9, 9), 0.5), nested(C)])),
        npy(np.array([nested(A), np.full((9, 9), 257), nested(C)])),
    ],
    ids=range(8),
)
def test_a_bad_item_keeps_its_place(read, content):
    assert read(content) == [A, None, C]


UNUSABLE = {
    "no puzzle found": b"",
    "expected 81 cells": "Dear reader,\nnothing here.\n",
    "save the sheet as CSV": b"PK\x03\x04" + bytes(30),
    "an image": b"\x89PNG\r\n\x1a\n" + bytes(30),
    "binary data": bytes(30),
    "a pickle": pickle.dumps([A]),
    "never unpickled": npy(np.array([A, None])),
    "has shape": npy(np.zeros((3, 80))),
    "cut short": npy(np.zeros((3, 81)))[:-1],
    "gzip data is damaged": gzip.compress(A.encode())[:-9],
    "over 1,048,576 characters": "1" * (MAX_LINE + 1),
    "nested more than 32": "[" * 33,
    "too long to be a puzzle": "[" + "0," * 70_000,
    "first 1,000 lines": "some words\n" * 1001,
}


@pytest.mark.parametrize("cause", UNUSABLE)
def test_unusable_file(entries, cause):
    with pytest.raises(InputError, match=cause):
        entries(UNUSABLE[cause])


def test_folder_missing_file_and_missing_column(entries, tmp_path):
    with pytest.raises(InputError, match="this is a folder"):
        searchlab.read(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        searchlab.read(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="the columns are id, puzzle"):
        entries(f"id,puzzle\n1,{A}\n", column="quiz")


@pytest.mark.parametrize("start", ["", "[", "a = "])
def test_a_long_run_of_spaces_is_refused(entries, start):
    # A pattern that backtracked over the spaces would not finish.
    with pytest.raises(InputError, match="no puzzle found"):
        entries(start + " " * 500_000 + "words")


def stream(*chunks):
    def then_wait():
        yield from chunks
        pytest.fail("the reader asked for more than it needed")

    return expand(read_text(then_wait(), ReadOptions(), saves_progress=False))


@pytest.mark.parametrize("start", ["", '["', "id,puzzle\n"])
def test_an_endless_line_is_refused_at_the_limit(start):
    with pytest.raises(InputError, match="over 1,048,576 characters"):
        next(stream(start, *repeat("1" * (MAX_LINE // 4), 6)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{A}\n", [A]),
        (f"{A[1:]}\n", [None]),
        (f"{A}\noops\n", [A, None]),
        ("1..2............\n", ["1..2............"]),
        (f"id,puzzle\n1,{A}\n", [A]),
        (grid(A), [A]),
        (f"{searchlab.puzzle(A)}\n", [A]),
        (f"{nested(A)}\n", [A]),
    ],
    ids=range(8),
)
def test_a_pipe_that_waits_gets_its_answer(text, expected):
    found = islice(stream(text, ""), len(expected))
    assert [entry.instance and entry.instance.line for entry in found] == expected


@pytest.mark.parametrize(
    ("start", "item"),
    [("", f"{A} 1\n"), ("id,puzzle\n", f"1,{A}\n"), ("", grid(A)), ("[", f"{nested(A)},\n")],
    ids=["lines", "table", "grids", "list"],
)
def test_puzzles_come_before_the_input_ends(start, item):
    assert next(stream(start, *repeat(item, 1000))).instance.line == A
