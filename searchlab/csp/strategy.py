"""What every strategy on a board has, and the two sorts that users write."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from searchlab.core.authors import is_built_in
from searchlab.core.budget import Budget
from searchlab.core.deferred import imported
from searchlab.core.errors import UsageError
from searchlab.core.room import set_aside
from searchlab.csp.binding import BoundSearch
from searchlab.csp.heuristics import values
from searchlab.csp.local_board import LocalBoard
from searchlab.csp.part import LearningPart, Part
from searchlab.csp.search.min_conflicts import min_conflicts
from searchlab.engine.choice import COMPILED, INTERPRETED, Engine
from searchlab.running.runner import Runner
from searchlab.running.strategy import BaseStrategy

ALL_NAMES = "searchlab.sudoku.catalogue:CATALOGUE"
"""A strategy is made before its problem is known, and Sudoku's catalogue has every name."""


class Strategy(BaseStrategy):
    """A search on a board. Defining a subclass registers it under `name`, or its own name."""

    def __init_subclass__(cls) -> None:
        if not is_built_in(cls):
            cls.name = vars(cls).get("name") or cls.__name__
            imported(ALL_NAMES).add(cls)

    @abstractmethod
    def search(self, board: Any) -> bool:
        """Fill the board and return True, or return False if there is no solution."""

    def make_runner(self, instance: Any, engine: Engine) -> Runner:
        runner: Runner = imported(instance.runner_maker)(self, instance, engine)
        return runner

    def bound_to(self, board: Any, engine: Engine) -> BoundSearch:
        return (
            self._bind(engine, board)
            if self._is_function()
            else BoundSearch(self.search, is_method=True)
        )

    def usable_engines(self, asked: str) -> tuple[Engine, ...]:
        return (INTERPRETED, COMPILED) if self._is_function() else (INTERPRETED,)

    def users_code(self) -> dict[str, object]:
        return {} if is_built_in(type(self)) else {self.name: self}

    def _is_function(self) -> bool:
        """Whether its search is one that `_bind` gives, and not a user's own method."""
        return is_built_in(type(self).search)

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return BoundSearch(self.search)


class Algorithm(Strategy):
    """A strategy whose search is a plain function that both engines can run."""

    parts: tuple[Part, ...] = ()

    @abstractmethod
    def _bind(self, engine: Engine, board: Any) -> BoundSearch: ...

    def search(self, board: Any) -> bool:
        if isinstance(board, LocalBoard):
            raise UsageError(f"{self.name} needs the board of a Strategy, not of a LocalSearch")
        bound = self._bind(INTERPRETED, board)
        return bound.function(board, *set_aside(bound.arguments, Budget().memory_bytes)[0])

    def users_code(self) -> dict[str, object]:
        own = (part for part in self.parts if not is_built_in(part.function))
        code = {p.name: p if isinstance(p, LearningPart) else p.function for p in own}
        return code | super().users_code()

    def follows_seed(self) -> bool:
        return any(p.function is values.random for p in self.parts) or super().follows_seed()


class LocalSearch(Strategy):
    """A strategy that repairs a full board, by moves on a `LocalBoard`."""

    is_local = True

    @abstractmethod
    def search(self, board: Any) -> bool:
        """Return True once the board is solved, or False to give up."""


class LocalAlgorithm(LocalSearch):
    """A local search that is a plain function, which both engines can run."""

    function: ClassVar[Callable[[Any], bool]]

    def search(self, board: Any) -> bool:
        return type(self).function(board)

    def follows_seed(self) -> bool:
        return True

    def _bind(self, engine: Engine, board: Any) -> BoundSearch:
        return BoundSearch(engine.function(type(self).function, board=type(board)))


class MinConflicts(LocalAlgorithm):
    """Local search: give a random conflicted cell its least conflicting value."""

    name, function = "min-conflicts", min_conflicts
