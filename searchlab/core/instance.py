"""One problem to solve, as the harness sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from typing import ClassVar, Self


class Instance(ABC):
    __slots__ = ()

    may_restart: ClassVar[bool] = False
    """Whether a run with users' code may be begun again on the compiled engine."""

    @abstractmethod
    def text(self) -> str:
        """For a row of runs."""

    def details(self) -> tuple[object, ...]:
        """A value for each of its schema's `details`."""
        return ()

    def identity(self) -> str:
        """Changes whenever a stored run of it would no longer hold."""
        return self.text()

    def why_invalid(self) -> str | None:
        return None

    def shuffled(self, seed: int, number: int) -> Self:
        """An equivalent instance. `number` is 1 or more."""
        return self

    def build_tables(self, calling: Callable[[], AbstractContextManager[None]]) -> None:  # noqa: B027
        """Before its first run in a worker. It calls users' code only within `calling()`."""

    def runner_key(self) -> Hashable:
        """Equal for the instances that can share compiled code and tables."""
        return None
