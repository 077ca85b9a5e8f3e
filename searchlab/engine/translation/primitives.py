"""What the library is built on. Each is written with the emitter, and called without it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from llvmlite import ir

from searchlab.engine.translation.emitter import NOTHING, Emitter
from searchlab.engine.translation.values import (
    DOUBLE,
    FLOAT,
    INT,
    NEVER,
    NUMBERS,
    WHOLE_FLOAT,
    WORD,
    Array,
    Float,
    List,
    Record,
    Span,
    Static,
    Type,
    Value,
    Whole,
    item_of,
    join,
    named,
    record,
    whole,
)

STRIDE = 16
_VECTOR = ir.VectorType(WORD, 8)
_BACKWARD = ir.VectorType(ir.IntType(32), 8)(list(range(8))[::-1])
_HEADER = Record((NUMBERS, INT))


@dataclass(frozen=True)
class Primitive:
    write: Callable[..., Value | None]


@dataclass(frozen=True)
class Word(Static):
    """A string in the library, which names something to a primitive."""

    text: str


def primitive(write: Callable[..., Value | None]) -> Any:
    return Primitive(write)


def span_of(e: Emitter, sequence: Value) -> Value:
    """Its items, as they are now."""
    sort = (sequence := e.usable(sequence)).type
    if isinstance(sort, List):
        return e.load(Span(sort.item, "list"), sequence.words[0], WORD(0))
    if isinstance(sort, Record) and sort.kind == "tuple":
        return e.convert(sequence, Span(item_of(sort)))
    if not isinstance(sort, Span | Array):
        e.refuse(f"{named(sort)} stands for a tuple or a list")
    return sequence


def whole_of(e: Emitter, number: Value) -> Any:
    if not isinstance((number := e.usable(number)).type, Whole) and number.type != WHOLE_FLOAT:
        e.refuse(f"{named(number.type)} stands for a whole number: put int() round it")
    return e.convert(number, INT).words[0]


def _list_of(e: Emitter, items: Value) -> List:
    if not isinstance(items.type, List):
        e.refuse("it changes what outlives the call: change a copy, made with list()")
    return items.type


def _copy(e: Emitter, span: Value, target: Any) -> None:
    """It may write past the end, so the target is the newest allocation."""
    builder, (source, count) = e.builder, span.words
    words = builder.mul(count, WORD(len(span.type.item.slots())))
    with e.counting(words, _VECTOR.count) as place:
        vector = builder.load(_vector_at(e, source, place), align=8)
        builder.store(vector, _vector_at(e, target, place), align=8)


def _vector_at(e: Emitter, start: Any, place: Any) -> Any:
    return e.builder.bitcast(e.builder.gep(start, [place]), _VECTOR.as_pointer())


@primitive
def length(e: Emitter, sequence: Value) -> Value:
    if isinstance(sequence.type, Record):
        return whole(len(sequence.type.items))
    return whole(span_of(e, sequence).words[1])


@primitive
def at(e: Emitter, sequence: Value, place: Value) -> Value:
    """The place is known to be there."""
    sort, (start, *shape) = (span := span_of(e, sequence)).type, span.words
    if sort.item is NEVER:
        e.throw(IndexError)
    if isinstance(sort, Span):
        is_text = sort.kind == "str"
        start = e.address(sort.item, start, place.words[0])
        return Value(sort, (start, WORD(1))) if is_text else e.load(sort.item, start, WORD(0))
    start = _row(e, span, place.words[0])
    if sort.axes > 1:
        return Value(replace(sort, axes=sort.axes - 1), (start, *shape[1:]))
    if sort.item_bytes == 8:
        return e.load(sort.item, start, WORD(0))
    narrow = e.builder.load(e.builder.bitcast(start, ir.IntType(8 * sort.item_bytes).as_pointer()))
    return Value(sort.item, ((e.builder.sext if sort.is_signed else e.builder.zext)(narrow, WORD),))


def _row(e: Emitter, array: Value, place: Any) -> Any:
    builder, (start, _, *shape) = e.builder, array.words
    for size in (*shape, WORD(array.type.item_bytes)):
        place = builder.mul(place, size)
    row = builder.gep(builder.bitcast(start, ir.IntType(8).as_pointer()), [place])
    return builder.bitcast(row, start.type)


@primitive
def window(e: Emitter, sequence: Value, first: Value, count: Value) -> Value:
    sort, (start, _, *shape) = (span := span_of(e, sequence)).type, span.words
    place = first.words[0]
    start = _row(e, span, place) if isinstance(sort, Array) else e.address(sort.item, start, place)
    return Value(sort, (start, count.words[0], *shape))


@primitive
def picked(e: Emitter, sequence: Value, first: Value, step: Value, count: Value) -> Value:
    span = span_of(e, sequence)
    if isinstance(span.type, Array):
        e.refuse("an array is sliced with a step: make it a list first")
    item, builder = span.type.item, e.builder
    start = e.allocate(item, count.words[0])
    is_reversal = step.constant() == -1 and len(item.slots()) == 1
    with e.counting(count.words[0], _VECTOR.count if is_reversal else 1) as place:
        source = builder.add(first.words[0], builder.mul(place, step.words[0]))
        if is_reversal:
            lowest = builder.sub(source, WORD(_VECTOR.count - 1))
            words = builder.load(_vector_at(e, span.words[0], lowest), align=8)
            backward = builder.shuffle_vector(words, words, _BACKWARD)
            builder.store(backward, _vector_at(e, start, place), align=8)
        else:
            e.store(e.load(item, span.words[0], source), start, place)
    return Value(span.type, (start, count.words[0]))


@primitive
def misses(e: Emitter, sequence: Value, place: Value, wanted: Value) -> Value:
    """How many items from that place, up to `STRIDE`, differ from it. For other than ints, None."""
    span, builder, wide = span_of(e, sequence), e.builder, ir.VectorType(WORD, STRIDE)
    is_plain = isinstance(span.type, Span) and span.type.kind != "str"
    if not (is_plain and all(isinstance(t, Whole) for t in (span.type.item, wanted.type))):
        return NOTHING
    start = builder.bitcast(builder.gep(span.words[0], [place.words[0]]), wide.as_pointer())
    are_equal = builder.icmp_signed(
        "==", builder.load(start, align=8), e.repeated(wanted.words[0], wide)
    )
    mask = builder.bitcast(are_equal, ir.IntType(STRIDE))
    return whole(builder.zext(builder.cttz(mask, ir.IntType(1)(0)), WORD))


@primitive
def joined(e: Emitter, first: Value, second: Value) -> Value:
    spans = span_of(e, first), span_of(e, second)
    if spans[0].type.kind != spans[1].type.kind:
        e.throw(TypeError)
    sort: Any = join(spans[0].type, spans[1].type)
    head, tail = (e.convert(span, sort) for span in spans)
    count = e.builder.add(head.words[1], tail.words[1])
    start = e.allocate(sort.item, count)
    _copy(e, head, start)
    _copy(e, tail, e.address(sort.item, start, head.words[1]))
    return Value(sort, (start, count))


def _copied(e: Emitter, span: Value, item: Type, room: Any) -> Value:
    span = e.convert(span, Span(item, span.type.kind))
    _copy(e, span, start := e.allocate(item, room))
    return Value(Span(item), (start, span.words[1]))


@primitive
def frozen(e: Emitter, sequence: Value) -> Value:
    """A tuple of its items, or of a str's code points."""
    span = span_of(e, sequence)
    if isinstance(sequence.type, List):
        return _copied(e, span, span.type.item, span.words[1])
    return Value(Span(span.type.item), span.words)


@primitive
def listed(e: Emitter, sequence: Value) -> Value:
    span = span_of(e, sequence)
    sort = e.learnt.lists.setdefault(e.site, List(span.type.item))
    sort.admit(span.type.item)
    header, count = e.allocate(_HEADER, WORD(1)), span.words[1]
    e.store(record([_copied(e, span, sort.item, count), whole(count)]), header, WORD(0))
    return Value(sort, (header,))


@primitive
def resize(e: Emitter, items: Value, count: Value) -> None:
    item, builder, header = _list_of(e, items).item, e.builder, items.words[0]
    capacity = e.load(INT, header, WORD(2)).words[0]
    with builder.if_then(builder.icmp_signed(">", count.words[0], capacity), likely=False):
        room = builder.add(builder.mul(count.words[0], WORD(2)), WORD(14))
        e.store(record([_copied(e, span_of(e, items), item, room), whole(room)]), header, WORD(0))
    e.store(count, header, WORD(1))


@primitive
def put(e: Emitter, items: Value, place: Value, item: Value) -> None:
    (sort := _list_of(e, items)).admit(item.type)
    e.store(e.convert(item, sort.item), span_of(e, items).words[0], place.words[0])


@primitive
def made(e: Emitter, kind: Value, *parts: Value) -> Value:
    return record(list(parts), kind.type.text)


@primitive
def parts_of(e: Emitter, value: Value) -> Value:
    return record(value.parts())


@primitive
def as_whole(e: Emitter, number: Value) -> Value:
    return whole(whole_of(e, number))


@primitive
def as_float(e: Emitter, number: Value) -> Value:
    if not isinstance((number := e.usable(number)).type, Whole | Float):
        e.refuse(f"{named(number.type)} stands for a number")
    return e.convert(number, FLOAT)


@primitive
def truncated(e: Emitter, number: Value) -> Value:
    if isinstance((number := e.usable(number)).type, Whole):
        return whole(number.words[0])
    return e.convert(as_float.write(e, number), INT)


@primitive
def from_c(e: Emitter, name: Value, *numbers: Value) -> Value:
    """A function of C's library, which Python calls too."""
    module, text = e.builder.module, name.type.text
    shape = ir.FunctionType(DOUBLE, [DOUBLE] * len(numbers))
    function = module.globals.get(text) or ir.Function(module, shape, text)
    if text == "pow":
        function.attributes.add("nobuiltin")  # Or it becomes sqrt, which may round otherwise.
    words = [as_float.write(e, number).words[0] for number in numbers]
    return Value(FLOAT, (e.builder.call(function, words),))


@primitive
def fault(e: Emitter, reason: Value) -> None:
    e.fault(reason.type.text)


@primitive
def refuse(e: Emitter, reason: Value) -> None:
    e.refuse(reason.type.text)


@primitive
def unknown(e: Emitter, reason: Value) -> Value:
    return e.opaque(reason.type.text)
