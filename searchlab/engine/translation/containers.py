"""The methods of tuples, lists, strings, dicts, sets and ranges, for translated code.

They are translated in turn, as part of whatever calls them. `isinstance` is settled then.
"""

from collections.abc import Iterator
from enum import Enum
from typing import Any

from searchlab.engine.translation.primitives import (
    STRIDE,
    as_whole,
    at,
    fault,
    frozen,
    joined,
    length,
    listed,
    made,
    misses,
    parts_of,
    picked,
    put,
    refuse,
    resize,
    unknown,
    window,
)


def _place(index: Any, count: int) -> Any:
    place = as_whole(index)
    if place < 0:
        place += count
    if not 0 <= place < count:
        raise IndexError
    return place


def _clamped(index: Any, count: int, low: int, high: int) -> Any:
    place = as_whole(index)
    return max(place + count, low) if place < 0 else min(place, high)


def _like(model: Any, span: Any) -> Any:
    return listed(span) if isinstance(model, list) else span


def _found(items: Any, wanted: Any, place: int, end: int) -> int:
    """Or -1. Numbers are compared many at a time, since each branch would be a guess."""
    while place < end:
        if (skipped := misses(items, place, wanted)) is None:
            if at(items, place) == wanted:
                return place
            place += 1
        elif skipped < STRIDE:
            return place + skipped if place + skipped < end else -1
        else:
            place += STRIDE
    return -1


def hashed(key: Any) -> int:
    """Python calls it too, to index the dicts and sets that are inputs."""
    if isinstance(key, str):
        return ord(key) if len(key) == 1 else hashed(tuple([ord(letter) for letter in key]))
    if isinstance(key, Enum):
        return hashed(key.name)
    if isinstance(key, tuple):
        mixed = 0
        for item in key:
            mixed = (mixed * 1000003 + hashed(item)) & 0xFFFFFFFF
        return mixed
    return 0 if key is None else int(key) & 0xFFFFFFFF


def first_slot(key: Any, slots: int) -> int:
    return hashed(key) * 0x3C6EF372 >> 30 & slots - 1


class Array:
    def __len__(self) -> Any:
        return length(self)

    def __iter__(self) -> Iterator[Any]:
        place = 0
        while place < length(self):
            yield at(self, place)
            place += 1

    def __getitem__(self, index: Any) -> Any:
        return at(self, _place(index, length(self)))

    def __contains__(self, wanted: Any) -> bool:
        return bool(_found(self, wanted, 0, length(self)) >= 0)

    def __slice__(self, start: Any, stop: Any, step: Any) -> Any:
        count = length(self)
        if step is None or step > 0:
            first = 0 if start is None else _clamped(start, count, 0, count)
            last = count if stop is None else _clamped(stop, count, 0, count)
        else:
            first = count - 1 if start is None else _clamped(start, count, -1, count - 1)
            last = -1 if stop is None else _clamped(stop, count, -1, count - 1)
        if step is None:
            return _like(self, window(self, first, max(last - first, 0)))
        return _like(self, picked(self, first, as_whole(step), len(range(first, last, step))))


class Tuple(Array):
    def __add__(self, other: Any) -> Any:
        return _like(self, joined(self, other))

    def __mul__(self, times: Any) -> Any:
        if length(self) == 1:
            return _like(self, picked(self, 0, 0, max(as_whole(times), 0)))
        repeated = window(self, 0, 0)
        for _ in range(times):
            repeated = joined(repeated, self)
        return _like(self, repeated)

    __rmul__ = __mul__

    def __compare__(self, other: Any) -> int:
        """Below 0, 0 or above."""
        for mine, theirs in zip(self, other):  # noqa: B905
            if mine != theirs:
                return -1 if mine < theirs else 1
        return len(self) - len(other)

    def __eq__(self, other: Any) -> bool:
        if length(self) != length(other):
            return False
        for place, item in enumerate(self):
            if item != at(other, place):
                return False
        return True

    def index(self, wanted: Any, start: int = 0, stop: Any = None) -> Any:
        count = length(self)
        last = count if stop is None else _clamped(stop, count, 0, count)
        if (place := _found(self, wanted, _clamped(start, count, 0, count), last)) < 0:
            raise ValueError
        return place

    def count(self, wanted: Any) -> int:
        return sum(item == wanted for item in self)


class Str(Array):
    __add__, __mul__, __rmul__ = Tuple.__add__, Tuple.__mul__, Tuple.__mul__

    def __mod__(self, other: Any) -> Any:
        return unknown("formatted text is used: it may only be an action")

    def __compare__(self, other: Any) -> int:
        return Tuple.__compare__(frozen(self), frozen(other))

    def __eq__(self, other: Any) -> bool:
        return bool(frozen(self) == frozen(other))

    def __contains__(self, wanted: Any) -> bool:
        return self.find(wanted) >= 0

    def startswith(self, head: Any) -> Any:
        return self[: len(head)] == head + self[:0]

    def find(self, wanted: Any) -> int:
        if not isinstance(wanted, str):
            raise TypeError
        for place in range(len(self) - len(wanted) + 1):
            if window(self, place, len(wanted)) == wanted:
                return place
        return -1

    def index(self, wanted: Any) -> int:
        if (place := self.find(wanted)) < 0:
            raise ValueError
        return place


class List(Tuple):
    def __setitem__(self, index: Any, item: Any) -> None:
        put(self, _place(index, length(self)), item)

    def __setslice__(self, start: Any, stop: Any, step: Any, items: Any) -> None:
        if step is not None:
            refuse("a slice with a step is assigned to: write a loop")
        count, new = length(self), tuple(items)
        first = 0 if start is None else _clamped(start, count, 0, count)
        last = count if stop is None else max(_clamped(stop, count, 0, count), first)
        rest = frozen(self[last:])
        resize(self, first)
        self.extend(new + rest)

    def __iadd__(self, items: Any) -> Any:
        self.extend(items)
        return self

    def __imul__(self, times: Any) -> Any:
        self[:] = self * times
        return self

    def append(self, item: Any) -> None:
        resize(self, length(self) + 1)
        put(self, length(self) - 1, item)

    def extend(self, items: Any) -> None:
        for item in tuple(items):
            self.append(item)

    def insert(self, index: Any, item: Any) -> None:
        self[index:index] = (item,)

    def pop(self, index: Any = -1) -> Any:
        first = _place(index, length(self))
        item = at(self, first)
        for place in range(first + 1, length(self)):
            put(self, place - 1, at(self, place))
        resize(self, length(self) - 1)
        return item

    __delitem__ = pop

    def remove(self, item: Any) -> None:
        self.pop(self.index(item))

    def reverse(self) -> None:
        self[:] = self[::-1]

    def copy(self) -> Any:
        return listed(self)

    def sort(self, key: Any = None, reverse: bool = False) -> None:
        """By insertion, which is stable, and quick for lists as short as a state."""
        ranked = [(item if key is None else key(item), item) for item in self]
        for last, entry in enumerate(ranked):
            place = last
            while place > 0:
                before = ranked[place - 1]
                if not (before[0] < entry[0] if reverse else entry[0] < before[0]):
                    break
                ranked[place] = before
                place -= 1
            ranked[place] = entry
        for place, entry in enumerate(ranked):
            put(self, place, entry[1])


class Range:
    """Its start, stop and step."""

    def __len__(self) -> Any:
        start, stop, step = parts_of(self)
        return max(stop - start if step == 1 else -((start - stop) // step), 0)

    def __iter__(self) -> Iterator[int]:
        number, stop, step = parts_of(self)
        while number < stop if step > 0 else number > stop:
            yield number
            number += step

    def __getitem__(self, index: Any) -> Any:
        start, _, step = parts_of(self)
        return start + step * _place(index, len(self))

    def __contains__(self, number: Any) -> Any:
        start, _, step = parts_of(self)
        return (number - start) % step == 0 and 0 <= (number - start) // step < len(self)


class _Keyed:
    """Its keys, their values and, if it is an input, a hash table of the keys' places."""

    def __len__(self) -> int:
        return len(parts_of(self)[0])

    def __contains__(self, key: Any) -> Any:
        return self.__find__(key) >= 0

    def __find__(self, key: Any) -> Any:
        keys, _, table = parts_of(self)
        if table is None:
            return _found(keys, key, 0, len(keys))
        slot = first_slot(key, len(table))
        while at(table, slot) >= 0 and at(keys, at(table, slot)) != key:
            slot = slot + 1 & len(table) - 1
        return at(table, slot)


class Set(_Keyed):
    def __iter__(self) -> Iterator[Any]:
        keys, _, table = parts_of(self)
        if table is None:
            refuse("it loops over a set, whose order is Python's own: loop over sorted() of it")
        yield from keys

    def add(self, key: Any) -> None:
        if key not in self:
            parts_of(self)[0].append(key)

    def remove(self, key: Any) -> None:
        if key not in self:
            raise KeyError
        self.discard(key)

    def discard(self, key: Any) -> None:
        if key in self:
            parts_of(self)[0].remove(key)

    def __sub__(self, other: Any) -> Any:
        return made("set", [key for key in parts_of(self)[0] if key not in other], None, None)

    def __or__(self, other: Any) -> Any:
        return set(list(parts_of(self)[0]) + list(parts_of(other)[0]))

    def __eq__(self, other: Any) -> bool:
        return len(self) == len(other) and not self - other

    def __and__(self, other: Any) -> Any:
        return self - (self - other)


class Dict(_Keyed):
    def __iter__(self) -> Iterator[Any]:
        yield from parts_of(self)[0]

    def __getitem__(self, key: Any) -> Any:
        if (place := self.__find__(key)) < 0:
            raise KeyError
        return at(parts_of(self)[1], place)

    def __setitem__(self, key: Any, value: Any) -> None:
        keys, values, _ = parts_of(self)
        if (place := self.__find__(key)) < 0:
            keys.append(key)
            values.append(value)
        else:
            put(values, place, value)

    def get(self, key: Any, default: Any = None) -> Any:
        place = self.__find__(key)
        return default if place < 0 else at(parts_of(self)[1], place)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def keys(self) -> Any:
        return self

    def values(self) -> Any:
        return parts_of(self)[1]

    def items(self) -> Any:
        return zip(self, self.values())  # noqa: B905


class DefaultDict(Dict):
    def __getitem__(self, key: Any) -> Any:
        if (place := self.__find__(key)) < 0:
            fault("a defaultdict gains a key: read it with .get(key, default)")
        return at(parts_of(self)[1], place)


class Binary:
    """What `bin` gives."""

    def count(self, digit: str) -> Any:
        if len(digit) != 1 or ord(digit) != 49:
            fault("bin() compiles only before .count('1')")
        return parts_of(self)[0].bit_count()


class Int:
    def bit_count(self: Any) -> int:
        count, left = 0, abs(self)
        while left:
            count, left = count + 1, left & left - 1
        return count

    def bit_length(self: Any) -> int:
        count, left = 0, abs(self)
        while left:
            count, left = count + 1, left >> 1
        return count


METHODS = {
    sort.__name__.lower(): sort
    for sort in (Array, Tuple, Str, List, Range, Set, Dict, DefaultDict, Binary, Int)
}
