"""Packs a state into five words, and back: in Python, and in translated code.

    item 0, item 1, ... from the lowest bits, then zeros | length

The items share 256 bits: 64 each for up to 4 of them, 32 for 8, 16 for 16, and 8 for 32. A state
that is a number is packed as a tuple of one.
"""

import struct
from collections.abc import Callable
from typing import Any

from llvmlite import ir

from searchlab.engine.translation.emitter import Emitter
from searchlab.engine.translation.primitives import span_of
from searchlab.engine.translation.values import (
    INT,
    NEVER,
    NUMBERS,
    WHOLE_FLOAT,
    WORD,
    Maybe,
    Opaque,
    Value,
    named,
    whole,
)

WORDS, LONGEST = 5, 32
_FORMATS = {4: "q", 8: "i", 16: "h", LONGEST: "b"}
_ITEMS = ir.VectorType(WORD, WORDS - 1)
STATES = f"a whole number, or a flat tuple of up to {LONGEST} small ones"


def packed(state: Any) -> tuple[int, ...] | None:
    """None if it does not fit."""
    items = state if type(state) is tuple else (state,)
    room = next((room for room in _FORMATS if len(items) <= room), 0)
    if not (room and all(type(item).__name__ in ("int", "bool", "int64") for item in items)):
        return None
    try:
        data = struct.pack(f"{room}{_FORMATS[room]}", *items, *[0] * (room - len(items)))
    except struct.error:
        return None
    return *struct.unpack("4q", data), len(items)


def unpacked(code: tuple[int, ...]) -> tuple[int, ...]:
    sort = next(sort for room, sort in _FORMATS.items() if code[-1] <= room)
    return struct.unpack_from(f"{code[-1]}{sort}", struct.pack("4q", *code[:-1]))


def write_unpacking(e: Emitter, code: list[Any], is_tuple: bool) -> Value:
    if not is_tuple:
        return whole(code[0])
    builder, start, bits = e.builder, e.allocate(INT, WORD(LONGEST)), _ITEMS(None)
    for place, word in enumerate(code[:-1]):
        bits = builder.insert_element(bits, word, ir.IntType(32)(place))

    def write(narrow: Any, wide: Any) -> None:
        items = builder.sext(builder.bitcast(bits, narrow), wide)
        builder.store(items, builder.bitcast(start, wide.as_pointer()), align=8)

    _for_its_length(e, code[-1], write)
    return Value(NUMBERS, (start, code[-1]))


def write_packing(e: Emitter, state: Value, is_tuple: bool, target: Any) -> None:
    builder, sort = e.builder, (state := e.usable(state)).type
    if sort.kind != ("tuple" if is_tuple else "int"):
        e.refuse(f"a child is {named(sort)}, unlike the start: give all states one type")
    items = span_of(e, state) if is_tuple else state
    item = items.type.item if is_tuple else sort
    if item not in (INT, NEVER, Maybe(INT), WHOLE_FLOAT):
        e.refuse(item if isinstance(item, Opaque) else f"a child is not {STATES}: use int()")
    if not is_tuple:
        for place, word in enumerate((state.words[0], *[WORD(0)] * (WORDS - 2), WORD(1))):
            e.store(whole(word), target, WORD(place))
        return
    start, count = e.convert(items, NUMBERS).words
    e.store(whole(count), target, WORD(WORDS - 1))

    def write(narrow: Any, wide: Any) -> None:
        loaded = builder.load(builder.bitcast(start, wide.as_pointer()), align=8)
        is_item = builder.icmp_signed("<", wide(list(range(wide.count))), e.repeated(count, wide))
        numbers = builder.select(is_item, loaded, wide(None))
        short = builder.trunc(numbers, narrow)
        misfits = builder.icmp_signed("!=", builder.sext(short, wide), numbers)
        mask, half = ir.IntType(wide.count), 1 << narrow.element.width - 1
        reason = f"a state of this length holds numbers from {-half} to {half - 1}: keep to those"
        e.check(builder.icmp_unsigned("==", builder.bitcast(misfits, mask), mask(0)), reason)
        builder.store(short, builder.bitcast(target, narrow.as_pointer()), align=8)

    _for_its_length(e, count, write)


def _for_its_length(e: Emitter, count: Any, write: Callable[[Any, Any], None]) -> None:
    """`write` takes the vector types of the items, packed and as words."""

    def from_room(room: int) -> None:
        if room > LONGEST:
            e.fault(f"a state has over {LONGEST} items: keep it shorter")
        narrow, wide = ir.VectorType(ir.IntType(256 // room), room), ir.VectorType(WORD, room)
        fits = e.from_bit(e.builder.icmp_signed("<=", count, WORD(room)))
        e.fork(fits, lambda: write(narrow, wide), lambda: from_room(2 * room))

    from_room(min(_FORMATS))
