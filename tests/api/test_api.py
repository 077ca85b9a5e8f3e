import copy
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import CLASHING, DATA, EASY, EASY_SOLUTION, IMPOSSIBLE, NAMED, UNSOLVABLE

import searchlab


def array(line):
    return np.array([int(mark) for mark in line.replace(".", "0")]).reshape(9, 9)


GRID = array(EASY)


@pytest.mark.parametrize(
    "given",
    [
        EASY,
        "easy1",
        GRID,
        GRID.astype(float),
        GRID.tolist(),
        GRID.ravel().tolist(),
        list(GRID),
        pd.DataFrame(GRID),
    ],
    ids=lambda given: type(given).__name__,
)
def test_solve_takes_any_form_and_leaves_it_unchanged(given):
    before = copy.deepcopy(given)
    assert searchlab.solve(given).solution.line == EASY_SOLUTION
    assert np.array_equal(given, before)


@pytest.mark.parametrize("given", [EASY[:80], CLASHING, GRID[:8], GRID + 0.5, GRID * 2, [], ""])
def test_what_is_not_a_puzzle_is_invalid_with_a_reason(given):
    result = searchlab.solve(given)
    assert (result.status, result.solution, result.steps) == ("invalid", None, None)
    assert result.reason


def test_a_puzzle_prints_draws_and_converts():
    puzzle = searchlab.puzzle(EASY)
    assert str(puzzle).startswith(". . . | 2 6 . | 7 . 1\n")
    assert searchlab.puzzle(str(puzzle)) == puzzle
    assert puzzle._repr_html_().count("<td") == 81
    assert np.array_equal(np.array(puzzle), GRID)


def test_solve_array_keeps_the_shape_and_marks_failures():
    puzzles = np.array([GRID, array(CLASHING), array(UNSOLVABLE), GRID * 2], np.uint8)
    before = puzzles.copy()
    answers = searchlab.solve_array(puzzles)
    assert np.array_equal(answers, [array(EASY_SOLUTION), *np.full((3, 9, 9), -1)])
    assert np.array_equal(puzzles, before)
    assert np.array_equal(searchlab.solve_array(GRID), array(EASY_SOLUTION))
    assert searchlab.solve_array(puzzles[:0]).shape == (0, 9, 9)


def test_solve_array_raises_on_giving_up_or_a_wrong_shape():
    with pytest.raises(searchlab.GaveUpError, match="puzzle 1: step_limit"):
        searchlab.solve_array([GRID, array(IMPOSSIBLE)], max_steps=100)
    with pytest.raises(searchlab.InputError, match="shape"):
        searchlab.solve_array(GRID[:8])


def test_progress_reports_a_true_board_and_may_raise():
    def stop(progress):
        raise LookupError(progress)

    with pytest.raises(LookupError) as raised:
        searchlab.solve(IMPOSSIBLE, "bfs", progress=stop, engine="compiled")
    progress = raised.value.args[0]
    assert progress.steps >= progress.frontier > 0 < progress.candidates_left
    assert all(
        given in (".", now) for given, now in zip(IMPOSSIBLE, progress.board.line, strict=True)
    )


def test_threads_do_not_share_a_board():
    names = ["skiena_hard", "sparse1", "difficult1", "notfun"] * 3
    with ThreadPoolExecutor(4) as threads:
        results = threads.map(lambda name: searchlab.solve(name, "dfs", engine="compiled"), names)
    assert [result.steps for result in results] == [int(NAMED[name]["dfs"]) for name in names]


def test_compare_gives_runs_with_summary_and_chart_a_call_away():
    runs = searchlab.compare([EASY, NAMED["hard"]["puzzle"], GRID], ["dfs", searchlab.MRVLCV])
    assert runs["steps"].tolist() == [54, 45, 829, 82, 54, 45]
    assert searchlab.summary(runs)["median_steps"].tolist() == [54, 45]
    assert searchlab.verdicts(runs)["wins"][0] == 3
    assert searchlab.chart(runs)._repr_png_().startswith(b"\x89PNG")


def test_every_public_name_exists():
    assert all(getattr(searchlab, name) is not None for name in searchlab.__all__)
    assert not hasattr(searchlab, "sovle")


def test_numpy_numbers_are_numbers_and_other_things_are_refused():
    one = np.int64(1)
    assert len(searchlab.generate(one, clues=np.int64(40), seed=one)) == searchlab.count(EASY, one)
    runs = searchlab.compare(EASY, "dfs", seed=one, shuffles=one, max_steps=one, engine="python")
    assert len(runs) == 2
    for wrong in ({"seed": None}, {"max_steps": 0.5}, {"progress": True}, {"timeout": "1"}):
        with pytest.raises(searchlab.UsageError, match=next(iter(wrong))):
            searchlab.solve(EASY, **wrong)


def test_the_stored_call_repeats_the_runs():
    runs = searchlab.compare("size4", "dfs", out="o", symbols="1-4", shuffles=1, engine="python")
    call = json.loads(Path("o/manifest.json").read_text())["command"]
    assert "symbols='1-4'" in call
    assert eval(call)["steps"].equals(runs["steps"])


@pytest.mark.parametrize("value", [5, -1.5, b"x", [None], object(), np.ones(2)])
def test_an_argument_of_the_wrong_type_is_named(value):
    runs = searchlab.load_runs(DATA / "format1/results")
    for call in (
        lambda: searchlab.summary(value),
        lambda: searchlab.verdicts(runs, value),
        lambda: searchlab.chart(runs, value),
        lambda: searchlab.compare("easy1", value),
        lambda: searchlab.compare("easy1", out=value),
        lambda: searchlab.compare("romania", nodes=value),
        lambda: searchlab.solve("easy1", engine=value),
        lambda: searchlab.read("easy1", column=value),
        lambda: searchlab.generate(difficulty=value),
        lambda: searchlab.load_runs(value),
        lambda: searchlab.load_plugin(value),
        lambda: searchlab.audit(value, "romania"),
    ):
        with pytest.raises(searchlab.UsageError):
            call()
