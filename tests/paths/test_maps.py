"""Jump points and landmarks, against uniform-cost search."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import searchlab
from searchlab import paths
from searchlab.paths import landmarks
from searchlab.paths.grid.map import WALL, GridMap


def agree(problem, strategies):
    best = searchlab.solve(problem, "ucs", engine="compiled")
    for strategy in strategies:
        one, other = (searchlab.solve(problem, strategy, engine=e) for e in ("python", "compiled"))
        assert (one.status, one.cost or 0) == (
            best.status,
            pytest.approx(best.cost or 0, rel=1e-11),
        ), strategy
        assert (one.steps, one.states) == (other.steps, other.states)
    return one


def random_grid(seed, shape, density, **options):
    """With water, which is a wall to land."""
    rng = np.random.default_rng(seed)
    terrain = rng.choice(3, shape, p=[density, 0.98 - density, 0.02])
    ends = [tuple(int(rng.integers(side)) for side in shape) for _ in range(2)]
    for end in ends:
        terrain[end] = 1
    costs = rng.choice([0, 0.1, 1, 7], shape) if options.pop("costs", False) else None
    cells = GridMap(terrain, costs, options.pop("corners", False))
    return paths.Grid(cells, ends[0][::-1], ends[1][::-1], **options)


SEEDS, DENSITIES = st.integers(0, 10**6), st.sampled_from([0, 0.02, 0.1, 0.3])


@settings(max_examples=120)
@given(
    SEEDS,
    st.tuples(st.sampled_from([1, 2, 9, 20, 70]), st.sampled_from([1, 3, 16, 130])),
    DENSITIES,
)
def test_jumps_find_the_cheapest_path_cell_by_cell(seed, shape, density):
    grid = random_grid(seed, shape, density, moves=8)
    result = agree(grid.shuffled(0, seed) if seed % 2 else grid, ["jps"])
    for (x, y), (to_x, to_y) in pairwise(result.states or ()):
        assert max(abs(to_x - x), abs(to_y - y)) == 1 and grid.map.terrain()[to_y, to_x] != WALL


def test_a_jump_is_one_step():
    result = searchlab.solve(paths.Grid(np.zeros((40, 200)), (0, 0), (199, 39), moves=8), "jps")
    assert (result.steps, result.expanded, result.length) == (3, 2, 199)


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, "eight"), ({"corners": True}, "corner"), ({"moves": 8, "costs": [[1, 2]]}, "the same")],
)
def test_jumps_are_refused_where_they_do_not_suit(options, words):
    result = searchlab.solve(paths.Grid("SG", **options), "jps")
    assert result.status == "error" and words in result.reason
    assert searchlab.solve(paths.Grid("S.G", moves=8, costs=[[3, 3, 3]]), "jps").cost == 6
    with pytest.raises(searchlab.UsageError, match=f"puzzles:1: jps needs .*{words}"):
        searchlab.compare([paths.Grid("SG", **options)], ["astar", "jps"])
    with pytest.raises(searchlab.UsageError, match="jps is for grids"):
        searchlab.solve("romania", "jps")


def test_a_diagonal_may_pass_one_corner_but_not_two():
    assert searchlab.solve(paths.Grid("S#\n.G", corners=True)).length == 1
    assert searchlab.solve(paths.Grid("S#\n.G", moves=8)).length == 2
    assert searchlab.solve(paths.Grid("S#\n#G", corners=True)).status == "unsolvable"


@settings(max_examples=25)
@given(SEEDS, DENSITIES, st.sampled_from([4, 8, "U,R,DL"]), st.booleans(), st.booleans())
def test_landmarks_on_grids(seed, density, moves, costs, corners):
    grid = random_grid(seed, (9, 12), density, moves=moves, costs=costs, corners=corners)
    agree(grid, ["astar+landmarks"] + ["jps+landmarks"] * (moves == 8 and not (costs or corners)))


NODES = st.integers(0, 24)


@given(
    st.lists(
        st.tuples(NODES, NODES, st.sampled_from([0, 0.1, 0.7, 1, 3, 1e17])), min_size=1, max_size=70
    ),
    st.booleans(),
)
def test_landmarks_on_graphs(edges, directed):
    agree(paths.Graph(edges, edges[0][0], edges[-1][1], directed=directed), ["astar+landmarks"])


def test_landmarks_are_consistent_and_help(monkeypatch):
    found = searchlab.audit("landmarks", "romania")
    assert found.admissible and found.consistent and found.mean_ratio > 0.95
    monkeypatch.setattr(landmarks, "MOST_STATES", 10)
    assert "up to 10 cells or nodes" in searchlab.solve("romania", "astar+landmarks").reason


@pytest.mark.parametrize(
    "text",
    [
        "1,9,1\n2,#,1.5\n1,1,1\n",
        "Costs of the cells\n\n1;9;1\n2;#;1,5\n1;1;1\n",
        ",0,1,2\n0,1,9,1\n1,2,,1.5\n2,1,1,1\n",
        "1 9 1\n2 inf 1.5\n1 1 1",
        "# The costs\n1 9 1\n2 # 1.5\n1 1 1",
        "[[1, 9, 1], [2, null, 1.5], [1, 1, 1]]",
    ],
)
def test_costs_from_a_file(cli, text):
    Path("costs.csv").write_text(text)
    done = cli("ucs", "--problem", "grid", "--costs", "costs.csv", stdin="S.G\n.#.\n...\n")
    assert done.lines == ["7.5\tD,D,R,R,U,U"]


def test_costs_as_digits_with_corners_and_their_faults(cli):
    def run(text, *options):
        Path("c.txt").write_text(text)
        return cli("ucs", "--problem", "grid", "--costs", "c.txt", *options, stdin="S#\n.G\n")

    assert run("1#\n52\n").lines == ["7\tD,R"]
    assert run("1#\n52\n", "--corners").out.startswith("2.828")
    assert "c.txt:2: this row has 3 costs for 2 cells" in run("5,1\n1,1,1\n").err
    assert "c.txt: there are 1 rows" in run("1,1\n").err
    assert "c.txt: the cost of 0,1 is negative" in run("1,1\n-1,1\n").err
    assert "c.txt:2: 0,1 is open, so it needs a cost" in run("1 #\n# 1\n").err
    assert "is for diagonal moves" in run("11\n11\n", "--corners", "--moves", 4).err


@pytest.mark.parametrize("gap", ["", " ", ","])
def test_costs_that_mirror_a_walled_maze(cli, gap):
    Path("c.txt").write_text("\n".join(map(gap.join, ["######", "#1231#", "######"])))
    done = cli("ucs", "--problem", "grid", "--costs", "c.txt", stdin="######\n#S..G#\n######\n")
    assert (done.lines, done.errors) == (["6\tR,R,R"], [])


def test_a_subclass_with_its_own_moves_keeps_landmarks():
    class Own(paths.Grid):
        def successors(self, state):
            return super().successors(state)

    assert searchlab.solve(Own("S.\n.G"), "astar+landmarks").cost == 2


def test_landmarks_are_never_below_the_open_distance_and_jumps_get_a_caution(cli):
    grid = paths.Grid(np.zeros((30, 30)), (3, 7), (20, 11), moves=8)
    assert searchlab.audit("landmarks", grid).mean_ratio == pytest.approx(1)
    done = cli("compare", "maze", "--moves", 8, "--strategies", "astar,jps", "--engine", "python")
    assert any("a step of jps is a jump" in line for line in done.errors)
