"""What a class needs so that both engines can run it.

A `Struct` is an ordinary class whose fields are all annotated, with these types:

    int, float, bool
    Annotated[list[T], n]       a list of at most n numbers or functions
    Table                       read-only rows of integers, all of one length
    Words, Reals, Lanes, Octets a buffer of int64, float64, int32 or bytes, from `reserve`
    Callable[[...], T]          a function that is compiled too
    Hook                        a function that stays interpreted
    another Struct
"""

import mmap
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, NoReturn, TypeAlias

Table: TypeAlias = tuple[tuple[int, ...], ...]
if TYPE_CHECKING:
    Words: TypeAlias = memoryview[int]
    Reals: TypeAlias = memoryview[float]
    Lanes: TypeAlias = memoryview[int]
    Octets: TypeAlias = memoryview[int]
else:
    Words, Reals, Lanes, Octets = (Annotated[memoryview, code] for code in "qdiB")
Hook: TypeAlias = Annotated[Callable[[], None], "interpreted"]

WORD_BYTES = 8


class Struct:
    """Marks a class whose methods run on both engines."""


def fail(message: str, *numbers: int) -> NoReturn:
    """Raise a ValueError. The message is a literal, with a `%d` for each number."""
    raise ValueError(message % numbers)


def reserve(size: int) -> memoryview:
    """Up to `size` bytes, fewer if the system refuses. Only pages that get used take memory.

    Buffers are made outside the search because compiled code leaks its arrays when it raises.
    """
    size = max(min(size, _machine_share()), mmap.PAGESIZE)
    while True:
        try:
            return memoryview(_private_pages(size - size % WORD_BYTES))
        except (OSError, OverflowError):
            if size <= mmap.PAGESIZE:
                raise MemoryError from None
            size //= 2


def _machine_share() -> int:
    """Most of the machine's memory: past that, the system would kill the process."""
    if not hasattr(os, "sysconf"):
        return sys.maxsize
    return os.sysconf("SC_PHYS_PAGES") * mmap.PAGESIZE * 3 // 4


def _private_pages(size: int) -> mmap.mmap:
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
