"""What translated code reads from outside: attributes, globals and the functions that it calls.

Each is read again for every run, so none is stale. The code serves while their *marks* match.
"""

import builtins
import pickle
from array import array
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, NamedTuple

from searchlab.engine.translation.data import DATA, Layout, type_of
from searchlab.engine.translation.values import Opaque, Static, Type

Step = Callable[[Any, Any], Any]
MISSING = object()
_MOST_KEPT, _SHORTEST_KEPT = 16, 256

_kept: dict[bytes, tuple[Type, Layout]] = {}


@dataclass(frozen=True, eq=False)
class Thing(Static):
    """An object of Python's. With no `number` as an input, it never changes."""

    held: Any
    number: int | None = None


def attribute(owner: object, name: str) -> object:
    try:
        return getattr(owner, name, MISSING)
    except Exception as error:  # A property, which the search may never ask for.
        return Opaque(f"a property raises {type(error).__name__}")


def members(enum: Any, _: None) -> object:
    return list(enum)


def variable(function: FunctionType, name: str) -> object:
    """From its closure, its module or the built-ins."""
    if name in (names := function.__code__.co_freevars):
        return (function.__closure__ or ())[names.index(name)].cell_contents
    return function.__globals__.get(name, getattr(builtins, name, MISSING))


def default(function: FunctionType, place: int | str) -> object:
    defaults: Any = function.__defaults__ if isinstance(place, int) else function.__kwdefaults__
    return defaults[place]


def above(owner: object, base: type) -> object:
    return super(base, owner)


class Reading(NamedTuple):
    held: object
    mark: object
    """A type for data, and else what its behaviour depends on."""
    layout: Layout | None


class Constant:
    """Data that never changes, and so is laid out once."""

    def __init__(self, data: object) -> None:
        self.reading = Reading(data, sort := type_of(data), Layout(data, sort))


def reading_of(held: Any) -> Reading:
    if isinstance(held, Constant):
        return held.reading
    if isinstance(held, Opaque):
        return Reading(held, held, Layout(None, held))
    if isinstance(held, DATA):
        return Reading(held, *_laid_out(held))
    if isinstance(held, ModuleType | BuiltinFunctionType | type) or held is MISSING:
        return Reading(held, held, None)
    return Reading(held, held.__code__ if isinstance(held, FunctionType) else type(held), None)


def _laid_out(data: Any) -> tuple[Type, Layout]:
    """Pickling tells that a large table is unchanged far sooner than it can be laid out."""
    key = b""
    if isinstance(data, tuple | list | dict | set | frozenset):
        with suppress(Exception):
            key = pickle.dumps(data)
    if key in _kept:
        return _kept[key]
    found = (sort := type_of(data)), Layout(data, sort)
    if len(key) >= _SHORTEST_KEPT and not found[1].shares_arrays:
        _kept[key] = found
        for oldest in list(_kept)[:-_MOST_KEPT]:
            _kept.pop(oldest, None)
    return found


class Inputs:
    """Number 0 is the subject. Each other is one step from an earlier one."""

    def __init__(self, subject: object) -> None:
        self._steps: dict[tuple[int, Step, Hashable], int] = {}
        self.readings = [reading_of(subject)]
        self._marks, self.offsets = [self.readings[0].mark], [0, 0]

    def number_of(self, parent: int, step: Step, key: Hashable) -> int:
        if (parent, step, key) not in self._steps:
            reading = reading_of(step(self.readings[parent].held, key))
            self._steps[parent, step, key] = len(self.readings)
            self.readings.append(reading)
            self._marks.append(reading.mark)
            self.offsets.append(
                self.offsets[-1] + len(reading.layout.words if reading.layout else ())
            )
        return self._steps[parent, step, key]

    def read_from(self, subject: object) -> "tuple[array[int], list[Reading]] | None":
        """The words of its data, and what keeps them alive; or None if the code does not serve."""
        readings, words = [reading_of(subject)], array("q")
        if readings[0].mark != self._marks[0]:
            return None
        for parent, step, key in self._steps:
            reading = reading_of(step(readings[parent].held, key))
            if reading.mark != self._marks[len(readings)]:
                return None
            readings.append(reading)
            words.extend(reading.layout.words if reading.layout else ())
        return words + array("q", [0]), readings
