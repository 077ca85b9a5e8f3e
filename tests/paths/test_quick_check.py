"""The check of a whole path, against the replay of each move."""

import csv
import io
from random import Random

import numpy as np
from hypothesis import given, settings, strategies as st

import searchlab
from searchlab import paths
from searchlab.paths.catalogue import CATALOGUE
from searchlab.paths.grid.map import LAND, WALL, WATER, GridMap
from searchlab.paths.moves import OFFSETS
from searchlab.paths.replaying import confirmed, replayed


def walk(problem, random, length):
    """A legal path, whose end becomes the goal."""
    states = [problem.initial]
    while len(states) < length and (moves := list(problem.successors(states[-1]))):
        states.append(random.choice(moves)[1])
    problem.goal = states[-1]
    return states


def agree(problem, states):
    assert confirmed(problem, states) == replayed(problem, states)


@settings(max_examples=100, deadline=None)
@given(st.integers(0, 2**32), st.booleans(), st.booleans())
def test_on_grids(seed, has_costs, cuts_corners):
    random, draw = Random(seed), np.random.default_rng(seed)
    terrain = draw.choice([WALL, LAND, WATER], (5, 6), p=[0.15, 0.75, 0.1])
    terrain[2, 2] = LAND
    cells = GridMap(terrain, draw.random((5, 6)) if has_costs else None, cuts_corners)
    grid = paths.Grid(cells, (2, 2), (2, 2), moves=random.sample(list(OFFSETS), 7))
    states = walk(grid, random, 50)
    assert len(states) < 50 or grid.moves_along(states)
    agree(grid, states)
    x, y = states[-1]
    for across, down in [*OFFSETS.values(), (0, 0), (2, 0), (0, -2), (-3, 1), (6, -1)]:
        grid.goal = x + across, y + down
        agree(grid, [*states, grid.goal])
        place = random.randrange(len(states))
        agree(grid, [*states[:place], grid.goal, *states[place + 1 :]])


@settings(max_examples=100, deadline=None)
@given(st.integers(0, 2**32))
def test_on_graphs(seed):
    random, names = Random(seed), [0, 1, "a", "b,c", (2, 3), ""]
    arcs = {a: {b: random.random() for b in random.sample(names, 3)} for a in names}
    graph = paths.Graph(arcs, 0, 0)
    states = walk(graph, random, random.randint(1, 12))
    assert graph.moves_along(states)
    agree(graph, states)
    for name in names:
        place = random.randrange(len(states))
        agree(graph, [*states[:place], name, *states[place + 1 :]])


@settings(max_examples=100, deadline=None)
@given(st.lists(st.text('a ,"\n\r\x85', max_size=2), max_size=3, unique=True))
def test_a_solution_is_one_line_of_csv(names):
    states, text = [0, *names], io.StringIO()
    arcs = {a: dict.fromkeys(states[i + 1 : i + 2], 1) for i, a in enumerate(states)}
    csv.writer(text, lineterminator="").writerow(names)
    result = confirmed(paths.Graph({**arcs, 1: {0: 1}}, 0, states[-1]), states)
    assert result.solution == " ".join(text.getvalue().splitlines())


def test_a_repeated_call_sees_a_new_goal_and_a_new_plugin(monkeypatch):
    monkeypatch.setattr(CATALOGUE, "plugins", {})
    graph = paths.Graph([("a", "b"), ("b", "c")], "a", "b")
    assert searchlab.solve(graph, "ucs", engine="python").cost == 1
    graph.goal = "c"
    assert searchlab.solve(graph, "ucs", engine="python").cost == 2

    class Mine(paths.Strategy):
        name = "ucs"

        def search(self, problem):
            return ["b", "a", "b", "c"]

    assert searchlab.solve(graph, "ucs", engine="python").cost == 4
