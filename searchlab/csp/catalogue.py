"""The names that work on any board."""

from typing import Any, ClassVar

from searchlab.core.arguments import whole_number
from searchlab.core.counters import NEVER
from searchlab.core.errors import UnknownNameError, UsageError
from searchlab.csp.binding import BoundSearch, bind_depth_first
from searchlab.csp.heuristics import cells, consistency, estimates, learning, singles, values
from searchlab.csp.orders import BFS, DFS, AStar, Backjumping, Greedy, Order
from searchlab.csp.part import ROLES_THAT_ADD_UP, LearningPart, Part, Role
from searchlab.csp.strategy import Algorithm, MinConflicts, Strategy
from searchlab.engine.choice import Engine
from searchlab.running.catalogue import Catalogue, Named, Recipe
from searchlab.running.part import BasePart
from searchlab.running.strategy import BaseStrategy

SUDOKUS_ALONE = {
    **dict.fromkeys(
        ("hidden", "locked", "subsets", "fish", "dlx"), "it needs each unit to hold every value"
    ),
    **dict.fromkeys(("propagate", "prune-fill", "logic"), "it has `hidden`; try mrv+mac"),
    **dict.fromkeys(("fast", "sat"), "it has Sudoku's rules built in"),
    "anneal": "it swaps values within a box; try min-conflicts",
    "rescan": "it takes peers to rule out just their own values; try mrv",
}


def refuse_sudokus_own(name: str) -> None:
    if reason := SUDOKUS_ALONE.get(name):
        raise UsageError(f"{name} is for Sudoku alone: {reason}")


class BoardCatalogue(Catalogue[Strategy, Part]):
    base, default_order, example = Strategy, "dfs", "mrv+lcv+lookahead"
    roles_that_add_up = ROLES_THAT_ADD_UP
    refinements: ClassVar = {"degree": "mrv"}
    aliases: ClassVar = {
        **dict.fromkeys(("a*", "a-star"), "astar"),
        **dict.fromkeys(("simulated-annealing", "annealing", "sa"), "anneal"),
        **dict.fromkeys(("ac-3", "arc-consistency"), "ac3"),
        "look-ahead": "lookahead",
        "forward-checking": "fc",
        "minconflicts": "min-conflicts",
        "dom/wdeg": "wdeg",
    }

    def instead_of(self, part: BasePart, order: type[BaseStrategy]) -> list[Named]:
        if part.function is learning.wdeg:  # Without its weights, it is mrv.
            return [self.built_in["mrv"]]
        is_default = issubclass(order, Order) and part in order.default_parts()
        return [self.built_in["first"]] if is_default and part.function is cells.mrv else []


class Enumeration(Algorithm):
    """Depth-first search, going on past the first solution until it has `limit` of them."""

    def __init__(self, limit: int) -> None:
        self.name, self._limit = "count", min(whole_number("limit", limit), NEVER)

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        # Arc consistency repays its time only where it has bounds to work with.
        names = "mrv", "ascending", *["mac"] * board.has_bounds
        search = bind_depth_first(engine, board, CATALOGUE.built_in_parts(*names))
        parts: Any = search.parts
        parts.wanted = self._limit
        return search._replace(solutions_found=lambda: parts.found)


class ConstraintCatalogue(BoardCatalogue):
    default, hint = "mrv+mac", "see `searchlab list --problem queens`"

    def find(self, typed: str, what: str, among: type = object) -> Named:
        try:
            return super().find(typed, what, among)
        except UnknownNameError:
            usual = typed.strip().lower().replace("_", "-")
            refuse_sudokus_own(self.aliases.get(usual, usual))
            raise

    def counter(self, limit: int) -> Enumeration:
        return Enumeration(limit)


CATALOGUE = ConstraintCatalogue(
    DFS,
    BFS,
    AStar,
    Greedy,
    Backjumping,
    MinConflicts,
    Recipe("backtracking", "dfs", "The textbook's name"),
    Recipe("singles-first", "dfs+presolve", "Fill the naked singles, then backtrack"),
    Part("first", Role.CELL, cells.first),
    Part("mrv", Role.CELL, cells.mrv),
    Part("degree", Role.CELL, cells.degree),
    LearningPart(
        "wdeg",
        Role.CELL,
        learning.wdeg,
        state=learning.weight_count,
        on_dead_end=learning.blame_units,
    ),
    Part("ascending", Role.VALUE, values.ascending),
    Part("descending", Role.VALUE, values.descending),
    Part("random", Role.VALUE, values.random),
    Part("lcv", Role.VALUE, values.lcv),
    Part("lookahead", Role.FILTER, values.lookahead, cost=1),
    Part("fc", Role.INFERENCE, consistency.forward_checking, cost=0),
    Part("naked", Role.INFERENCE, singles.naked, cost=1),
    Part("mac", Role.INFERENCE, consistency.mac, cost=2.5, eliminates=True),
    Part("presolve", Role.SETUP, singles.presolve),
    Part("ac3", Role.SETUP, consistency.ac3, eliminates=True),
    LearningPart("restarts", Role.LISTENER, learning.restarts, state=2),
    Part("blanks", Role.ESTIMATE, estimates.blanks),
    Part("candidates", Role.ESTIMATE, estimates.candidates),
    Part("deepest", Role.TIES, estimates.deepest),
    Part("oldest", Role.TIES, estimates.oldest),
)
