"""Users' problems and heuristics on the compiled engine."""

import linecache
import subprocess
import sys
from itertools import count, product

import pytest
from classics import CLASSICS, Doubling, EightPuzzle, Hanoi, Missionaries, Pancakes

import searchlab
from searchlab import paths
from searchlab.engine.translation import program
from searchlab.paths.own.problem import OwnProblem

ORDERS = [
    *("bfs", "bfs+early", "dfs", "ucs", "greedy", "astar", "astar+tree", "astar+weight=2"),
    *("ids", "idastar", "dls+limit=4", "rbfs", "beam+width=3", "bidirectional"),
]


def outcome(problem, strategy, engine, **options):
    result = searchlab.solve(problem, strategy, engine=engine, **options)
    counts = result.steps, result.expanded, result.peak_frontier, result.peak_stored
    return result.engine, (result.status, counts, result.cost, result.actions, repr(result.states))


@pytest.mark.parametrize("problem", CLASSICS, ids=lambda problem: type(problem).__name__)
def test_every_order_counts_alike_on_both_engines(problem, caplog):
    for order in ORDERS:
        compiled, expected = (
            outcome(problem, order, engine, max_steps=50 if order == "dfs" else 1500)
            for engine in ("compiled", "python")
        )
        assert compiled == ("compiled", expected[1]), order
    assert "interpreted" not in caplog.text


def test_shuffles_count_alike():
    counts = set()
    for order, number in product(("bfs", "idastar", "bidirectional"), (1, 2, 3)):
        shuffled = OwnProblem(Pancakes((3, 0, 5, 1, 4, 2))).shuffled(0, number)
        compiled, expected = (outcome(shuffled, order, e) for e in ("compiled", "python"))
        assert compiled == ("compiled", expected[1])
        counts.add(compiled[1][1])
    assert len(counts) > 3


def test_a_class_compiles_once_and_its_attributes_are_never_stale(monkeypatch):
    searchlab.solve(Hanoi(2), engine="compiled")
    monkeypatch.setattr(program, "_translated", None)
    problem = Hanoi(4)
    assert searchlab.solve(problem, engine="compiled").cost == 15
    problem.goal = (1, 0, 0, 0)
    result = searchlab.solve(problem, engine="compiled")
    assert (result.cost, result.engine) == (1, "compiled")


def test_globals_and_methods_are_never_stale(monkeypatch):
    assert searchlab.solve(EightPuzzle(), engine="compiled").actions[0] == "left"
    monkeypatch.setattr("classics.MOVES", {"up": (-1, 0)})
    assert searchlab.solve(EightPuzzle(), engine="compiled").status == "unsolvable"
    assert searchlab.solve(Missionaries(), engine="compiled").cost == 11
    monkeypatch.setattr(Missionaries, "is_safe", lambda self, m, c: 0 <= m <= 3 and 0 <= c <= 3)
    result = searchlab.solve(Missionaries(), engine="compiled")
    assert (result.cost, result.engine) == (9, "compiled")


class Squaring(Doubling):
    def successors(self, number):
        yield "square", number * number, 1

    def is_goal(self, number):
        return number % 1000 == 456


class Growing(paths.Problem):
    initial, goal = (1,) * 20, (200,) + (1,) * 19

    def successors(self, state):
        yield "more", (state[0] + 1, *state[1:]), 1


class Spelling(paths.Problem):
    initial, goal = "a", "aaa"

    def successors(self, state):
        yield "more", state + "a", 1


class Restless(Doubling):
    ticks = count()

    def h(self, number):
        return self.drift

    @property
    def drift(self):
        return next(self.ticks) / 1e9


@pytest.mark.parametrize(
    ("problem", "source", "words"),
    [
        (Squaring(2), "number * number", "passes 64 bits"),
        (Growing(), "state[0] + 1", "from -128 to 127"),
        (Spelling(), "def successors", "flat tuple"),
        (Restless(), "def successors", "depend on the state alone"),
    ],
)
def test_the_interpreter_takes_over_with_one_line(problem, source, words, caplog):
    result = searchlab.solve(problem, "astar", engine="compiled")
    assert (result.status, result.engine) == ("solved", "python")
    (notice,) = (text for text in caplog.messages if "runs interpreted" in text)
    file, line, _ = notice.split(":", 2)
    module = next(m for m in (sys.modules["classics"], sys.modules[__name__]) if file in m.__file__)
    assert source in linecache.getline(module.__file__, int(line)) and words in notice


def test_an_exception_is_reported_as_python_reports_it(caplog):
    class Faulty(Doubling):
        def h(self, number):
            return (1, 2, 3)[number]

    compiled, expected = (searchlab.solve(Faulty(), engine=e) for e in ("compiled", "python"))
    assert compiled.reason == expected.reason and "IndexError" in compiled.reason
    assert "interpreted" not in caplog.text


def test_auto_hands_a_long_search_over_but_never_repeats_a_side_effect(monkeypatch):
    class Counting(Pancakes):
        calls = 0

        def is_goal(self, state):
            self.calls += 1
            return state == self.goal

    monkeypatch.setattr("searchlab.running.supervisor.FIRST_REPORT_SECONDS", 0)
    stack = (3, 0, 5, 1, 4, 2)
    assert searchlab.solve(Pancakes(stack), "bfs").engine == "compiled"
    result = searchlab.solve(problem := Counting(stack), "bfs")
    assert result.engine == "python"
    assert problem.calls == result.expanded + 2  # The goal, and the check of the path.


def test_a_small_problem_never_loads_the_compiler():
    script = (
        "import sys, classics, searchlab\n"
        "print(searchlab.solve(classics.Jugs(), 'bfs').length, 'numba' in sys.modules)"
    )
    folder = __file__.rpartition("test_")[0]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)
    assert output.split() == ["6", "False"]


def test_a_problem_from_a_notebook_compiles_in_a_comparison(monkeypatch):
    cell = "class Up:\n initial, goal = 0, 5\n def successors(s, n): yield 0, n + 1, 1\n"
    cell += " def is_goal(s, n): return n == s.goal\n"
    monkeypatch.setitem(linecache.cache, "<cell>", (1, None, cell.splitlines(True), "<cell>"))
    exec(compile(cell, "<cell>", "exec"), names := {"__name__": "__main__"})
    runs = searchlab.compare([names["Up"]()], ["bfs"], out="out")
    assert set(zip(runs["engine"], runs["cost"], strict=True)) == {("compiled", 5)}


GUESSES = {"a": 2, "b": 1, "c": 0.5, "d": 0}


def test_users_heuristics_compile_on_graphs_and_own_problems():
    @paths.heuristic
    def looked_up(problem, node):
        (x, _), (goal_x, _) = problem.position(node), problem.position(problem.goal)
        return max(GUESSES[node], abs(x - goal_x))

    @paths.heuristic
    def out_of_place(problem, state):
        return sum(a != b for a, b in zip(state, problem.goal, strict=True) if a)

    edges = [("a", "b", 1), ("a", "c", 1), ("b", "d", 1), ("c", "d", 4)]
    places = {"a": (0, 0), "b": (1, 0), "c": (-1, 0), "d": (2, 0)}
    graph = paths.Graph(edges, "a", "d", coordinates=places)
    for problem, h in ((graph, looked_up), (EightPuzzle(), out_of_place)):
        compiled, expected = (outcome(problem, paths.AStar(h), e) for e in ("compiled", "python"))
        assert compiled == ("compiled", expected[1])
        assert compiled != outcome(problem, "astar+zero", "compiled")
