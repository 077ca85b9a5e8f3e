"""Makes each search ready for one board on one engine."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from searchlab.core.recursion import room_to_recurse
from searchlab.csp.board import Board
from searchlab.csp.conflict_sets import ConflictSets
from searchlab.csp.frontier import PriorityQueue, Queue
from searchlab.csp.heuristics.cells import first
from searchlab.csp.heuristics.values import ascending
from searchlab.csp.operations import DefaultParts, Parts, WideParts, parts_for
from searchlab.csp.part import Part
from searchlab.csp.search.astar import astar
from searchlab.csp.search.backjumping import backjumping
from searchlab.csp.search.backtracking import depth_first
from searchlab.csp.search.breadth_first import breadth_first
from searchlab.engine.choice import INTERPRETED, Engine


class BoundSearch(NamedTuple):
    function: Callable[..., bool]
    arguments: Callable[[int], tuple[Any, ...]] = lambda size: ()
    """Makes what the function takes after the board, in so many bytes. It is off the clock."""
    parts: Parts | None = None
    solutions_found: Callable[[], int] | None = None
    is_method: bool = False
    """Whether it is a user's own `search`."""


def bound_parts(
    engine: Engine, board: Any, chosen: Sequence[Part]
) -> tuple[Parts, dict[str, type]]:
    """With the types that a search's first two parameters then have."""
    is_default = [part.function for part in chosen] == [first, ascending]
    kind = parts_for(
        WideParts if board.is_wide else DefaultParts if is_default else Parts, board.__class__
    )
    return engine.struct(kind(chosen, board)), {"board": type(board), "parts": kind}


def bind_depth_first(engine: Engine, board: Board, chosen: Sequence[Part]) -> BoundSearch:
    parts, types = bound_parts(engine, board, chosen)
    return BoundSearch(_recursive(engine, depth_first, board, types), lambda size: (parts,), parts)


def bind_backjumping(engine: Engine, board: Board, chosen: Sequence[Part]) -> BoundSearch:
    parts, types = bound_parts(engine, board, chosen)
    search = _recursive(engine, backjumping, board, types)
    return BoundSearch(search, lambda size: (parts, engine.struct(ConflictSets(board))), parts)


def _recursive(
    engine: Engine, search: Callable[..., bool], board: Board, types: dict[str, type]
) -> Callable[..., bool]:
    search = engine.function(search, **types)
    return room_to_recurse(board.cell_count)(search) if engine is INTERPRETED else search


def bind_frontier(
    engine: Engine, board: Board, chosen: Sequence[Part], *weight_of_g: int
) -> BoundSearch:
    """A* if it is given a weight; otherwise breadth-first search."""
    parts, types = bound_parts(engine, board, chosen)
    kind = PriorityQueue if weight_of_g else Queue

    def arguments(size: int) -> tuple[Any, ...]:
        # A new frontier for each run, so that its memory goes back to the system afterwards.
        return parts, engine.struct(kind(board, size)), *weight_of_g

    search: Callable[..., bool] = astar if weight_of_g else breadth_first
    return BoundSearch(engine.function(search, **types), arguments, parts)
