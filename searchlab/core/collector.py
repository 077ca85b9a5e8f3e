"""Pauses the cyclic garbage collector, which would pass over every state that a search keeps."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from searchlab.core.budget import MIB
from searchlab.core.machine import is_address_space_limited

_LEAST_BUDGET = 256 * MIB  # With less, garbage could fill it between two looks at the memory.
_SHARE_FOR_GARBAGE = 1 / 4

_is_paused = False


@contextmanager
def collector_paused(budget: int) -> Iterator[None]:
    """Until the block ends, or `note_memory` hears that a share of those bytes is taken."""
    global _is_paused
    if budget < _LEAST_BUDGET or is_address_space_limited() or not gc.isenabled():
        yield
        return
    try:
        _is_paused = True
        gc.disable()
        yield
    finally:
        _is_paused = False
        gc.enable()


def note_memory(taken: int, budget: int) -> None:
    """A user's code may make cycles, which must not use up the budget."""
    if _is_paused and taken > _SHARE_FOR_GARBAGE * budget:
        gc.enable()
