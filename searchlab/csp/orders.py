"""The search orders, and the rules by which parts join them."""

from collections.abc import Callable
from typing import Any, ClassVar

from searchlab.core.authors import is_built_in
from searchlab.core.deferred import imported
from searchlab.core.errors import UsageError
from searchlab.csp.binding import BoundSearch, bind_backjumping, bind_depth_first, bind_frontier
from searchlab.csp.heuristics import cells, consistency, learning
from searchlab.csp.part import ROLES_THAT_ADD_UP, Part, Role
from searchlab.csp.strategy import ALL_NAMES, Algorithm
from searchlab.engine.choice import Engine

PartLike = str | Part | Callable[..., Any]

_FOR_BEST_FIRST = (Role.ESTIMATE, Role.TIES)


class Order(Algorithm):
    """Takes parts as names or as decorated functions: `DFS("mrv", my_value_order)`."""

    defaults: ClassVar[tuple[str, ...]] = ("first", "ascending")
    takes_parts = True

    def __init__(self, *parts: PartLike) -> None:
        given = list(dict.fromkeys(imported(ALL_NAMES).parts(parts, "searchlab.cell_order")))
        defaults, typed = self.default_parts(), given
        if any(part.function is cells.degree for part in given):  # It is mrv, with its tie-break.
            given = [part for part in given if part.function is not cells.mrv]
        for part in given:
            if part.function is learning.restarts and not isinstance(self, DFS):
                raise UsageError(f"restarts is for depth-first search, not for {self.name}")
            _check_fit(part, given, defaults)
        overridden = {part.role for part in given if part.role not in ROLES_THAT_ADD_UP}
        kept = [part for part in defaults if part.role not in overridden and part not in given]
        self.parts = (*kept, *given)
        _check_rescan(self.parts)
        if is_built_in(type(self)):
            self.name = "+".join([self.name, *(part.name for part in typed)])

    @classmethod
    def default_parts(cls) -> list[Part]:
        """A plug-in's name does not change what a built-in order is."""
        if is_built_in(next(base for base in cls.__mro__ if "defaults" in vars(base))):
            return list(imported(ALL_NAMES).built_in_parts(*cls.defaults))
        return list(imported(ALL_NAMES).parts(cls.defaults, ""))


def _check_fit(part: Part, given: list[Part], defaults: list[Part]) -> None:
    rivals = [other.name for other in given if other.role is part.role]
    if len(rivals) > 1 and part.role not in ROLES_THAT_ADD_UP:
        raise UsageError(f"{' and '.join(rivals)} are parts of one kind ({part.role}): choose one")
    if part.role in _FOR_BEST_FIRST and all(other.role is not part.role for other in defaults):
        raise UsageError(f"{part.name} is for best-first orders: try astar+{part.name}")


def _check_rescan(parts: tuple[Part, ...]) -> None:
    eliminating = [part.name for part in parts if part.eliminates]
    if eliminating and any(is_built_in(part.function) and part.name == "rescan" for part in parts):
        raise UsageError(
            f"rescan reads only the grid, so it misses what {eliminating[0]} eliminates: use mrv"
        )


class DFS(Order):
    """Depth-first search: backtracking."""

    name = "dfs"

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return bind_depth_first(engine, board, self.parts)


class MRVLCV(DFS):
    """Depth-first search with mrv, lcv and lookahead."""

    defaults = ("mrv", "lcv", "lookahead")

    def __init__(self, *parts: PartLike) -> None:
        super().__init__(*parts)
        if type(self) is MRVLCV:
            self.name = "+".join(part.name for part in self.parts)


class Backjumping(Order):
    """Conflict-directed backjumping: from a dead end, go straight back to a cause."""

    name = "backjumping"

    def __init__(self, *parts: PartLike) -> None:
        super().__init__(*parts)
        for part in self.parts:
            prunes = part.role in (Role.FILTER, Role.INFERENCE)
            if prunes and part.function is not consistency.forward_checking:
                raise UsageError(
                    f"backjumping cannot tell what to blame for what {part.name} prunes: "
                    "of the filters and inferences, it takes only fc"
                )

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return bind_backjumping(engine, board, self.parts)


class BFS(Order):
    """Breadth-first search: level by level."""

    name = "bfs"

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return bind_frontier(engine, board, self.parts)


class AStar(Order):
    """A*: lowest f = g + h first, where g is the cells filled and h is the estimate."""

    name = "astar"
    defaults = ("mrv", "ascending", "blanks", "deepest")

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return bind_frontier(engine, board, self.parts, 1)


class Greedy(Order):
    """Greedy best-first search: lowest estimate first."""

    name = "greedy"
    defaults = ("mrv", "ascending", "candidates", "deepest")

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return bind_frontier(engine, board, self.parts, 0)
