import os
import random
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, EASY_SOLUTION, NAMED, counters, rows_of

import searchlab

FAULTS = {
    "raises": ("cell_order", "raise KeyError('lost')", "lost"),
    "picks a filled cell": ("cell_order", "return 3", "cell 3, which is filled"),
    "picks no cell": ("cell_order", "return 81", "no cell 81"),
    "picks a negative cell": ("cell_order", "return -1", "no cell -1"),
    "picks half a cell": ("cell_order", "return board.first_blank() + 0.5", "TypeError"),
    "returns a tuple": ("estimate", "return 1, 2", "one number"),
    "returns nothing": ("cell_order", "pass", "TypeError"),
    "places an illegal value": ("inference", "board.place(0, 2)", "cannot place 2 in cell 0"),
    "places no value": ("inference", "board.place(0, 64)", "no value 64"),
    "reads out of range": ("estimate", "return board.unit(2)[9]", "IndexError"),
    "returns NaN": ("estimate", "return board.size * math.nan", "NaN"),
    "rewinds the search": ("estimate", "board.rewind(0)\nreturn 0", "cannot rewind to mark 0"),
    "prunes a solution": ("inference", "board.dead_end()", "lost a solution"),
}


def write_part(kind, body, name="mine", path="plugin.py"):
    header = f"import math, os, searchlab\n\n@searchlab.{kind}\ndef {name}(board):\n    "
    Path(path).write_text(header + body.replace("\n", "\n    ") + "\n")


def test_a_users_copy_of_mrv_is_compiled_and_counts_the_same():
    def remaining(board, cell):
        return len(board.candidates(cell))

    @searchlab.cell_order
    def fewest(board):
        best = board.first_blank()
        for cell in board.blank_cells():
            if remaining(board, cell) < remaining(board, best):
                best = cell
        return best

    result = searchlab.solve("inkala", searchlab.DFS(fewest))
    assert result.engine == "compiled"
    assert counters(result) == counters(searchlab.solve("inkala", "mrv"))


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_part_is_an_error_that_names_it(fault, engine):
    kind, body, message = FAULTS[fault]
    write_part(kind, body)
    searchlab.load_plugin("plugin.py")
    result = searchlab.solve("easy1", "astar+mine", engine=engine)
    assert (result.status, result.solution) == ("error", None)
    assert result.reason.startswith("mine ")
    assert message in result.reason


def scribble(board):
    board._values[:81] = [int(digit) for digit in NAMED["easy2"]["solution"]]
    return True


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (lambda board: True, "r1c1 is blank"),
        (scribble, "the given at r1c4 was changed"),
        (lambda board: [5] * 81, "returned list"),
        (lambda board: False, "lost a solution"),
        (lambda board: exit(3), "SystemExit"),
    ],
)
def test_a_faulty_strategy_is_an_error_that_names_it(search, message):
    class Faulty(searchlab.Strategy):
        def search(self, board):
            return search(board)

    result = searchlab.solve("easy1", "Faulty")
    assert (result.status, result.solution) == ("error", None)
    assert result.reason.startswith("Faulty ")
    assert message in result.reason


def test_a_strategy_cannot_swallow_its_budget():
    class Stubborn(searchlab.Strategy):
        def search(self, board):
            try:
                return searchlab.DFS().search(board)
            except BaseException:
                return False

    result = searchlab.solve("inkala", Stubborn, max_steps=100)
    assert (result.status, result.steps) == ("step_limit", 100)


def test_an_edit_takes_effect_in_a_file_and_in_a_notebook():
    steps = []
    for body in ("return board.first_blank()", "return list(board.blank_cells())[-1]"):
        write_part("cell_order", body)
        os.utime("plugin.py", (0, 0))
        searchlab.load_plugin("plugin.py")
        steps.append(searchlab.solve("hard", "mine").steps)
    assert steps[0] == 829 != steps[1]

    @searchlab.value_order
    def signed(board, cell, value):
        return sign * value

    for sign, same in ((1, "ascending"), (-1, "descending")):  # noqa: B007
        assert searchlab.solve("hard", "signed").steps == searchlab.solve("hard", same).steps


def test_what_cannot_be_compiled_runs_interpreted_and_compare_says_so(cli):
    write_part(
        "cell_order", "print(os.sep)\nreturn min(board.blank_cells(), key=lambda c: os.getpid())"
    )
    done = cli("mine", "easy1", "easy1", "--plugin", "plugin.py")
    assert (done.status, done.lines) == (0, [EASY_SOLUTION] * 2)
    assert len([line for line in done.errors if "mine cannot be compiled" in line]) == 1
    done = cli(
        "compare", "easy1", "--strategies", "dfs,mine", "--plugin", "plugin.py", "--out", "o"
    )
    assert {row["engine"] for row in rows_of("o/runs.csv")} == {"compiled", "python"}
    assert any(
        "only one side's times are ranked" in line and "--engine python" in line
        for line in done.errors
    )


@pytest.mark.parametrize(
    ("misdeed", "status", "options"),
    [
        ("while True: pass", "timeout", ["--engine", "compiled"]),
        ("os._exit(7)", "error", ["--engine", "python", "--jobs", 2]),
        (
            "hoard = []\n    while True: hoard.append(b'x' * 99999)",
            "memory_limit",
            ["--engine", "python"],
        ),
    ],
)
def test_a_hang_or_crash_costs_one_run(cli, misdeed, status, options):
    write_part("setup", f"if board.blank_count == 51:\n    {misdeed}")
    timeout = 0.5 if status == "timeout" else 60  # No other ending may race the clock.
    arguments = ["--plugin", "plugin.py", "--timeout", timeout, "--max-memory", 20, *options]
    lines = cli("mine", "easy1", "easy", "easy1", *arguments).lines
    assert lines == [EASY_SOLUTION, status, EASY_SOLUTION]


def test_a_notebooks_part_reaches_the_workers():
    @searchlab.value_order
    def backwards(board, cell, value):
        return -value

    runs = searchlab.compare("hard", "backwards,descending", engine="python")
    assert runs["steps"].nunique() == 1
    assert set(runs["status"]) == {"solved"}


def test_an_installed_package_offers_its_parts():
    Path("site/extra-1.dist-info").mkdir(parents=True)
    Path("site/extra-1.dist-info/METADATA").write_text("Name: extra\nVersion: 1\n")
    points = "[searchlab.plugins]\nbroken = no_such_module\nextra = extra_parts\n"
    Path("site/extra-1.dist-info/entry_points.txt").write_text(points)
    write_part("cell_order", "return board.first_blank()", "mrv", path="site/extra_parts.py")
    done = subprocess.run(
        [*COMMAND, "mrv", "easy1", "--engine", "python", "--stats"],
        env=os.environ | {"PYTHONPATH": "site"},
        capture_output=True,
        text=True,
    )
    assert done.stdout.strip() == EASY_SOLUTION
    assert "steps 54," in done.stderr  # As dfs: the built-in mrv takes 45.
    assert "skipped the installed plug-in broken" in done.stderr


@pytest.mark.parametrize(
    ("kind", "name", "body", "message"),
    [
        ("value_order", "mine", "pass", "mine must take (board, cell, value)"),
        ("cell_order", "mine", "return (", "plugin.py, line 5"),
    ],
)
def test_a_plugin_that_cannot_load_gets_one_line(cli, kind, name, body, message):
    write_part(kind, body, name)
    done = cli("list", "--plugin", "plugin.py")
    assert (done.status, len(done.errors)) == (2, 1)
    assert message in done.errors[0]


@pytest.mark.parametrize(
    "body",
    [
        "return min(board.blank_cells(), key=board.candidate_count)",
        "cells = board.blank_cells()\n"
        "return min([(board.candidate_mask(c).bit_count(), c) for c in cells])[1]",
        "assert not any([sum(board.candidates(c)) > 45 for c in board.blank_cells()])\n"
        "return sorted([(len(board.candidates(c)), c) for c in board.blank_cells()])[0][1]",
    ],
)
def test_everyday_ways_to_write_mrv_are_compiled(body):
    write_part("cell_order", body)
    searchlab.load_plugin("plugin.py")
    result = searchlab.solve("intermediate", "mine")
    assert (result.engine, result.steps) == ("compiled", 1138)


def test_default_arguments_and_a_users_own_njit_are_compiled():
    import numba

    @searchlab.value_order
    @numba.njit
    def weighted(board, cell, value, weight=-1):
        return weight * value

    result = searchlab.solve("hard", searchlab.DFS(weighted))
    assert (result.engine, result.steps) == (
        "compiled",
        searchlab.solve("hard", "descending").steps,
    )


def test_loading_again_reads_a_neighbouring_module_again():
    Path("plugin.py").write_text("import searchlab, near\nsearchlab.value_order(near.rank)")
    for sign, same in (("+", "ascending"), ("-", "descending")):
        Path("near.py").write_text(f"def rank(board, cell, value): return {sign}value")
        searchlab.load_plugin("plugin.py")
        steps = [searchlab.solve("hard", name, engine="python").steps for name in ("rank", same)]
        assert steps[0] == steps[1]


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_the_seed_reaches_the_random_module_in_a_worker(engine):
    @searchlab.value_order
    def drawn(board, cell, value):
        return random.random()

    steps = searchlab.compare("inkala", "mrv+drawn", repeats=3, engine=engine)["steps"]
    assert steps.nunique() == 1


def test_a_strategy_may_hold_a_lock_and_its_children_die_with_it(cli):
    Path("plugin.py").write_text(
        "import os, threading, time, searchlab\n"
        "class Forks(searchlab.Strategy):\n"
        "    def __init__(self): self.lock = threading.Lock()\n"
        "    def search(self, board): os.fork(); time.sleep(600)\n"
    )
    assert cli("Forks", "easy1", "--plugin", "plugin.py", "--timeout", 0.1).lines == ["timeout"]


def test_memory_from_earlier_runs_is_not_charged_to_a_plugin(cli):
    write_part("setup", "vars(os).setdefault('kept', []).append(b'x' * 2**23)")
    arguments = ["--plugin", "plugin.py", "--max-memory", 50, "--engine", "python"]
    assert cli("mine", *["easy1"] * 25, "intermediate", *arguments).status == 0


def test_a_generator_over_candidates_keeps_its_place():
    def each(board, cell):
        for value in board.candidates(cell):  # noqa: UP028  Numba has no `yield from`.
            yield value

    @searchlab.value_order
    def mine(board, cell, value):
        rank = 0
        for first in each(board, cell):
            for second in each(board, cell):
                rank += first * second * (second > value)
        return rank

    one, other = (
        searchlab.solve("difficult1", "mrv+mine", engine=e) for e in ("python", "compiled")
    )
    assert (other.engine, other.steps) == ("compiled", one.steps)
