"""What a strategy works out once for a map, off the clock."""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import NamedTuple, TypeVar

from searchlab.core.shared import Shared

Tables = TypeVar("Tables")


class Preparation(NamedTuple):
    name: str
    key: Hashable
    """Equal for the instances that share it."""
    seconds: float
    bytes: int


def prepared(
    shared: Shared, name: str, make: Callable[[], tuple[Tables, int]], variant: Hashable = None
) -> tuple[Tables, Preparation]:
    """`make` gives the tables, and their size in bytes."""

    def timed() -> tuple[Tables, Preparation]:
        started = perf_counter()
        tables, size = make()
        return tables, Preparation(name, (shared.digest, variant), perf_counter() - started, size)

    return shared.remembered((name, variant), timed)
