"""A translated function with its inputs, which compiled code and Python can both call."""

import ctypes
from collections.abc import Callable
from threading import local
from typing import Any

from searchlab.core.errors import CannotCompileError
from searchlab.core.layout import (
    WORD_BYTES,
    FloatBuffer,
    IntBuffer,
    Rows,
    Struct,
    reserve,
    row_buffer,
)
from searchlab.engine.native import Address
from searchlab.engine.translation.emitter import OVERRUN_WORDS, SCRATCH_WORDS
from searchlab.engine.translation.packing import WORDS
from searchlab.engine.translation.program import MOST_ROWS, Subject, program_for

Code = tuple[int, int, int, int, int]
"""A packed state."""
Codes: Any = row_buffer(WORDS)

_SHAPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, *[ctypes.c_int64] * (WORDS + 6))
_thread = local()


class Fault(Exception):
    """Translated code has met what only the interpreter can do."""


class _Native(Address):
    def __call__(self, state: Code, first: int, *buffers: Any) -> int:
        views = (getattr(buffer, "words", buffer) for buffer in buffers)
        places = (ctypes.addressof(ctypes.c_char.from_buffer(view)) for view in views)
        result = ctypes.c_int64()
        _SHAPE(self)(ctypes.byref(result), 0, *state, first, *places)
        return result.value


class Routine(Struct):
    """Those of one thread share their rows, so each call says which are free."""

    states: Codes
    numbers: FloatBuffer
    _code: Callable[[Code, int, IntBuffer, IntBuffer, Codes, FloatBuffer], int]
    _data: IntBuffer
    _scratch: IntBuffer
    _fault: IntBuffer

    def __init__(self, subject: Subject, is_tuple: bool) -> None:
        self._program, words, self._kept = program_for(subject, is_tuple)
        self._code, self._data = _Native(self._program.address), memoryview(words)
        self._fault = memoryview(bytearray(WORD_BYTES)).cast("q")
        if not hasattr(_thread, "memory"):
            scratch = reserve(WORD_BYTES * (SCRATCH_WORDS + 2 * OVERRUN_WORDS)).cast("q")
            numbers = reserve(WORD_BYTES * (MOST_ROWS + 1)).cast("d")
            _thread.memory = scratch[OVERRUN_WORDS:], Rows(MOST_ROWS, WORDS), numbers
        self._scratch, self.states, self.numbers = _thread.memory

    def run(self, state: Code, first: int) -> int:
        """Fills rows from that one, and gives the next free one."""
        end = self._code(state, first, self._data, self._scratch, self.states, self.numbers)
        if end < 0:
            self._fault[0] = end
            raise Fault
        return end

    def value(self, state: Code) -> float:
        self.run(state, MOST_ROWS)
        return self.numbers[MOST_ROWS]

    def forget_fault(self) -> None:
        self._fault[0] = 0

    def report_fault(self) -> None:
        if mark := self._fault[0]:
            raise CannotCompileError(self._program.faults[-1 - mark])
