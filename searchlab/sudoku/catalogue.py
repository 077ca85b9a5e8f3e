"""Sudoku's strategies, the rules by which parts join them, and the table of their names."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from searchlab.core.arguments import whole_number
from searchlab.core.authors import is_built_in
from searchlab.core.budget import Budget
from searchlab.core.counters import NEVER
from searchlab.core.errors import UsageError
from searchlab.engine.choice import INTERPRETED, Engine
from searchlab.running.catalogue import BaseStrategy, Catalogue, Recipe
from searchlab.sudoku.binding import BoundSearch, bind_depth_first, bind_frontier, bind_links
from searchlab.sudoku.board import Board
from searchlab.sudoku.geometry import MAX_SIZE, Geometry, geometry_of_box
from searchlab.sudoku.heuristics import (
    cells,
    consistency,
    estimates,
    learning,
    singles,
    techniques,
    values,
)
from searchlab.sudoku.local_board import LocalBoard
from searchlab.sudoku.part import KINDS_THAT_ADD_UP, Kind, LearningPart, Part
from searchlab.sudoku.search.annealing import anneal
from searchlab.sudoku.search.min_conflicts import min_conflicts

PartLike = str | Callable[..., Any]

_FOR_BEST_FIRST = (Kind.ESTIMATE, Kind.TIES)


class Strategy(BaseStrategy, ABC):
    """A way to solve a puzzle. Defining a subclass registers it under `name`, or its own name."""

    def __init_subclass__(cls) -> None:
        if not is_built_in(cls):
            cls.name = vars(cls).get("name") or cls.__name__
            CATALOGUE.add(cls)

    @abstractmethod
    def search(self, board: Board) -> bool:
        """Fill the board and return True, or return False if there is no solution."""


class Algorithm(Strategy):
    """A strategy whose search is a plain function that both engines can run."""

    parts: tuple[Part, ...] = ()

    @abstractmethod
    def _bind(self, engine: Engine, geometry: Geometry) -> BoundSearch: ...

    def search(self, board: Board) -> bool:
        if isinstance(board, LocalBoard):
            raise UsageError(f"{self.name} needs the board of a Strategy, not of a LocalSearch")
        bound = self._bind(INTERPRETED, geometry_of_box(board.box_height, board.box_width))
        return bound.function(board, *bound.arguments(Budget()))


def as_algorithm(strategy: Strategy) -> Algorithm | None:
    """The strategy, unless its search is a user's own method."""
    if isinstance(strategy, Algorithm) and type(strategy).search is Algorithm.search:
        return strategy
    return None


class Order(Algorithm):
    """Takes parts as names or as decorated functions: `DFS("mrv", my_value_order)`."""

    defaults: ClassVar[tuple[str, ...]] = ("first", "ascending")
    _takes_parts = True

    def __init__(self, *parts: PartLike) -> None:
        given = list(dict.fromkeys(CATALOGUE.parts(parts, "searchlab.cell_order")))
        defaults, typed = list(CATALOGUE.parts(self.defaults, "")), given
        if any(part.function is cells.degree for part in given):  # It is mrv, with its tie-break.
            given = [part for part in given if part.function is not cells.mrv]
        for part in given:
            if part.function is learning.restarts and not isinstance(self, DFS):
                raise UsageError(f"restarts is for depth-first search, not for {self.name}")
            _check_fit(part, given, defaults)
        overridden = {part.kind for part in given if part.kind not in KINDS_THAT_ADD_UP}
        kept = [part for part in defaults if part.kind not in overridden and part not in given]
        self.parts = (*kept, *given)
        _check_rescan(self.parts)
        if is_built_in(type(self)):
            self.name = "+".join([self.name, *(part.name for part in typed)])


def _check_fit(part: Part, given: list[Part], defaults: list[Part]) -> None:
    rivals = [other.name for other in given if other.kind is part.kind]
    if len(rivals) > 1 and part.kind not in KINDS_THAT_ADD_UP:
        raise UsageError(f"{' and '.join(rivals)} are parts of one kind ({part.kind}): choose one")
    if part.kind in _FOR_BEST_FIRST and all(other.kind is not part.kind for other in defaults):
        raise UsageError(f"{part.name} is for best-first orders: try astar+{part.name}")


def _check_rescan(parts: tuple[Part, ...]) -> None:
    eliminating = [part.name for part in parts if part.eliminates]
    if eliminating and any(part.function is cells.rescan for part in parts):
        raise UsageError(
            f"rescan reads only the grid, so it misses what {eliminating[0]} eliminates: use mrv"
        )


class DFS(Order):
    """Depth-first search: backtracking."""

    name = "dfs"

    def _bind(self, engine: Engine, geometry: Geometry) -> BoundSearch:
        return bind_depth_first(engine, geometry, self.parts)


class MRVLCV(DFS):
    """Depth-first search with mrv, lcv and lookahead."""

    defaults = ("mrv", "lcv", "lookahead")

    def __init__(self, *parts: PartLike) -> None:
        super().__init__(*parts)
        if type(self) is MRVLCV:
            self.name = "+".join(part.name for part in self.parts)


class BFS(Order):
    """Breadth-first search: level by level."""

    name = "bfs"

    def _bind(self, engine: Engine, geometry: Geometry) -> BoundSearch:
        return bind_frontier(engine, geometry, self.parts)


class AStar(Order):
    """A*: lowest f = g + h first, where g is the cells filled and h is the estimate."""

    name = "astar"
    defaults = ("mrv", "ascending", "blanks", "deepest")

    def _bind(self, engine: Engine, geometry: Geometry) -> BoundSearch:
        return bind_frontier(engine, geometry, self.parts, 1)


class Greedy(Order):
    """Greedy best-first search: lowest estimate first."""

    name = "greedy"
    defaults = ("mrv", "ascending", "candidates", "deepest")

    def _bind(self, engine: Engine, geometry: Geometry) -> BoundSearch:
        return bind_frontier(engine, geometry, self.parts, 0)


class DLX(Algorithm):
    """Knuth's Algorithm X with dancing links."""

    name = "dlx"

    def _bind(self, engine: Engine, geometry: Geometry) -> BoundSearch:
        return bind_links(engine, geometry, None)


class SolutionCounter(Algorithm):
    """Dancing links, going on past the first solution until it has `limit` of them."""

    def __init__(self, limit: int) -> None:
        self.name, self._limit = "count", min(whole_number("limit", limit), NEVER)

    def _bind(self, engine: Engine, geometry: Geometry) -> BoundSearch:
        return bind_links(engine, geometry, self._limit)


class Fast(Strategy):
    """Bit-parallel search with vector instructions: 9x9 only, compiled only, no step counts."""

    name = "fast"

    def search(self, board: Board) -> bool:
        raise UsageError("fast has no board, so it cannot be traced or built on: use propagate")


class Sat(Strategy):
    """Clause learning, by MiniSat: needs PySAT; no step counts."""

    name = "sat"

    def search(self, board: Board) -> bool:
        raise UsageError("sat has no board, so it cannot be traced or built on: use dlx")


class LocalSearch(Strategy):
    """A strategy that repairs a full grid, by moves on a `LocalBoard`."""

    @abstractmethod
    def search(self, board: LocalBoard) -> bool:  # type: ignore[override]
        """Return True once the board is solved, or False to give up."""


class LocalAlgorithm(LocalSearch):
    """A local search that is a plain function, which both engines can run."""

    function: ClassVar[Callable[[LocalBoard], bool]]

    def search(self, board: LocalBoard) -> bool:  # type: ignore[override]
        return type(self).function(board)


class MinConflicts(LocalAlgorithm):
    """Local search: give a random conflicted cell its least conflicting value."""

    name, function = "min-conflicts", min_conflicts


class Anneal(LocalAlgorithm):
    """Local search: simulated annealing, by swaps within a box."""

    name, function = "anneal", anneal


class SudokuCatalogue(Catalogue):
    base, default_order, example = Strategy, "dfs", "mrv+lcv+lookahead"
    hint = "see `searchlab list`; path search needs --problem"
    kinds_that_add_up = KINDS_THAT_ADD_UP
    reserved = (
        *("bfs", "astar", "greedy", "dfs", "dlx", "fast", "singles-first", "prune-fill"),
        *("propagate", "logic", "first", "mrv", "degree", "rescan", "blanks", "candidates"),
        *("deepest", "oldest", "naked", "hidden", "presolve", "locked", "subsets", "fish"),
        *("ascending", "descending", "random", "lcv", "lookahead"),
    )

    refinements: ClassVar = {"degree": "mrv"}

    def instead_of(self, part: str, order: str) -> list[str]:
        if part == "wdeg" and part not in self.plugins:  # Without its weights, it is mrv.
            return ["mrv"]
        return ["first"] if part == "mrv" and part in self.names[order].defaults else []


CATALOGUE = SudokuCatalogue(
    DFS,
    BFS,
    AStar,
    Greedy,
    DLX,
    Fast,
    Sat,
    MinConflicts,
    Anneal,
    Recipe("backtracking", "dfs", "The textbook's name"),
    Recipe("singles-first", "dfs+presolve", "Fill the naked singles, then backtrack"),
    Recipe("prune-fill", "greedy+mrv+naked+hidden", "Taro Kuriyama's method, after Richard Bird"),
    Recipe("propagate", "mrv+naked+hidden", "Peter Norvig's method"),
    Recipe("logic", "mrv+naked+hidden+locked+subsets+fish", "Guess only when all techniques stall"),
    Part("first", Kind.CELL, cells.first),
    Part("mrv", Kind.CELL, cells.mrv),
    Part("degree", Kind.CELL, cells.degree),
    Part("rescan", Kind.CELL, cells.rescan),
    LearningPart(
        "wdeg", Kind.CELL, learning.wdeg, state=3 * MAX_SIZE, on_dead_end=learning.blame_units
    ),
    Part("ascending", Kind.VALUE, values.ascending),
    Part("descending", Kind.VALUE, values.descending),
    Part("random", Kind.VALUE, values.random),
    Part("lcv", Kind.VALUE, values.lcv),
    Part("lookahead", Kind.FILTER, values.lookahead, cost=1),
    Part("fc", Kind.INFERENCE, consistency.forward_checking, cost=0),
    Part("naked", Kind.INFERENCE, singles.naked, cost=1),
    Part("hidden", Kind.INFERENCE, singles.hidden, cost=2),
    Part("mac", Kind.INFERENCE, consistency.mac, cost=2.5, eliminates=True),
    Part("locked", Kind.INFERENCE, techniques.locked, cost=3, eliminates=True),
    Part("subsets", Kind.INFERENCE, techniques.subsets, cost=4, eliminates=True),
    Part("fish", Kind.INFERENCE, techniques.fish, cost=5, eliminates=True),
    Part("presolve", Kind.SETUP, singles.presolve),
    Part("ac3", Kind.SETUP, consistency.ac3, eliminates=True),
    LearningPart("restarts", Kind.LISTENER, learning.restarts, state=2),
    Part("blanks", Kind.ESTIMATE, estimates.blanks),
    Part("candidates", Kind.ESTIMATE, estimates.candidates),
    Part("deepest", Kind.TIES, estimates.deepest),
    Part("oldest", Kind.TIES, estimates.oldest),
)
