"""Gives Python's numbers, text, containers and arrays a type, and lays them out in memory."""

import struct
from array import array
from collections import defaultdict
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum, IntEnum
from functools import reduce
from typing import Any

import numpy as np

from searchlab.core.authors import is_library
from searchlab.engine.translation.containers import first_slot
from searchlab.engine.translation.emitter import OVERRUN_WORDS
from searchlab.engine.translation.values import (
    FLOAT,
    INT,
    NEVER,
    NONE,
    NUMBERS,
    TEXT,
    Array,
    Float,
    Maybe,
    Opaque,
    Record,
    Span,
    Type,
    Whole,
    float_type,
    join,
)

_ARRAYS = np.ndarray, bytes, bytearray, array
_KEYED: dict[type, str] = {dict: "dict", defaultdict: "defaultdict", set: "set", frozenset: "set"}
DATA = (int, float, str, tuple, list, range, Enum, np.generic, type(None), *_KEYED, *_ARRAYS)
_RECORDS = {Enum: "enum", tuple: "tuple", range: "range"}
_LONGEST_RECORD = 4


def type_of(data: Any, is_inner: bool = False) -> Type:
    """An outer tuple's length is no part of its type, so that all sizes of a problem share code.

    A subclass may behave otherwise, so most are opaque.
    """
    sort = type(data)
    if sort in (int, bool) or isinstance(data, IntEnum):
        return INT if -(1 << 63) <= data < 1 << 63 else Opaque("a number passes 64 bits")
    if sort in (float, str, np.str_) or data is None:
        return NONE if data is None else float_type(data) if sort is float else TEXT
    if isinstance(data, np.generic):
        return _item_type(data.dtype)
    if sort is tuple:
        items = tuple(type_of(item, True) for item in data)
        is_mixed = len({item.kind for item in items}) > 1 and len(items) <= 2 * _LONGEST_RECORD
        is_record = is_mixed or (is_inner and len(items) <= _LONGEST_RECORD)
        return Record(items) if is_record else Span(reduce(join, dict.fromkeys(items), NEVER))
    if sort is list:
        return _list_of(data)
    if sort in _KEYED:
        values = _list_of(data.values()) if isinstance(data, dict) else NONE
        return Record((_list_of(data), values, NUMBERS), _KEYED[sort])
    if sort in _ARRAYS and (cells := _as_array(data)).ndim:
        item = _item_type(cells.dtype)
        item = INT if isinstance(item, Whole) and sort is not np.ndarray else item
        is_signed = cells.dtype.kind == "i"
        return (
            item if isinstance(item, Opaque) else Array(item, cells.itemsize, is_signed, cells.ndim)
        )
    if named := _fields(data):
        kind = next((k for base, k in _RECORDS.items() if isinstance(data, base)), "record")
        return Record(tuple(type_of(item, True) for item in named.values()), kind, tuple(named))
    return Opaque(f"a {sort.__name__} does not compile: hold plain numbers, tuples, lists or dicts")


def _fields(data: Any) -> dict[str, object]:
    """Of a range, a plain enum's member, a named tuple or a dataclass."""
    own = {name for base in type(data).__mro__[:-1] for name in vars(base) if not is_library(base)}
    if isinstance(data, range):
        return {"start": data.start, "stop": data.stop, "step": data.step}
    if isinstance(data, Enum):
        is_plain = not (isinstance(data, int | str) or "__eq__" in own)
        return {"name": data.name, "value": data.value, "": id(data)} if is_plain else {}
    if isinstance(data, tuple):
        is_plain = not own & {"__getitem__", "__iter__", "__eq__", "__len__", "__contains__"}
        return dict(zip(getattr(data, "_fields", ()), data, strict=False)) if is_plain else {}
    return {f.name: getattr(data, f.name) for f in fields(data)} if is_dataclass(data) else {}


def _list_of(items: Any) -> Span:
    return Span(reduce(join, dict.fromkeys(type_of(item, True) for item in items), NEVER), "list")


def _item_type(dtype: Any) -> Type:
    if dtype in (np.int64, np.float64):
        return INT if dtype == np.int64 else FLOAT
    if dtype.kind in "biu" and dtype.itemsize < 8 and dtype.isnative:
        return Whole((0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max))
    return Opaque(f"it reads NumPy's {dtype}: convert that to int64 or float64")


def _as_array(data: Any) -> Any:
    return data if isinstance(data, np.ndarray) else np.asarray(memoryview(data))


class Layout:
    """A value's `words`, and the memory that they point to. An array is shared, not copied."""

    def __init__(self, data: object, sort: Type) -> None:
        self._memory, self._arrays = array("q", [0] * OVERRUN_WORDS), list[object]()
        self._pointers: list[int] = []
        start = self._append([data], sort)
        self._memory.extend([0] * OVERRUN_WORDS)
        for place in self._pointers:
            self._memory[place] = self._memory.buffer_info()[0] + 8 * self._memory[place]
        self.words = self._memory[start : start + len(sort.slots())]
        self.shares_arrays = bool(self._arrays)

    def _append(self, items: Any, sort: Type) -> int:
        start, size = len(self._memory), len(sort.slots())
        if isinstance(sort, Whole):
            self._memory.extend(map(int, items))
            return start
        self._memory.frombytes(bytes(8 * size * len(items)))
        for place, item in enumerate(items):
            self._write(item, sort, start + size * place)
        return start

    def _write(self, data: Any, sort: Type, place: int) -> None:
        memory = self._memory
        match sort:
            case Whole():
                memory[place] = int(data)
            case Maybe(inner) if data is not None:
                memory[place] = 1
                self._write(data, inner, place + 1)
            case Span(item, kind):
                memory[place] = self._append(map(ord, data) if kind == "str" else data, item)
                memory[place + 1] = len(data)
                self._pointers.append(place)
            case Record(items):
                for part, item in zip(_parts(data), items, strict=True):
                    self._write(part, item, place)
                    place += len(item.slots())
            case Array():
                self._arrays.append(cells := np.ascontiguousarray(_as_array(data)))
                memory[place : place + 1 + cells.ndim] = array(
                    "q", [cells.ctypes.data, *cells.shape]
                )
            case Float():
                memory[place] = struct.unpack("q", struct.pack("d", data))[0]


def _parts(data: Any) -> tuple[Any, ...]:
    if type(data) not in _KEYED:
        return data if isinstance(data, tuple) else tuple(_fields(data).values())
    table = [-1] * (2 << len(data).bit_length())
    for place, key in enumerate(data):
        slot = place % len(table)
        with suppress(TypeError):  # Such a key is opaque, so nothing looks it up.
            slot = first_slot(key, len(table))
        while table[slot] >= 0:
            slot = (slot + 1) % len(table)
        table[slot] = place
    return list(data), list(data.values()) if isinstance(data, dict) else None, table
