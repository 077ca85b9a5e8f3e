import sys
from random import Random

from hypothesis import given
from support import EDGE_CASES, NAMED, all_solutions, full_grid, grids, solves

import searchlab


def hard_grid():
    random = Random(3)
    return [value * (random.random() < 0.42) for value in full_grid(25, random)]


@given(grids())
def test_it_agrees_with_the_rules(grid):
    result = searchlab.solve(grid, "sat")
    if result.solution:
        assert solves(grid, list(result.solution.cells))
    else:
        assert (result.status, next(all_solutions(grid), None)) == ("unsolvable", None)
    assert result.steps is None


def test_known_answers():
    for case in EDGE_CASES.values():
        assert searchlab.solve(case["puzzle"], "sat").status == case["status"], case["name"]
    for name, known in NAMED.items():
        assert searchlab.solve(name, "sat").solution.line == known["solution"]


def test_budgets_hold_and_counts_repeat():
    one, other = (searchlab.solve(hard_grid(), "sat", max_steps=300) for _ in range(2))
    assert (one.status, one.guesses) == ("step_limit", other.guesses)
    assert 300 <= one.backtracks < 330
    assert searchlab.solve(hard_grid(), "sat", timeout=0.001).status == "timeout"


def test_without_the_extra_it_says_what_to_install(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat", None)
    done = cli("sat", "easy1")
    assert (done.status, len(done.errors)) == (2, 1)
    assert "pip install python-sat" in done.errors[0]
