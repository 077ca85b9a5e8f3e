import re
import sys
from pathlib import Path

import numpy as np
import pytest
import textbook
from hypothesis import given, settings, strategies as st
from textbook import ORDERS, counts_of

import searchlab
from searchlab import paths
from searchlab.paths.route import MAX_DEPTH

JUGS = """
from searchlab import paths

class Jugs(paths.Problem):
    def __init__(self, initial=(0, 0), goal=2):
        self.initial, self.wanted = initial, goal

    def successors(self, state):
        a, b = state
        right, left = min(a, 3 - b), min(b, 4 - a)
        yield from [("fill 4", (4, b), 1), ("fill 3", (a, 3), 1), ("empty, 4", (0, b), 1)]
        yield from [("empty 3", (a, 0), 1), ("right", (a - right, b + right), 1)]
        yield "left", (a + left, b - left), 1

    def is_goal(self, state):
        return state[0] == self.wanted
"""


class Arcs(paths.Problem):
    """Its states cannot be ordered."""

    def __init__(self, arcs, goal, estimates=None):
        self.arcs, self.initial, self.goal = arcs, 0j, complex(goal)
        self.estimates = estimates or {}

    def successors(self, state):
        return [(to, complex(to), cost) for (at, to), cost in self.arcs.items() if at == state]

    def h(self, state):
        return self.estimates.get(state, 0)


NODES = st.integers(0, 7)


@settings(max_examples=300)
@given(
    st.dictionaries(
        st.tuples(NODES, NODES), st.sampled_from([0, 1, 1, 2, 2.5, 7]), min_size=6, max_size=24
    ),
    st.dictionaries(NODES, st.integers(0, 6)),
    st.sampled_from(ORDERS),
)
def test_counts_match_a_naive_implementation_on_any_graph_and_heuristic(arcs, estimates, order):
    if order in ("ids", "idastar"):  # They do not notice a circle.
        arcs = {(at, to): cost for (at, to), cost in arcs.items() if at < to}
    problem = Arcs(arcs, 7, estimates)
    result = searchlab.solve(problem, order)
    assert counts_of(result) == textbook.search(problem, order, problem.h)
    assert result.status == ("unsolvable" if result.cost is None else "solved")


def test_an_inconsistent_heuristic_still_gives_the_cheapest_path():
    problem = Arcs({(0, 1): 1, (0, 2): 3, (1, 2): 1, (2, 3): 3}, 3, {1: 4})
    result = searchlab.solve(problem)
    assert (result.cost, result.actions, result.states, result.expanded) == (
        5,
        [1, 2, 3],
        [0, 1, 2, 3],
        4,
    )


class Counting(paths.Problem):
    initial, goal = 0, MAX_DEPTH

    def successors(self, state):
        yield "add", state + 1, 1

    def h(self, state):
        return max(self.goal - state, 0)


def test_a_deep_search_overflows_no_stack():
    problem, limit = Counting(), sys.getrecursionlimit()
    assert searchlab.solve(problem, "idastar").cost == MAX_DEPTH
    problem.goal = 10 * MAX_DEPTH
    assert searchlab.solve(problem, "dfs").cost == problem.goal
    result = searchlab.solve(problem, "idastar")
    assert (result.status, result.reason) == (
        "memory_limit",
        "gave up at the depth limit of 5,000 moves",
    )
    assert sys.getrecursionlimit() == limit


def test_an_endless_space_meets_its_memory_budget():
    problem = Counting()
    problem.goal = -1
    assert searchlab.solve(problem, "bfs", max_memory=1).status == "memory_limit"


def test_an_object_shaped_like_those_of_aima_python_runs_unchanged():
    class Steps:
        initial, goal = 1, 10

        def actions(self, state):
            return ["add", "double"]

        def result(self, state, action):
            return state + 1 if action == "add" else 2 * state

        def goal_test(self, state):
            return state == self.goal

        def path_cost(self, c, state, action, child):
            return c + (1 if action == "add" else 1.5)

        def h(self, node):
            return int(node.state != self.goal)

    result = searchlab.solve(Steps(), "astar")
    assert (result.cost, result.actions) == (5, ["add", "double", "add", "double"])


@pytest.mark.parametrize("order", ["bfs", "astar", "idastar"])
@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: ("go", [1], 1), "the state [1] cannot be hashed"),
        (lambda: ("go", 1, -1), "the cost of 'go' from 0 is negative"),
        (lambda: ("go", 1, np.nan), "is NaN"),
        (lambda: ("go", 1, "1"), "is not a number"),
        (lambda: ("go", 1), "it must yield (action, state, cost)"),
        (lambda: {}["lost"], "KeyError: 'lost' (test_own_problems.py:"),
    ],
)
def test_a_fault_is_an_error_that_names_its_cause(move, cause, order):
    problem = Counting()
    problem.successors = lambda state: [move()]
    result = searchlab.solve(problem, order)
    assert result.status == "error"
    assert cause in result.reason


def test_a_path_that_the_rules_do_not_allow_is_an_error():
    problem, calls = Counting(), iter(range(1, 99))
    problem.goal, problem.successors = 3, lambda state: [("go", next(calls), 1)]
    assert "no move leads from 0 to 1" in searchlab.solve(problem, "bfs").reason


def test_the_command_line_finds_a_problem_in_a_plugin(cli):
    Path("jugs.py").write_text(JUGS)
    options = ["--problem", "Jugs", "--plugin", "jugs.py"]
    assert cli("bfs", *options).lines == ["6\tfill 4,right,empty 3,right,fill 4,right"]
    assert cli("bfs", *options, "--start", "4,3", "--goal", 0).lines == ['1\t"empty, 4"']
    done = cli("bfs", "-", *options, stdin="(2, 0)\n0 2\noops\n")
    assert done.lines == ["0\t", "1\tleft", "error"]
    assert "did you mean 'Jugs'" in cli("bfs", "--problem", "Jug", "--plugin", "jugs.py").errors[0]


def test_a_comparison_shuffles_resumes_and_notices_an_edit(cli):
    Path("jugs.py").write_text(JUGS)
    command = [
        "compare",
        "--problem",
        "Jugs",
        "--plugin",
        "jugs.py",
        "--strategies",
        "bfs,dfs",
        "--shuffles",
        "5",
        "--engine",
        "python",
        "--out",
        "o",
    ]
    assert cli(*command).status == 0
    whole = searchlab.load_runs("o").drop(columns="seconds")
    assert whole.groupby("strategy")["cost"].min()["bfs"] == whole["cost"].min() == 6
    assert whole["steps"].nunique() > 2
    Path("o/runs.csv").write_text("".join(Path("o/runs.csv").read_text().splitlines(True)[:6]))
    assert cli(*command, "--jobs", 2).status == 0
    assert searchlab.load_runs("o").drop(columns="seconds").equals(whole)
    Path("jugs.py").write_text(JUGS.replace("goal=2", "goal=1"))
    assert "instances or options of Jugs changed" in cli(*command).errors[-1]
    Path("jugs.py").write_text(f"{JUGS}\nUNUSED = 1\n")
    assert re.search("the plug-in Jugs changed.*--redo bfs,dfs", cli(*command).errors[-1])


def test_a_notebooks_problems_reach_the_workers():
    class Local(paths.Problem):
        initial = 0

        def __init__(self, goal):
            self.goal = goal

        def successors(self, state):
            yield "add", state + 1, 1

    runs = searchlab.compare([Local(2), Local(1001)], "bfs", engine="python")
    assert runs[["cost", "solution"]].to_numpy().tolist() == [[2, "add,add"], [1001, ""]]


def test_usual_slips_in_a_problem_are_named(caplog):
    def reason(strategy="astar", **members):
        members = {"initial": 0, "goal": 2, "successors": lambda _, n: [("+", n + 1, 1)]} | members
        kind = type("Slip", (paths.Problem,), {k: v for k, v in members.items() if v is not ...})
        return searchlab.solve(kind(), strategy).reason

    assert "returned None: it must return a number" in reason(h=lambda _, state: None)
    assert "successors returned None" in reason(successors=lambda _, state: None)
    assert "must define `goal`" in reason(goal=...)
    assert "__eq__" in reason(initial=object(), successors=lambda _, state: [("+", object(), 1)])
    assert "path_cost gives 1, not 2" in reason(
        successors=...,
        actions=lambda _, state: [1],
        result=lambda _, state, action: state + action,
        path_cost=lambda _, so_far, *move: max(so_far, 1),
    )
    assert reason("greedy") == "" and "greedy has no heuristic here" in caplog.text


@pytest.mark.parametrize("order", ORDERS)
def test_a_state_is_compared_only_with_other_states(order):
    class State:
        def __init__(self, v):
            self.v = v

        def __eq__(self, other):
            return self.v == other.v

        def __hash__(self):
            return self.v

    class Line(paths.Problem):
        initial, goal = State(0), State(3)

        def successors(self, state):
            return [("+", State(state.v + 1), 1)]

    assert searchlab.solve(Line(), order).cost == 3
    assert list(searchlab.trace(Line(), order))[-1].g == 3


def test_a_subclass_keeps_its_heuristics_with_a_notice_if_the_rules_change(caplog):
    class Plain(paths.Tiles):
        pass

    class Cheap(paths.Tiles):
        def successors(self, state):
            return [(action, child, 0.5) for action, child, _ in super().successors(state)]

    board = "3 1 4 6 5 2 0 7 8"
    for name in ("manhattan", "idastar+conflicts", "misplaced"):
        built_in = searchlab.solve(paths.Tiles(board), name, engine="python")
        assert counts_of(searchlab.solve(Plain(board), name)) == counts_of(built_in)
    assert caplog.messages == []
    searchlab.solve(Cheap(board), "manhattan")
    assert "Cheap changes the rules" in caplog.text
    with pytest.raises(searchlab.UsageError, match="octile is for grid"):
        searchlab.solve(Plain(board), "octile")


class Node:
    def __init__(self, state):
        self.state = state


def test_an_h_that_asks_for_its_own_node_class_gets_one():
    class Walk:
        initial, goal = 0, 4

        def actions(self, state):
            return [-1, 1]

        def result(self, state, action):
            return state + action

        def goal_test(self, state):
            return state == self.goal

        def h(self, node):
            return abs(self.goal - (node.state if isinstance(node, Node) else node))

    result = searchlab.solve(Walk())
    assert (result.cost, result.expanded) == (4, 4)
