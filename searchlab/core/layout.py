"""What a class needs so that both engines can run it.

A `Struct` is an ordinary class whose fields are all annotated, with these types:

    int, float, bool
    tuple[int, int]             any fixed number of integers
    Annotated[list[T], n]       a list of at most n numbers or functions
    Table                       read-only rows of integers, all of one length
    IntBuffer, FloatBuffer      memory from `reserve`, as int64 or float64
    LaneBuffer, ByteBuffer      the same, as int32 or bytes
    row_buffer(n)               the same, as `Rows` of n words
    Callable[[...], T]          a function that is compiled too
    Hook                        a function that stays interpreted
    another Struct
"""

import mmap
import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeAlias, TypeVar

Table: TypeAlias = tuple[tuple[int, ...], ...]
if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

    IntBuffer: TypeAlias = memoryview[int]
    FloatBuffer: TypeAlias = memoryview[float]
    LaneBuffer: TypeAlias = memoryview[int]
    ByteBuffer: TypeAlias = memoryview[int]
else:
    IntBuffer, FloatBuffer, LaneBuffer, ByteBuffer = (Annotated[memoryview, c] for c in "qdiB")
Hook: TypeAlias = Annotated[Callable[[], None], "interpreted"]

WORD_BYTES = 8


class Struct:
    """Marks a class whose methods run on both engines."""


class Rows:
    """A buffer whose items are tuples of `width` words."""

    def __init__(self, count: int, width: int, is_scattered: bool = False) -> None:
        self.words = reserve(WORD_BYTES * width * count, is_scattered).cast("q")
        self.words[0] = 0  # Keeps the first page fault off the clock.
        self._row = struct.Struct(f"{width}q")

    def __getitem__(self, index: int) -> Any:
        return self._row.unpack_from(self.words, index * self._row.size)

    def __setitem__(self, index: int, row: Any) -> None:
        self._row.pack_into(self.words, index * self._row.size, *row)


def row_buffer(width: int) -> Any:
    return Annotated[Rows, width]


AnyStruct = TypeVar("AnyStruct", bound=Struct)
AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])


def fail(message: str, *numbers: int) -> NoReturn:
    """Raise a ValueError. The message is a literal, with a `%d` for each number."""
    raise ValueError(message % numbers)


def can_prefetch() -> bool:
    """True in compiled code."""
    return False


def prefetch(buffer: IntBuffer, index: int) -> None:
    """In compiled code, starts to fetch a word that will be read soon."""


def as_array(buffer: FloatBuffer, start: int, end: int) -> "NDArray[float64]":
    """A NumPy view of part of a buffer."""
    import numpy as np

    return np.asarray(buffer[start:end])


def sortable(number: float) -> float:
    """In compiled code, other bits: they sort as an integer, and are good only for `precedes`."""
    return number


def precedes(first: tuple[float, ...], second: tuple[float, ...]) -> bool:
    """For numbers that are `sortable`, or never negative. Compiled, it has no branch to guess."""
    return first < second


def part_of(buffer: IntBuffer, start: int, end: int) -> Sequence[int]:
    """In compiled code, a view and not a copy."""
    return tuple(buffer[start:end])


def frozen(items: list[int]) -> Sequence[int]:
    """In compiled code, the list itself."""
    return tuple(items)


def zeroed(count: int, code: Any = "q") -> Any:
    """A buffer of words. A small one is in memory at once, to keep page faults off the clock."""
    size = WORD_BYTES * max(count, 1)
    return (reserve(size) if size > 1 << 20 else memoryview(bytearray(size))).cast(code)


def reserve(size: int, is_scattered: bool = False) -> memoryview:
    """Raises MemoryError if the system refuses. Only pages that get used take memory.

    Buffers are made outside the search because compiled code leaks its arrays when it raises.
    One that is read in scattered places asks for huge pages, which the processor finds sooner.
    """
    try:
        pages = mmap.mmap(-1, max(size - size % WORD_BYTES, mmap.PAGESIZE), access=mmap.ACCESS_COPY)
    except (OSError, OverflowError):
        raise MemoryError from None
    if is_scattered:
        with suppress(AttributeError, OSError):  # Only Linux has them.
            pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages)
