"""Makes boards: at random, or at an exact distance from the goal."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from time import monotonic
from typing import Any, cast

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.chance import permuted
from searchlab.core.errors import GaveUpError, UsageError
from searchlab.core.result import Status
from searchlab.paths.catalogue import IDAStar
from searchlab.paths.family import Paths
from searchlab.paths.generating.distinct import distinct
from searchlab.paths.options import PathOptions
from searchlab.paths.tiles.board import Board
from searchlab.paths.tiles.problem import Tiles, goal_of
from searchlab.paths.tiles.reader import TilesReader
from searchlab.running.solver import Solver

_MOST_CELLS_LISTED = 9
_DEEPEST_WITHOUT_PATTERNS = 40


def generate_tiles(
    wanted: int, options: PathOptions, depth: int | None, seed: int, timeout: float, engine: str
) -> Iterator[Tiles]:
    """Distinct solvable boards. `timeout` is the patience for each."""
    reader = TilesReader(options)
    options.refuse_all_but("goal", "shape")
    shape = reader.shape or reader.goal_shape or (3, 3)
    goal = goal_of(reader.goal, shape)
    solved, random = Tiles(goal, goal, shape=shape), Random(f"{whole_number('seed', seed, None)}")
    wanted, depth = (
        whole_number("n", wanted),
        None if depth is None else whole_number("depth", depth),
    )
    if len(goal) <= _MOST_CELLS_LISTED or min(shape) == 1:
        boards: Iterator[Board] = iter(permuted(random, _listed(solved, depth, wanted)))
    elif depth is None:
        boards = _at_random(solved, random)
    else:
        is_deep = depth > _DEEPEST_WITHOUT_PATTERNS
        strategy = IDAStar("patterns" if is_deep else "conflicts")
        boards = _walked(
            solved, depth, random, Solver(Paths(options), strategy, Budget(timeout), engine)
        )
    why = "there seem to be no more"
    return distinct(lambda: Tiles(next(boards), goal, shape=shape), wanted, why)


def _listed(solved: Tiles, depth: int | None, wanted: int) -> list[Board]:
    """All the boards at a depth, or at any."""
    levels, seen = [[solved.goal]], {solved.goal}
    while levels[-1] and len(levels) - 1 != depth:
        children = (child for board in levels[-1] for _, child, _ in solved.successors(board))
        levels.append([child for child in dict.fromkeys(children) if child not in seen])
        seen.update(levels[-1])
    shape = f"{solved.rows}x{solved.columns}"
    if depth is not None and not levels[-1]:
        raise UsageError(f"no {shape} board needs {depth} moves: the most is {len(levels) - 2}")
    boards = list(chain.from_iterable(levels)) if depth is None else levels[-1]
    if wanted > len(boards):
        which = "can be solved" if depth is None else f"need {depth} moves"
        raise UsageError(f"only {len(boards):,} boards of {shape} {which}")
    return boards


def _at_random(solved: Tiles, random: Random) -> Iterator[Board]:
    while True:
        board = tuple(permuted(random, solved.goal))
        if not Tiles(board, solved.goal, shape=(solved.rows, solved.columns))._why_hopeless():
            yield board


def _walked(solved: Tiles, depth: int, random: Random, solver: Solver) -> Iterator[Board]:
    """A move changes the distance by 1, so walking as far as is lacking never overshoots."""
    while True:
        board = before = solved.goal
        distance, timeout = 0, solver.budget.timeout
        deadline = monotonic() + timeout
        while distance < depth:
            for _ in range(depth - distance):
                children = [child for _, child, _ in solved.successors(board) if child != before]
                board, before = permuted(random, children)[0], board
            result = solver.search(Tiles(board, solved.goal, shape=(solved.rows, solved.columns)))
            if result.status is not Status.SOLVED or (timeout and monotonic() > deadline):
                raise GaveUpError(
                    f"found no board that needs {depth} moves within {timeout:g} s. "
                    "Such boards are rare or do not exist: lower --depth, or lift --timeout with 0"
                )
            distance = cast(Any, result).length
        yield board
