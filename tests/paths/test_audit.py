from math import inf
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from textbook import search

import searchlab
from searchlab import paths

SMALL = paths.Tiles("1 2 5 3 4 0", shape="2x3")


def with_the_blank(problem, state):
    homes = [divmod(problem.goal.index(tile), problem.columns) for tile in state]
    cells = [divmod(cell, problem.columns) for cell in range(len(state))]
    return sum(abs(a - c) + abs(b - d) for (a, b), (c, d) in zip(homes, cells, strict=True))


@pytest.mark.parametrize("problems", [SMALL, "mazes", "fields", "romania"], ids=str)
def test_every_default_passes(problems):
    found = searchlab.audit("default", problems)
    assert found.is_whole and found.admissible and found.consistent and found.zero_at_goal
    assert 0 < found.mean_ratio < 1


def test_manhattan_overestimates_with_diagonals_and_compare_suggests_the_audit(cli):
    assert cli("audit", "default", "fields", "--moves", 8).status == 0
    done = cli("audit", "astar+manhattan", "fields", "--moves", 8)
    assert done.status == 1 and done.lines[2].startswith("Admissible:   no")
    strategies = "astar,astar+manhattan,weight=3"
    notice, caution = cli("compare", "fields", "--moves", 8, "--strategies", strategies).errors
    assert "overestimates where moves are diagonal" in notice
    assert "where astar found" in caution and "`searchlab audit astar+manhattan`" in caution


def test_counting_the_blank_is_caught_in_the_whole_space_and_in_a_sample():
    whole = searchlab.audit(with_the_blank, SMALL)
    assert (whole.is_whole, whole.states, whole.admissible) == (True, 360, False)
    first, again = (searchlab.audit(with_the_blank, "15puzzle", max_states=200) for _ in "ab")
    assert not (first.is_whole or first.admissible) and first == again and "a sample" in str(first)
    assert searchlab.audit("conflicts", "15puzzle", max_states=200).admissible


@pytest.mark.parametrize("kind", [paths.Graph, type("Roads", (paths.Graph,), {})])
def test_rounding_in_long_distances_is_not_held_against_landmarks(kind):
    roads = [(n, n + 1, cost) for n, cost in enumerate([1e9 + 0.1, 0.1, 0.2, 0.3, 1e9 + 0.3])]
    found = searchlab.audit("landmarks", [kind(roads, 1, goal) for goal in range(6)])
    assert found.admissible and found.consistent


def test_a_counterexample_is_readable(cli):
    nodes = (Path(searchlab.__file__).parents[1] / "inputs/graph/romania.csv").read_text()
    Path("nodes.csv").write_text(nodes.replace("Pitesti,100", "Pitesti,190"))
    done = cli("audit", "given", "romania", "--nodes", "nodes.csv")
    assert done.status == 1 and "  Pitesti: h = 190, but the true distance is 101" in done.lines


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(0, 5)), max_size=12),
    st.lists(st.integers(0, 6), min_size=5, max_size=5),
)
def test_findings_follow_the_definitions(arcs, h):
    graph = paths.Graph(arcs, 0, 4, directed=True, h=dict(enumerate(h)))
    costs = [search(graph.query(node, 4), "ucs", graph.h)[0] for node in range(5)]
    found = searchlab.audit("given", graph)
    true = [inf if cost is None else cost for cost in costs]
    assert found.overestimates.count == sum(a > b for a, b in zip(h, true, strict=True))
    assert found.consistent == all(h[tail] <= cost + h[head] for tail, head, cost in arcs)
    assert found.zero_at_goal == (h[4] == 0)


ENDLESS = """
from searchlab import paths

class Line(paths.Problem):
    initial, goal = 0, 20
    def successors(self, n):
        return [("+", n + 1, 1), ("-", n - 1, 1)]
    def h(self, n):
        return abs(n - 20) + (n == 7)

@paths.heuristic
def broken(problem, n):
    return 1 / (n - 3) ** 2
"""


def test_a_users_endless_problem_is_sampled(cli):
    Path("line.py").write_text(ENDLESS)
    options = "--problem", "Line", "--plugin", "line.py", "--max-states", 2000
    done = cli("audit", "default", *options)
    assert done.status == 1 and "  7: h = 14, but the true distance is 13" in done.lines
    done = cli("audit", "broken", *options)
    assert done.status == 2 and "failed at 3: ZeroDivisionError" in done.errors[0]
