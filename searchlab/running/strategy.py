"""What the harness asks of a strategy."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

from searchlab.core.preparation import Preparation
from searchlab.engine.choice import INTERPRETED, Engine
from searchlab.engine.sources import draws_on_chance
from searchlab.running.runner import Runner


class BaseStrategy(ABC):
    """Users' subclasses add names of their own, so these avoid the likely ones."""

    name: str = ""
    takes_parts = False
    is_remakable = False
    """Whether it is just its class, called with no arguments."""
    is_local = False
    """Whether it is a local search, whose steps are of another sort."""

    @abstractmethod
    def make_runner(self, instance: Any, engine: Engine) -> Runner: ...

    def usable_engines(self, asked: str) -> tuple[Engine, ...]:
        """Slowest first. Raises UsageError if it cannot do as asked."""
        return (INTERPRETED,)

    def is_optimal_on(self, instance: Any) -> bool:
        """Whether it finds the best solution, provided that its heuristic never overestimates."""
        return False

    def heuristic_on(self, instance: Any) -> str:
        """The name of the one that it takes from the instance, if it names none itself."""
        return ""

    def users_code(self) -> dict[str, object]:
        """The plug-ins that a run of it calls, by name."""
        return {}

    def own_search(self) -> str | None:
        """If a user wrote all of its search: FILE:FUNCTION, or "" if it was not given so."""
        return None

    def may_lose_solutions(self) -> bool:
        return bool(self.users_code())

    def load_code(self) -> None:  # noqa: B027
        """In a worker, before the first run: import whatever may hang."""

    def follows_seed(self) -> bool:
        return any(map(draws_on_chance, self.users_code().values()))

    def why_unsuited(self, instance: Any) -> str | None:
        """If it is known without a run that it cannot take this instance."""
        return None

    def notices_on(self, instance: Any) -> Iterable[str]:
        """What the user should know of its run on this instance."""
        return ()

    def build_tables(self, instance: Any) -> tuple[Preparation, ...]:
        """Make what all workers will share, such as a cached table, before they start."""
        return ()


StrategyLike = str | BaseStrategy | type[BaseStrategy] | Callable[..., object]
