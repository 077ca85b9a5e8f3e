"""All that the harness asks of a family of problems."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol

from searchlab.core.budget import Budget
from searchlab.core.entry import BaseEntry, Instance
from searchlab.core.metrics import Schema
from searchlab.core.result import BaseResult, OnProgress, Status
from searchlab.engine.choice import Engine
from searchlab.engine.sources import draws_on_chance
from searchlab.running.catalogue import Catalogue
from searchlab.running.program import BaseProgram
from searchlab.running.supervisor import Supervisor

if TYPE_CHECKING:
    from searchlab.playback.replay import BaseReplay
    from searchlab.playback.tracer import Tracer

NO_SOLUTION = "the search proved that there is no solution"


class Runner(Protocol):
    """One strategy on one engine, for any instance of one layout. It checks its answers."""

    @property
    def supervisor(self) -> Supervisor[Any]: ...

    def run(
        self, instance: Any, /, budget: Budget, seed: int, on_progress: OnProgress
    ) -> BaseResult: ...


class Family(ABC, Generic[Instance]):
    """It travels to workers, so it holds no more than the user's options."""

    schema: ClassVar[Schema]
    catalogue: ClassVar[Catalogue]
    result: ClassVar[type[BaseResult]]
    default_strategies: ClassVar[tuple[str, ...]]

    @abstractmethod
    def read(self, source: str) -> Iterator[BaseEntry[Instance]]:
        """Checks at once that the source is there, then streams it."""

    @abstractmethod
    def flaw(self, instance: Instance) -> str | None:
        """Why it is invalid, if it is."""

    @abstractmethod
    def describe(self, instance: Instance) -> tuple[Any, ...]:
        """Its text, then the schema's details."""

    @abstractmethod
    def identity(self, instance: Instance) -> str:
        """Changes whenever a stored run of it would no longer hold."""

    @abstractmethod
    def shuffled(self, instance: Instance, seed: int, number: int) -> Instance:
        """An equivalent instance. `number` is 1 or more."""

    @abstractmethod
    def users_code(self, strategy: Any) -> dict[str, object]:
        """The plug-ins that a run of it calls, by name."""

    @abstractmethod
    def engines(self, strategy: Any, asked: str) -> tuple[Engine, ...]:
        """Those that can run it, slowest first."""

    @abstractmethod
    def layout(self, instance: Instance) -> Hashable:
        """Equal for the instances that one runner can take."""

    @abstractmethod
    def runner(self, strategy: Any, instance: Instance, engine: Engine) -> Runner: ...

    def get_ready(self, strategy: Any, instance: Instance) -> None:
        """Make what all workers will share, such as a cached table, before they start."""

    def is_random(self, strategy: Any) -> bool:
        """Whether its runs may depend on the seed. A program is not given one."""
        if isinstance(strategy, BaseProgram):
            return False
        return any(map(draws_on_chance, self.users_code(strategy).values()))

    def is_optimal(self, strategy: Any) -> bool:
        """Whether it finds the best solution, provided that its heuristic never overestimates."""
        return False

    def is_local(self, strategy: Any) -> bool:
        """Whether it is a local search, whose steps are of another kind."""
        return False

    def second_opinion(self, instance: Instance) -> Status | None:
        """How a quick built-in search ends, to check users' code that finds no solution."""
        return None

    @abstractmethod
    def shown(self, result: Any, layout: str) -> str:
        """A solved run as the command line prints it, as a `line` or a `grid`."""

    @abstractmethod
    def tracer(self, strategy: Any, budget: Budget, seed: int, max_events: int) -> "Tracer": ...

    @abstractmethod
    def replay(
        self,
        entry: BaseEntry[Instance],
        strategies: Sequence[Any],
        budget: Budget,
        seed: int,
        max_events: int | None,
    ) -> "BaseReplay":
        """The entry's instance is valid. With no `max_events`, the page stays small."""
