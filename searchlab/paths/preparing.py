"""What a strategy works out once for a map, off the clock."""

from collections.abc import Callable, Hashable
from time import perf_counter
from typing import TypeVar

from searchlab.core.preparation import Preparation
from searchlab.core.shared import Shared

Tables = TypeVar("Tables")


def prepared(
    shared: Shared, name: str, make: Callable[[], tuple[Tables, int]], variant: Hashable = None
) -> tuple[Tables, Preparation]:
    """`make` gives the tables, and their size in bytes."""

    def timed() -> tuple[Tables, Preparation]:
        key = f"{shared.digest} {sorted(variant) if isinstance(variant, frozenset) else variant}"
        started = perf_counter()
        tables, size = make()
        return tables, Preparation(name, key, perf_counter() - started, size)

    return shared.remembered((name, variant), timed)
