import logging
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
import pytest
import textbook
from hypothesis import given, settings, strategies as st
from support import ROOT
from textbook import ORDERS, counts_of

import searchlab
from searchlab import paths
from searchlab.paths.tiles import heuristics, patterns

EASY, HARD = "1 2 5 3 4 0 6 7 8", "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"
HEURISTICS = ["misplaced", "manhattan", "conflicts", "patterns"]


@st.composite
def boards(draw, shapes=((2, 2), (2, 3), (3, 2), (3, 3), (4, 4)), longest=12):
    shape, random = draw(st.sampled_from(shapes)), Random(draw(st.integers(0, 10**6)))
    goal = random.sample(range(shape[0] * shape[1]), shape[0] * shape[1])
    moves = random.sample("ULRD", 4)
    board, rules = tuple(goal), paths.Tiles(goal, goal, shape=shape)
    for _ in range(random.randint(0, longest)):
        board = random.choice(list(rules.successors(board)))[1]
    return paths.Tiles(board, goal, moves=moves, shape=shape)


def distances(goal, shape):
    """By the rules of the puzzle, written out again."""
    found, waiting = {goal: 0}, [goal]
    for board in waiting:
        blank = board.index(0)
        for cell in (blank - shape[1], blank + shape[1], blank - 1, blank + 1):
            in_line = cell // shape[1] == blank // shape[1] or cell % shape[1] == blank % shape[1]
            if 0 <= cell < len(board) and in_line:
                child = tuple(0 if t == board[cell] else t or board[cell] for t in board)
                if child not in found:
                    found[child] = found[board] + 1
                    waiting.append(child)
    return found


@settings(max_examples=150)
@given(boards(), st.sampled_from(ORDERS), st.sampled_from(["python", "compiled"]))
def test_counts_match_a_naive_implementation(tiles, order, engine):
    if order == "dfs" and len(tiles.goal) > 6:
        order = "greedy"
    result = searchlab.solve(tiles, order, engine=engine)
    assert result.engine == engine
    assert counts_of(result) == textbook.search(tiles, order, tiles.h)


@given(boards(), st.sampled_from(["astar", "idastar"]), st.sampled_from([0, 1.5, 3]))
def test_a_weight_multiplies_h(tiles, order, weight):
    result = searchlab.solve(tiles, f"{order}+weight={weight}", engine="compiled")
    assert counts_of(result) == textbook.search(tiles, order, tiles.h, weight)


@pytest.mark.parametrize(
    ("board", "order", "cost", "expanded"),
    [
        ("1,2,5,3,4,0,6,7,8", "bfs", 3, 10),
        ("1,2,5,3,4,0,6,7,8", "dfs", 3, 181437),
        ("6,1,8,4,0,2,7,3,5", "bfs", 20, 54094),
        ("6,1,8,4,0,2,7,3,5", "dfs", 46142, 51015),
        ("8,6,4,2,1,3,5,7,0", "bfs", 26, 166786),
        ("8,6,4,2,1,3,5,7,0", "dfs", 9612, 9869),
    ],
)
def test_the_figures_of_columbias_assignment(board, order, cost, expanded):
    """From ColumbiaX's course CSMM.101x."""
    result = searchlab.solve(paths.Tiles(board, moves="U,D,L,R"), order, engine="compiled")
    assert (result.cost, result.expanded) == (cost, expanded)


@pytest.mark.parametrize(
    ("board", "cost", "steps"),
    [
        ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45, 546344),
        ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42, 540860),
        ("13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11", 41, 927212),
    ],
)
def test_korfs_counts(board, cost, steps):
    """Instances 12, 79 and 55 of Korf (1985)."""
    result = searchlab.solve(paths.Tiles(board), "idastar", engine="compiled")
    assert (result.cost, result.steps) == (cost, steps)
    assert searchlab.solve(paths.Tiles(board), "astar+conflicts", engine="compiled").cost == cost


@given(boards(shapes=((2, 4), (3, 3)), longest=60), st.sampled_from(HEURISTICS[:3]))
def test_the_optimal_orders_agree(tiles, heuristic):
    orders = ["bfs", "dijkstra", f"astar+{heuristic}", f"astar+oldest+{heuristic}", "idastar"]
    assert len({searchlab.solve(tiles, order, engine="compiled").cost for order in orders}) == 1


@pytest.mark.parametrize(
    ("goal", "shape"),
    [(tuple(range(9)), (3, 3)), ((3, 1, 7, 0, 2, 6, 5, 4), (2, 4)), ((5, 4, 3, 0, 1, 2), (3, 2))],
)
def test_no_heuristic_overestimates_anywhere_and_each_beats_the_one_before(goal, shape):
    truth, tiles = distances(goal, shape), paths.Tiles(goal, goal, shape=shape)
    codes = [sum(tile << 4 * cell for cell, tile in enumerate(board)) for board in truth]
    spaces = [tiles.space(getattr(heuristics, name)) for name in HEURISTICS]
    misplaced, manhattan, conflicts, database = (np.array([s.h(c) for c in codes]) for s in spaces)
    true = np.array(list(truth.values()))
    assert list(manhattan[::97]) == [tiles.h(board) for board in list(truth)[::97]]
    assert list(misplaced[::97]) == [
        sum(t not in (0, g) for t, g in zip(b, goal, strict=True)) for b in list(truth)[::97]
    ]
    assert (misplaced <= manhattan).all()
    for better in (conflicts, database):
        assert ((manhattan <= better) & (better <= true)).all()
        assert better.sum() > manhattan.sum()


@pytest.mark.parametrize("shape", [(2, 2), (2, 3), (3, 2), (1, 4)])
def test_parity_tells_exactly_which_boards_can_be_solved(shape):
    goal = (*range(1, shape[0] * shape[1]), 0)
    reachable = distances(goal, shape)
    for board in permutations(goal):
        result = searchlab.solve(paths.Tiles(board, "last", shape=shape), engine="python")
        assert result.cost == reachable.get(board)
        assert board in reachable or (result.status, result.steps) == ("unsolvable", 0)


@settings(max_examples=40)
@given(
    boards(shapes=((5, 5), (4, 5), (2, 9)), longest=10),
    st.sampled_from(["astar", "idastar"]),
    st.sampled_from(["python", "compiled"]),
)
def test_large_boards_count_alike(tiles, order, engine):
    result = searchlab.solve(tiles, order, engine=engine)
    assert (result.engine, counts_of(result)) == (engine, textbook.search(tiles, order, tiles.h))


@given(boards(shapes=((3, 3), (4, 4), (5, 5), (3, 7)), longest=40), st.sampled_from(HEURISTICS[:3]))
def test_h_updated_from_a_move_is_the_childs_own(tiles, heuristic):
    space = tiles.space(getattr(heuristics, heuristic))
    h = space.h(space.start)
    moves = [(space.h_after(h, c), c) for c, _ in space.successors(space.start, space.nowhere)]
    children = [child for _, child, _ in tiles.successors(tiles.initial)]
    assert [space.decode(code) for _, code in moves] == children
    assert [h for h, _ in moves] == [space.h(space.encode(child)) for child in children]


def test_the_indices_of_a_large_boards_patterns_fill_several_words(monkeypatch):
    """A made-up table stands in for the database, which takes too long to build."""
    goal = tuple(Random(1).sample(range(25), 25))
    groups = patterns._groups(goal, 5)
    assert sorted(goal[home] for group in groups for home in group) == list(range(1, 25))
    table = Random(1).randbytes(sum(25 ** len(group) for group in groups))
    monkeypatch.setattr(patterns, "_cached", lambda *arguments: table)
    monkeypatch.setattr(patterns, "_mirror", lambda goal, columns: range(25))
    monkeypatch.setattr(
        "searchlab.paths.tiles.problem.tables_for", heuristics.tables_for.__wrapped__
    )
    board, start, expected = tuple(Random(2).sample(range(25), 25)), 0, 0
    for group in groups:
        index = sum(board.index(goal[home]) * 25**place for place, home in enumerate(group))
        expected, start = expected + table[start + index], start + 25 ** len(group)
    space = paths.Tiles(board, goal).space(heuristics.patterns)
    assert space.h(space.start) == expected


@pytest.mark.parametrize("order", ORDERS)
def test_the_engines_agree_when_a_budget_ends_the_search(order):
    for budget in ({"max_steps": 3000}, {"max_memory": 0.1, "max_steps": 20_000}):
        one, other = (
            searchlab.solve(paths.Tiles(HARD), order, engine=engine, **budget)
            for engine in ("python", "compiled")
        )
        assert replace(one, engine="", seconds=0) == replace(other, engine="", seconds=0)
        assert one.steps <= budget["max_steps"]
    assert one.peak_stored * 64 <= 0.1 * 2**20
    assert order != "bfs" or one.status == "memory_limit"


@pytest.mark.parametrize(
    ("board", "goal"),
    [
        ("1 5 2 3 4 6 0 7 8 9 10 11 12 13 14 15", "1 2 3 7 4 5 6 11 8 9 10 15 12 13 14 0"),
        ([*range(1, 13), 0, 13, 14, 16, 17, 18, 19, 15, 21, 22, 23, 24, 20], "last"),
    ],
)
def test_a_users_heuristic_is_compiled_and_counts_the_same(board, goal):
    @paths.heuristic
    def manhattan(problem, state):
        total = 0
        for cell, tile in enumerate(state):
            if tile:
                home = problem.goal.index(tile)
                total += abs(cell // problem.columns - home // problem.columns)
                total += abs(cell % problem.columns - home % problem.columns)
        return total

    tiles = paths.Tiles(board, goal)
    for engine in ("compiled", "python"):
        result = searchlab.solve(tiles, paths.AStar(manhattan), engine=engine)
        assert (result.engine, counts_of(result)) == (
            engine,
            textbook.search(tiles, "astar", tiles.h),
        )


@pytest.mark.parametrize("engine", ["python", "compiled"])
@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda problem, state: -1, "negative"),
        (lambda problem, state: state[0] * np.nan, "NaN"),
        (lambda problem, state: 1 // (state[0] - 1), "ZeroDivisionError"),
        (lambda problem, state: None, "returned None"),
    ],
)
def test_a_faulty_heuristic_is_an_error(function, cause, engine):
    paths.heuristic(name="mine")(function)
    result = searchlab.solve(paths.Tiles(EASY), "astar+mine", engine=engine)
    assert result.status == "error"
    assert "mine" in result.reason
    assert cause in result.reason


def test_the_pattern_database_is_cached_and_rebuilt_if_damaged(monkeypatch, caplog):
    monkeypatch.setattr(patterns, "user_cache_path", lambda name: Path("cache"))
    caplog.set_level(logging.INFO, "searchlab")

    def is_built():
        caplog.clear()
        tables.append(bytes(patterns.database(tuple(range(6)), 3).distances))
        return "building" in caplog.text

    tables = []
    assert [is_built(), is_built()] == [True, False]
    (file,) = (path for path in Path("cache/patterns").iterdir() if not path.suffix)
    file.write_bytes(file.read_bytes()[:-1] + b"?")
    assert [is_built(), is_built()] == [True, False]
    assert len(set(tables)) == 1


@pytest.mark.parametrize(
    ("shape", "depth"), [("3x3", 0), ("3x3", 14), ("2x3", 21), ("4x4", 17), ("3x4", 20)]
)
def test_generated_boards_are_at_their_depth(shape, depth):
    def made(seed):
        return searchlab.generate(
            1 + 2 * (0 < depth < 21),
            problem="tiles",
            shape=shape,
            depth=depth,
            goal="last",
            seed=seed,
        )

    assert [searchlab.solve(tiles).cost for tiles in made(1)] == [depth] * len(
        {t.line for t in made(1)}
    )
    assert list(map(str, made(1))) == list(map(str, made(1)))


@pytest.mark.parametrize("shape", ["3x3", "4x4"])
def test_several_depths_give_each_ones_boards_and_a_short_one_gives_all(cli, shape):
    options = {"problem": "tiles", "shape": shape, "seed": 1, "engine": "python"}
    alone = [t for depth in (6, 2, 4) for t in searchlab.generate(5, depth=depth, **options)]
    assert [searchlab.solve(t, engine="python").cost for t in alone] == [6] * 5 + [2] * 4 + [4] * 5
    lines = [t.line for t in searchlab.generate(5, depth=[6, 2, 4], **options)]
    done = cli("generate", "-n", 5, "--depth=6,2,4", *(f"--{k}={v}" for k, v in options.items()))
    assert done.lines == lines == [t.line for t in alone] and len(set(lines)) == 14
    assert done.status == 0 and "depth 2 has only 4 of the 5" in done.errors[0]


def test_boards_that_walks_miss_come_from_the_list(monkeypatch):
    monkeypatch.setattr("searchlab.paths.distinct._MOST_FAILURES", 0)
    made = searchlab.generate(24, problem="tiles", shape="4x4", depth=4, seed=1, engine="python")
    assert len({t.line for t in made}) == len(made) == 24


def test_random_boards_are_solvable_and_spread_evenly():
    made = searchlab.generate(1600, problem="tiles", shape="4x4", seed=1)
    assert {searchlab.solve(tiles, max_steps=1).status for tiles in made} == {"step_limit"}
    assert all(60 < count < 140 for count in Counter(t.initial.index(0) for t in made).values())


@pytest.mark.parametrize(
    ("name", "depths"), [("8puzzle", range(6, 29, 2)), ("15puzzle", range(15, 31, 5))]
)
def test_a_bundled_set_is_graded_as_its_command_makes_it(cli, name, depths):
    _, command, *lines = (ROOT / f"inputs/tiles/{name}.txt").read_text().splitlines()
    assert cli(*command.split()[4:-1], depths[0]).lines == lines[:10]
    assert [int(line.split()[0]) for line in cli("idastar", name).lines] == sorted([*depths] * 10)


def test_an_easy_board_loads_no_heavy_library_and_no_other_family():
    script = (
        "import sys; from searchlab.cli.main import run; run(['astar', '--problem', 'tiles']);"
        "others = 'searchlab.sudoku.family', 'searchlab.csp.catalogue';"
        "print({'numba', 'numpy', 'pandas', *others} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], input=EASY, text=True)
    assert output == "3\tU,L,L\nset()\n"
