"""Python's operators, attributes and iteration, each settled by the types of its operands."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import EnumType
from functools import partial
from types import ModuleType
from typing import Any

from llvmlite import ir

from searchlab.core.authors import is_library
from searchlab.engine.translation import library
from searchlab.engine.translation.arithmetic import TOO_LARGE, calculated, compared
from searchlab.engine.translation.containers import METHODS
from searchlab.engine.translation.emitter import NOTHING, OVERRUN_WORDS, Emitter
from searchlab.engine.translation.inputs import MISSING, Inputs, Step, Thing, attribute, members
from searchlab.engine.translation.primitives import Word, span_of
from searchlab.engine.translation.values import (
    DOUBLE,
    NONE,
    TEXT,
    WORD,
    Array,
    Float,
    Maybe,
    Opaque,
    Record,
    Static,
    Value,
    Whole,
    float_type,
    named,
    record,
    whole,
)

Body = Callable[[Value], object]
NO, YES = whole(0), whole(1)


@dataclass(eq=False)
class Generator(Static):
    """`run` writes its code, with a copy of the loop's body at each `yield`."""

    run: Callable[[Body], object]
    loop_depth: int
    is_used: bool = False
    kind = "generator"


@dataclass(frozen=True, eq=False)
class Bound(Static):
    function: Value
    receiver: Value


@dataclass(frozen=True, eq=False)
class Namespace(Static):
    fields: dict[str, Value]


def fixed(held: object) -> Value:
    return Value(Thing(held))


def is_number(value: Value) -> bool:
    return isinstance(value.type, Whole | Float)


class Operations(Emitter):
    inputs: Inputs
    data: Any
    """The address of the inputs' words."""

    @abstractmethod
    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value: ...

    @abstractmethod
    def arity(self, function: Value) -> int:
        """How many arguments it takes, if that is fixed."""

    def constant(self, held: object, is_ours: bool = False) -> Value:
        if isinstance(held, int):
            return whole(held) if abs(held) < 1 << 63 else self.opaque(TOO_LARGE)
        if isinstance(held, float):
            return Value(float_type(held), (DOUBLE(held),))
        if isinstance(held, str):
            return Value(Word(held)) if is_ours else self._text(held)
        return NOTHING if held is None else fixed(held)

    def _text(self, text: str) -> Value:
        spare, module = [0] * OVERRUN_WORDS, self.builder.module
        codes = [*spare, *map(ord, text), *spare]
        table = ir.GlobalVariable(
            module, ir.ArrayType(WORD, len(codes)), module.get_unique_name("t")
        )
        table.initializer, table.global_constant = table.value_type(codes), True
        table.linkage = "private"
        return Value(TEXT, (self.builder.gep(table, [WORD(0), WORD(len(spare))]), WORD(len(text))))

    def read(self, owner: Thing, step: Step, key: Hashable) -> Value:
        if owner.number is None or (isinstance(owner.held, ModuleType) and is_library(owner.held)):
            return self.constant(step(owner.held, key), is_ours=owner.number is None)
        number = self.inputs.number_of(owner.number, step, key)
        held, mark, layout = self.inputs.readings[number]
        if layout is None:
            return Value(Thing(held, number))
        sort: Any = mark
        if isinstance(sort, Opaque):
            return self.opaque(f"in `{key}`, {sort.reason}")
        return self.load(
            sort, self.builder.gep(self.data, [WORD(self.inputs.offsets[number])]), WORD(0)
        )

    def attribute(self, owner: Value, name: str) -> Value | None:
        """None if an object lacks it."""
        match sort := (owner := self.present(owner, AttributeError)).type:
            case Thing():
                found = self.read(sort, attribute, name)
                return None if getattr(found.type, "held", None) is MISSING else found
            case Namespace(fields) if name in fields:
                return fields[name]
            case Opaque():
                return owner
            case Array() if name == "shape":
                return record(list(map(whole, owner.words[1:])))
            case Record(names=names) if name in names:
                return owner.parts()[names.index(name)]
        return self._method(owner, name) or self.opaque(
            f"`{name}` of {named(sort)} does not compile: write it out"
        )

    def _method(self, owner: Value, name: str) -> Value | None:
        members = (vars(base) for base in METHODS.get(owner.type.kind, object).__mro__[:-1])
        if not (function := next((own[name] for own in members if name in own), None)):
            return None
        if isinstance(owner.type, Record) and owner.type.kind == "tuple" and name != "__len__":
            owner = span_of(self, owner)
        return Value(Bound(fixed(function), owner))

    def send(self, owner: Value, name: str, *arguments: Value) -> Value:
        """Calls the library's method for an operator."""
        if not (method := self._method(owner := self.usable(owner), name)):
            is_change = name in ("__setitem__", "__setslice__", "__delitem__", "__iadd__")
            cure = (
                "change a copy, made with list()" if is_change else "use numbers, tuples or lists"
            )
            self.refuse(f"this use of {named(owner.type)} does not compile: {cure}")
        return self.call(method, *arguments)

    def each(self, items: Value, body: Body) -> None:
        if _is_tuple(items) and len({item.kind for item in items.type.items}) > 1:
            for item in items.parts():  # No one type holds them all.
                body(item)
            return
        if isinstance(getattr(items.type, "held", None), EnumType):
            items = self.read(items.type, members, None)
        if not isinstance(source := items.type, Generator):
            source = self.send(items, "__iter__").type
        if source.is_used or self.loop_depth > source.loop_depth:
            self.refuse("a generator may be used twice: make it a list")
        source.is_used, handlers = True, self.handlers

        def outside(item: Value) -> None:
            inner, self.handlers = self.handlers, handlers
            try:
                body(item)
            finally:
                self.handlers = inner

        source.run(outside)

    def unless_none(self, value: Value, then: Callable[[Value], Value], otherwise: Value) -> Value:
        if not isinstance(value.type, Maybe):
            return then(value)
        inner = Value(value.type.inner, value.words[1:])
        is_there = NO if value.type == NONE else whole(value.words[0])
        return self.fork(is_there, lambda: then(inner), lambda: otherwise)

    def truth(self, value: Value) -> Value:
        def of_present(value: Value) -> Value:
            if isinstance(value.type, Static):
                return YES if isinstance(value.type, Generator) else self.send(value, "__bool__")
            return compared(
                self, "ne", value if is_number(value) else self.send(value, "__len__"), NO
            )

        return self.unless_none(value, of_present, NO)

    def negated(self, truth: Value) -> Value:
        return compared(self, "eq", truth, NO)

    def is_none(self, value: Value) -> Value:
        return self.unless_none(value, lambda inner: self.usable(inner) and NO, YES)

    def compare(self, name: str, first: Value, second: Value) -> Value:
        if is_number(first) and is_number(second):
            return compared(self, name, first, second)
        if name in ("eq", "ne"):
            is_equal = self._equal(first, second)
            return is_equal if name == "eq" else self.negated(is_equal)
        first, second = self.usable(first), self.usable(second)
        if is_number(first) and is_number(second):
            return compared(self, name, first, second)
        if first.type.kind != second.type.kind:
            self.refuse(f"{named(first.type)} is compared with {named(second.type)}")
        return compared(self, name, self.send(first, "__compare__", second), NO)

    def _equal(self, first: Value, second: Value) -> Value:
        if isinstance(first.type, Maybe):
            return self.unless_none(first, lambda a: self._equal(a, second), self.is_none(second))
        if isinstance(second.type, Maybe):
            return self._equal(second, first)
        first, second = self.usable(first), self.usable(second)
        if is_number(first) and is_number(second):
            return compared(self, "eq", first, second)
        if any(
            side.type.kind in ("object", "generator", "array", "defaultdict", "binary")
            for side in (first, second)
        ):
            self.refuse("an object or an array is compared: compare numbers or tuples")
        if first.type.kind != second.type.kind:
            return NO
        if first.type.kind == "enum":
            return self._equal(first.parts()[-1], second.parts()[-1])
        if not (_is_tuple(first) and _is_tuple(second)):
            return self.send(
                first, "__eq__", span_of(self, second) if _is_tuple(second) else second
            )
        is_equal = whole(len(first.parts()) == len(second.parts()))
        for pair in zip(first.parts(), second.parts(), strict=False):
            is_equal = self.fork(is_equal, partial(self._equal, *pair), lambda: NO)
        return is_equal

    def calculate(self, name: str, first: Value, second: Value) -> Value:
        first, second = self.present(first), self.present(second)
        if is_number(first) and is_number(second):
            found = calculated(self, name, first, second)
            if not (found or name in ("pow", "mod", "floordiv")):
                self.throw(TypeError)
            return found or self.call(fixed(getattr(library, name)), first, second)
        for side in (first, second):
            if isinstance(side.type, Opaque) and not self._method(first, f"__i{name}__"):
                return side
        if name == "add" and all(_is_tuple(side) for side in (first, second)):
            return record(first.parts() + second.parts())
        if is_number(first):
            return self.send(second, f"__r{name}__", first)
        return self.send(first, f"__{name}__", second)

    def update(self, name: str, first: Value, second: Value) -> Value:
        """As `+=` does. A list is changed where it is."""
        if (first := self.present(first)).type.kind in ("list", "set", "dict", "array"):
            return self.send(first, f"__i{name}__", second)
        return self.calculate(name, first, second)

    def item(self, owner: Value, index: Value) -> Value:
        owner, place = self.present(owner), index.constant()
        if (
            _is_tuple(owner)
            and place is not None
            and -len(owner.parts()) <= place < len(owner.parts())
        ):
            return owner.parts()[place]
        if isinstance(owner.type, Array) and index.type.kind == "tuple":
            for part in (
                index.parts() if _is_tuple(index) else self.unpacked(index, owner.type.axes)
            ):
                owner = self.item(owner, part)
            return owner
        return owner if isinstance(owner.type, Opaque) else self.send(owner, "__getitem__", index)

    def unpacked(self, items: Value, count: int) -> list[Value]:
        if not _is_tuple(items := self.usable(items)):
            items = items if items.type.kind in ("list", "str") else self.call(fixed(tuple), items)
        is_right = compared(self, "eq", self.send(items, "__len__"), whole(count))
        self.fork(is_right, lambda: None, lambda: self.throw(ValueError))
        return [self.item(items, whole(place)) for place in range(count)]


def _is_tuple(value: Value) -> bool:
    return isinstance(value.type, Record) and value.type.kind == "tuple"
