"""Makes boards: at random, or at an exact distance from the goal."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from itertools import chain
from math import inf
from random import Random
from time import monotonic
from typing import cast

from searchlab.core.arguments import whole_number
from searchlab.core.budget import Budget
from searchlab.core.chance import permuted
from searchlab.core.errors import GaveUpError, UsageError
from searchlab.core.result import Status
from searchlab.kinds.generating import Request
from searchlab.paths.catalogue import CATALOGUE
from searchlab.paths.distinct import distinct
from searchlab.paths.family import Paths
from searchlab.paths.orders import IDAStar
from searchlab.paths.result import Result
from searchlab.paths.tiles.board import Board
from searchlab.paths.tiles.options import GeneratorOptions, TilesOptions
from searchlab.paths.tiles.problem import Tiles, goal_of
from searchlab.paths.tiles.reader import TilesReader
from searchlab.running.solver import Setup

_MOST_CELLS_LISTED = 9
_WIDEST_LEVEL = 500_000
_DEEPEST_WITHOUT_PATTERNS = 40
_DEEPEST = {(2, 5): 55, (2, 6): 80, (2, 7): 108, (2, 8): 140, (3, 4): 53, (3, 5): 84, (4, 4): 80}
"""From complete searches (OEIS A151944), whose goal has the blank in a corner."""


def generate_tiles(options: GeneratorOptions, request: Request) -> Iterator[Tiles]:
    """Distinct solvable boards. Each depth starts from the seed, whatever others are named."""
    reader = TilesReader(TilesOptions(options.goal, shape=options.shape))
    shape = reader.shape or reader.goal_shape or (3, 3)
    goal, wanted = goal_of(reader.goal, shape), request.count
    solved, size = Tiles(goal, goal, shape=shape), f"{shape[0]}x{shape[1]}"
    is_small = len(goal) <= _MOST_CELLS_LISTED or min(shape) == 1
    depths = [] if options.depth is None else _depths_in(options.depth)
    # A walk finds enough boards in a level that is far wider than what is wanted.
    widest = inf if is_small else min(10 * wanted, _WIDEST_LEVEL)
    levels = _levels(solved, max(depths, default=inf if is_small else 0), widest)
    if (deepest := max(depths, default=0)) > (most := _most_moves(solved, levels)):
        bound = f"the most is {most}" if is_small else f"none needs more than {most}"
        raise UsageError(f"no {size} board needs {deepest} moves: {bound}")
    if is_small and not depths and wanted > (count := sum(map(len, levels))):
        raise UsageError(f"only {count:,} boards of {size} can be solved")

    def made(depth: int | None) -> Iterator[Tiles]:
        random, known = Random(f"{request.seed}"), []
        if depth is None and is_small:
            known = list(chain.from_iterable(levels))
        elif depth is not None and depth < len(levels):
            known = levels[depth]
        if is_short := 0 < len(known) < wanted:
            notice = "depth %d has only %s of the %s boards asked for on %s: all are given"
            logging.getLogger("searchlab").warning(
                notice, depth, f"{len(known):,}", f"{wanted:,}", size
            )
        given = set[Board]()
        if not (is_small or is_short):
            boards = (
                _at_random(solved, random)
                if depth is None
                else _walked(solved, depth, random, request)
            )
            why = "there seem to be no more"
            # Walks may miss a level's last few boards, which the list then supplies.
            with suppress(GaveUpError) if known else nullcontext():
                for tiles in distinct(lambda: Tiles(next(boards), goal, shape=shape), wanted, why):
                    given.add(tiles.initial)
                    yield tiles
        rest = [board for board in permuted(random, known) if board not in given]
        yield from (Tiles(board, goal, shape=shape) for board in rest[: wanted - len(given)])

    return chain.from_iterable(map(made, depths)) if depths else made(None)


def _depths_in(given: object) -> list[int]:
    if isinstance(given, str):
        given = [int(d) if re.fullmatch(r"\s*\d{1,18}\s*", d) else d for d in given.split(",")]
    depths = list(given) if isinstance(given, Iterable) else [given]
    return list(dict.fromkeys(whole_number("depth", depth) for depth in depths or [given]))


def _levels(solved: Tiles, deepest: float, widest: float) -> list[list[Board]]:
    """All the boards at each depth, until a level is empty, or too deep or wide to go on."""
    levels, seen = [[solved.goal]], {solved.goal}
    while 0 < len(levels[-1]) <= widest and len(levels) <= deepest:
        children = (child for board in levels[-1] for _, child, _ in solved.successors(board))
        levels.append([child for child in dict.fromkeys(children) if child not in seen])
        seen.update(levels[-1])
    return levels


def _most_moves(solved: Tiles, levels: list[list[Board]]) -> float:
    """No board needs more."""
    if not levels[-1]:
        return len(levels) - 2
    rows, columns = solved.rows, solved.columns
    row, column = divmod(solved.goal.index(0), columns)
    to_corner = min(row, rows - 1 - row) + min(column, columns - 1 - column)
    return _DEEPEST.get((min(rows, columns), max(rows, columns)), inf) + to_corner


def _at_random(solved: Tiles, random: Random) -> Iterator[Board]:
    while True:
        board = tuple(permuted(random, solved.goal))
        if not Tiles(board, solved.goal, shape=(solved.rows, solved.columns)).why_unsolvable():
            yield board


def _walked(solved: Tiles, depth: int, random: Random, request: Request) -> Iterator[Board]:
    """A move changes the distance by 1, so walking as far as is lacking never overshoots."""
    heuristic = "patterns" if depth > _DEEPEST_WITHOUT_PATTERNS else "conflicts"
    strategy = IDAStar(*CATALOGUE.built_in_parts(heuristic))
    solver = Setup(Paths(), [strategy], Budget(request.timeout), request.engine).solver()
    solver.search(solved)  # Builds any database before the clock starts.
    while True:
        board = before = solved.goal
        distance, timeout = 0, solver.setup.budget.timeout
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
            distance = cast(Result, result).length or 0
        yield board
