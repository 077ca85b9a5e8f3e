"""The searches on the general board, against an independent program and against brute force."""

from itertools import combinations, product

import pytest
from hypothesis import given, settings, strategies as st
from support import NAMED

import searchlab
from searchlab import csp
from searchlab.core.budget import Budget
from searchlab.csp.catalogue import CATALOGUE
from searchlab.csp.network import tabulating
from searchlab.csp.network.family import Constraints
from searchlab.csp.network.model import Model
from searchlab.running.solver import Setup

ENGINES = ("python", "compiled")
# On 8 and 12 queens, and on colouring the queens' graphs of 4x4 and 5x5 with 4 and 5 colours.
STEPS = {
    "dfs": (113, 261, 208, 29),
    "backjumping": (107, 244, 208, 29),
    "fc": (88, 193, 160, 28),
    "mrv": (75, 153, 136, 25),
    "mac": (20, 41, 40, 25),
    "degree+lcv+lookahead": (29, 25, 64, 25),
    "backjumping+fc": (88, 193, 160, 28),
    "backjumping+mrv+lcv": (39, 32, 136, 25),
    "degree+lcv+mac": (14, 17, 40, 25),
}
COMPLETE = [
    *("dfs", "bfs+fc", "astar+mac", "greedy+naked", "degree+lcv+lookahead", "ac3+descending"),
    *("wdeg+mac+random+restarts", "backjumping", "backjumping+fc+wdeg", "backjumping+ac3+lcv"),
    "backjumping+presolve",
]


def queens_graph(n, colours):
    def attack(a, b):
        down, across = abs(a // n - b // n), abs(a % n - b % n)
        return down == 0 or across in (0, down)

    cells = range(n * n)
    return csp.colouring([pair for pair in combinations(cells, 2) if attack(*pair)], colours, cells)


@pytest.mark.parametrize("engine", ENGINES)
def test_steps_equal_an_independent_programs(engine):
    problems = csp.queens(8), csp.queens(12), queens_graph(4, 4), queens_graph(5, 5)
    for strategy, steps in STEPS.items():
        results = [searchlab.solve(problem, strategy, engine=engine) for problem in problems]
        assert tuple(result.steps for result in results) == steps, strategy
        assert [r.status for r in results] == ["solved", "solved", "unsolvable", "solved"]
        assert results[0].engine == engine
    first = searchlab.solve(problems[0], "dfs", engine=engine)
    assert first.solution == dict(enumerate((1, 5, 8, 6, 3, 7, 2, 4)))


def posed(puzzle):
    """Its blanks, each with the values that the givens leave."""
    cells, geometry = puzzle.cells, puzzle.geometry
    problem = csp.Problem(
        {
            cell: [
                v for v in range(1, 10) if all(cells[peer] != v for peer in geometry.peers[cell])
            ]
            for cell in range(81)
            if not cells[cell]
        }
    )
    for unit in geometry.units:
        if blanks := [cell for cell in unit if not cells[cell]]:
            problem.all_different(*blanks)
    return problem


def test_a_sudoku_takes_the_same_steps_as_a_problem():
    puzzle = searchlab.puzzle(NAMED["difficult1"]["puzzle"])
    for strategy in [*STEPS, "wdeg+fc+random+restarts", "astar", "bfs+mrv+naked", "ac3+mrv"]:
        one, other = (
            searchlab.solve(own, strategy, engine="compiled") for own in (puzzle, posed(puzzle))
        )
        assert (one.steps, one.backtracks) == (other.steps, other.backtracks), strategy
        assert all(one.solution.cells[cell] == value for cell, value in other.solution.items())


@st.composite
def small_problems(draw):
    """With its solutions, found by trying every assignment."""
    values = st.lists(st.integers(-2, 3), min_size=1, max_size=4, unique=True)
    domains = draw(st.lists(values, min_size=3, max_size=6))
    problem, tests = csp.Problem(dict(enumerate(domains))), []
    scopes = st.lists(st.sampled_from(range(len(domains))), min_size=1, max_size=4)
    for scope, sort, salt in draw(
        st.lists(st.tuples(scopes, st.integers(0, 5), st.integers(0, 9)))
    ):
        scope = scope if sort < 2 else list(dict.fromkeys(scope))
        if sort < 2:
            test = lambda *own, salt=salt: hash((salt, *own)) % 4 > 0  # noqa: E731
            problem.require(test, *scope)
        elif sort == 2:
            test = lambda *own: len(set(own)) == len(own)  # noqa: E731
            problem.all_different(*scope)
        else:
            weights, sign = [1, -2, 3, 1][: len(scope)], ("==", "!=", "<=", ">=")[salt % 4]
            test = lambda *own, w=weights, sign=sign, salt=salt: eval(  # noqa: E731
                f"{sum(map(int.__mul__, w, own))} {sign} {salt // 4}"
            )
            problem.linear(dict(zip(scope, weights, strict=True)), sign, salt // 4)
        tests.append((test, scope))
    every = product(*domains)
    return problem, [own for own in every if all(t(*(own[c] for c in s)) for t, s in tests)]


@pytest.mark.parametrize("largest_list", [1000, 0], ids=["listed", "asked"])
@settings(max_examples=25)
@given(small_problems(), st.integers(0, 2))
def test_complete_searches_agree_with_brute_force(largest_list, monkeypatch, made, shuffle):
    monkeypatch.setattr(tabulating, "_LARGEST_LIST", largest_list)
    problem, solutions = made
    model = Model(problem).shuffled(0, shuffle) if shuffle else Model(problem)

    def run(strategy, engine):
        budget = Budget(max_steps=40 if strategy.is_local else 0)
        return Setup(Constraints(), [strategy], budget, engine).solver().search(model)

    for strategy in (*COMPLETE, "min-conflicts"):
        one, other = (run(CATALOGUE.resolve(strategy), engine) for engine in ENGINES)
        assert (one.status, one.steps, one.solution) == (other.status, other.steps, other.solution)
        if one.solution:
            assert tuple(one.solution.values()) in solutions
        elif strategy != "min-conflicts":
            assert (one.status, solutions) == ("unsolvable", []), strategy
        else:
            assert one.status in ("gave_up", "step_limit")
    assert {run(CATALOGUE.counter(0), e).solutions for e in ENGINES} == {len(solutions)}


def test_values_beyond_one_word():
    problem = csp.Problem({"x": range(200), "y": range(130), "z": range(70)})
    problem.require(lambda x, y: x == 3 * y + 1, "x", "y")
    problem.linear({"x": 1, "y": 1, "z": -4}, "==", -7)
    problem.require(lambda x: x > 189, "x")
    for strategy, engine in product(("dfs", "mac+descending", "backjumping+fc+lcv"), ENGINES):
        x, y, z = searchlab.solve(problem, strategy, engine=engine).solution.values()
        assert (x, y, z) == ((199, 66, 68) if "descending" in strategy else (190, 63, 65))
    assert searchlab.count(problem, limit=0, engine="compiled") == 4


def test_published_figures():
    counts = [searchlab.count(csp.queens(n), limit=0, engine="compiled") for n in (8, 10, 12)]
    assert counts == [92, 724, 14_200]
    assert searchlab.count(csp.queens(8), limit=5) == 5
    for n, least in ((5, 5), (6, 7)):
        for colours, status in ((least, "solved"), (least - 1, "unsolvable")):
            result = searchlab.solve(queens_graph(n, colours), "degree+mac", engine="compiled")
            assert result.status == status
    money = csp.cryptarithm("send + more = money")
    assert searchlab.count(money, limit=0) == 1
    assert searchlab.solve(money).solution == dict(
        zip("SENDMORY", (9, 5, 6, 7, 1, 0, 8, 2), strict=True)
    )


def test_min_conflicts_places_many_queens():
    columns = searchlab.solve(csp.queens(250), "min-conflicts").solution
    for slope in (-1, 0, 1):
        assert len({column + slope * row for row, column in columns.items()}) == 250
