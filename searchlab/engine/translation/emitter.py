"""Writes LLVM's instructions: control flow, variables, scratch memory and faults.

A variable's type at the head of a loop, or a list's, is known only later. So a function is written
in *passes*, each with what the last one learnt, until one learns nothing.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NoReturn

from llvmlite import ir

from searchlab.core.errors import CannotCompileError
from searchlab.engine.translation.values import (
    DOUBLE,
    NEVER,
    NONE,
    UNSET,
    WORD,
    Float,
    List,
    Maybe,
    Opaque,
    Record,
    Span,
    Type,
    Value,
    Whole,
    join,
    record,
    whole,
    zeros,
)

SCRATCH_WORDS = 1 << 20
OVERRUN_WORDS = 32
"""Words are moved in whole vectors, so every buffer has this many to spare at each end."""
NOTHING = zeros(NONE)

Name = tuple[int, str]
"""A variable: the site of its frame, and its name."""
Label = list[tuple[Any, dict[Name, Value]]]
"""A place in the code: the blocks that jump to it, each with its variables."""
_RESULT = -1, "result"


class Dead(Exception):
    """The code that was being written cannot be reached."""


@dataclass
class Learnt:
    sites: dict[Hashable, int] = field(default_factory=dict)
    loops: dict[int, dict[Name, Type]] = field(default_factory=dict)
    lists: dict[int, List] = field(default_factory=dict)
    has_grown: bool = False

    def take_news(self) -> bool:
        is_news = self.has_grown or any(sort.has_widened for sort in self.lists.values())
        self.has_grown = False
        for sort in self.lists.values():
            sort.has_widened = False
        return is_news


class Emitter:
    def __init__(self, builder: Any, scratch: Any, learnt: Learnt, faults: list[str]) -> None:
        """On a fault, the function gives -1 less its place in `faults`."""
        self.builder, self.learnt, self._faults, self._scratch = builder, learnt, faults, scratch
        self._used, self._turns = self.counter(), self.counter()
        self.variables: dict[Name, Value] = {}
        self.handlers: tuple[tuple[Any, Label], ...] = ()
        """Innermost first: the errors that each `except` takes, and its label."""
        self.ended: set[int] = set()
        """The frames whose variables are needed no more."""
        self._visits, self.loop_depth = Counter[Hashable](), 0
        self.site = -1
        """Numbers what is being translated, alike in every pass."""
        self.place = ""
        """The user's file and line."""

    def counter(self) -> Any:
        """Only at the start of the function."""
        self.builder.store(WORD(0), word := self.builder.alloca(WORD))
        return word

    @contextmanager
    def at(self, step: Hashable, place: str = "") -> Iterator[None]:
        before, sites = (self.site, self.place), self.learnt.sites
        self._visits[self.site, step] += 1
        self.site = sites.setdefault((self.site, step, self._visits[self.site, step]), len(sites))
        self.place = place or self.place
        try:
            yield
        finally:
            self.site, self.place = before

    def refuse(self, reason: str | Opaque) -> NoReturn:
        if isinstance(reason, Opaque):
            raise CannotCompileError(f"{reason.place or self.place}: {reason.reason}")
        raise CannotCompileError(f"{self.place}: {reason}")

    def opaque(self, reason: str) -> Value:
        return Value(Opaque(reason, self.place))

    def finish(self, word: Any) -> NoReturn:
        """Returns as Numba's functions do."""
        self.builder.store(word, self.builder.function.args[0])
        self.builder.ret(ir.IntType(32)(0))
        raise Dead

    def fault(self, reason: str) -> NoReturn:
        self._faults.append(f"{self.place}: {reason}")
        self.finish(WORD(-len(self._faults)))

    def throw(self, error: type[BaseException], name: str = "") -> NoReturn:
        for errors, label in self.handlers:
            if issubclass(error, errors):
                self.jump(label)
        self.fault(f"compiled code has no `{name}`" if name else f"it raises {error.__name__}")

    def check(self, is_fine: Any, otherwise: str | type[BaseException]) -> None:
        usual, rare = self.builder.append_basic_block(), self.builder.append_basic_block()
        self.builder.cbranch(is_fine, usual, rare).set_weights([1 << 20, 1])
        self.builder.position_at_end(rare)
        with suppress(Dead):
            self.fault(otherwise) if isinstance(otherwise, str) else self.throw(otherwise)
        self.builder.position_at_end(usual)

    def count_turn(self) -> None:
        """Nothing could interrupt a loop that never ends."""
        turns = self.builder.add(self.builder.load(self._turns), WORD(1))
        self.builder.store(turns, self._turns)
        self.check(self.builder.icmp_signed("<", turns, WORD(1 << 27)), "this loop does not end")

    def jump(self, label: Label, value: Value = NOTHING) -> NoReturn:
        label.append((self.builder.block, self.variables | {_RESULT: value}))
        raise Dead

    def land(self, label: Label) -> Value:
        """Goes on from a label, and gives the value that was brought to it."""
        if not label:
            raise Dead
        merged, differing = {}, {}
        for name in self._alive(name for _, variables in label for name in variables):
            values = [variables.get(name, _UNSET) for _, variables in label]
            if all(value is values[0] for value in values):
                merged[name] = values[0]
            else:
                differing[name] = reduce(join, (value.type for value in values))
        target = self.builder.append_basic_block()
        phis = self._phis(target, differing)
        for block, self.variables in label:
            self.builder.position_at_end(block)
            self._enter(target, phis)
        self.builder.position_at_end(target)
        self.variables = merged | phis
        return self.variables.pop(_RESULT)

    def until(self, label: Label, write: Callable[[], Value | None]) -> Value:
        """Writes code that ends at the label, if it does not jump there sooner."""
        with suppress(Dead):
            self.jump(label, write() or NOTHING)
        return self.land(label)

    def fork(self, test: Value, *arms: Callable[[], Value | None]) -> Value:
        """The first arm if the number is not 0, else the second."""
        if (known := test.constant()) is not None:
            return arms[not known]() or NOTHING
        blocks = [self.builder.append_basic_block() for _ in arms]
        self.builder.cbranch(self.builder.icmp_signed("!=", test.words[0], WORD(0)), *blocks)
        variables, label = self.variables, Label()
        for block, arm in zip(blocks, arms, strict=True):
            self.builder.position_at_end(block)
            self.variables = dict(variables)
            with suppress(Dead):
                self.jump(label, arm() or NOTHING)
        return self.land(label)

    def loop(self, write_body: Callable[[], object]) -> NoReturn:
        """It is left by a jump."""
        types = self.learnt.loops.setdefault(self.site, {})
        for name in types:
            types[name] = join(types[name], self.variables.get(name, _UNSET).type)
        head = self.builder.append_basic_block()
        phis = self._phis(head, types)
        self._enter(head, phis)
        self.builder.position_at_end(head)
        before = self.variables | phis
        self.variables, self.loop_depth = dict(before), self.loop_depth + 1
        try:
            write_body()
        finally:
            self.loop_depth -= 1
        for name in self._alive(self.variables):
            if (value := self.variables[name]) is not (first := before.get(name, _UNSET)):
                wider = join(first.type, value.type)
                if wider != types.get(name):
                    types[name], self.learnt.has_grown = wider, True
        if not self.learnt.has_grown:  # Else this pass is thrown away.
            self._enter(head, phis)
        raise Dead

    def _alive(self, names: Iterable[Name]) -> list[Name]:
        return [name for name in dict.fromkeys(names) if name[0] not in self.ended]

    def _phis(self, block: Any, types: dict[Name, Type]) -> dict[Name, Value]:
        builder = ir.IRBuilder(block)
        return {name: Value(t, tuple(map(builder.phi, t.slots()))) for name, t in types.items()}

    def _enter(self, block: Any, phis: dict[Name, Value]) -> None:
        given = [self.convert(self.variables.get(n, _UNSET), phi.type) for n, phi in phis.items()]
        for phi, value in zip(phis.values(), given, strict=True):
            for slot, word in zip(phi.words, value.words, strict=True):
                slot.add_incoming(word, self.builder.block)
        self.builder.branch(block)

    @contextmanager
    def counting(self, count: Any, step: int = 1) -> Iterator[Any]:
        """A loop over places, which sets no variable."""
        builder, before = self.builder, self.builder.block
        head, body, after = (builder.append_basic_block() for _ in range(3))
        builder.branch(head)
        builder.position_at_end(head)
        place = builder.phi(WORD)
        place.add_incoming(WORD(0), before)
        builder.cbranch(builder.icmp_signed("<", place, count), body, after)
        builder.position_at_end(body)
        yield place
        place.add_incoming(builder.add(place, WORD(step)), builder.block)
        builder.branch(head)
        builder.position_at_end(after)

    def allocate(self, item: Type, count: Any) -> Any:
        builder = self.builder
        used, size = builder.load(self._used), len(item.slots())
        room = builder.udiv(builder.sub(WORD(SCRATCH_WORDS), used), WORD(size or 1))
        too_much = f"one call makes over {SCRATCH_WORDS:,} items: build fewer lists"
        self.check(builder.icmp_unsigned("<=", count, room), too_much)
        builder.store(builder.add(used, builder.mul(count, WORD(size))), self._used)
        return builder.gep(self._scratch, [used])

    def load(self, item: Type, start: Any, place: Any) -> Value:
        return Value(item, tuple(map(self.builder.load, self._addresses(item, start, place))))

    def store(self, value: Value, start: Any, place: Any) -> None:
        for word, address in zip(
            value.words, self._addresses(value.type, start, place), strict=True
        ):
            self.builder.store(word, address)

    def address(self, item: Type, start: Any, place: Any) -> Any:
        return self.builder.gep(start, [self.builder.mul(place, WORD(len(item.slots())))])

    def _addresses(self, item: Type, start: Any, place: Any) -> Iterator[Any]:
        first = self.address(item, start, place)
        for offset, slot in enumerate(item.slots()):
            yield self.builder.bitcast(self.builder.gep(first, [WORD(offset)]), slot.as_pointer())

    def convert(self, value: Value, wanted: Type) -> Value:
        """To a type that `join` gave, or to a whole number."""
        given, builder = value.type, self.builder
        if given is NEVER or isinstance(wanted, Opaque):
            return zeros(wanted)
        match given, wanted:
            case _, Maybe(inner, is_variable):
                flag = WORD(1)
                if isinstance(given, Maybe) and given.is_variable == is_variable:
                    flag, value = value.words[0], Value(given.inner, value.words[1:])
                return Value(wanted, (flag, *self.convert(value, inner).words))
            case Maybe(inner), _:
                self.check(builder.trunc(value.words[0], ir.IntType(1)), "a state holds None")
                return self.convert(Value(inner, value.words[1:]), wanted)
            case Whole(), Float():
                shifted = builder.add(value.words[0], WORD(1 << 53))
                is_exact = builder.icmp_unsigned("<=", shifted, WORD(1 << 54))
                self.check(is_exact, "a whole number is too large to be a float exactly")
                return Value(wanted, (builder.sitofp(value.words[0], DOUBLE),))
            case Float(), Whole():
                for sign, bound in (("<", 2.0**53), (">", -(2.0**53))):
                    is_within = builder.fcmp_ordered(sign, value.words[0], DOUBLE(bound))
                    self.check(is_within, "a float is too large to be made a whole number")
                return whole(builder.fptosi(value.words[0], WORD))
            case Record(), Record(items):
                return Value(wanted, record(list(map(self.convert, value.parts(), items))).words)
            case Record(items), Span(item):
                start = self.allocate(item, WORD(len(items)))
                for place, part in enumerate(value.parts()):
                    self.store(self.convert(part, item), start, WORD(place))
                return Value(wanted, (start, WORD(len(items))))
            case Span(old), Span(item) if old != item:
                start = self.allocate(item, value.words[1])
                with self.counting(value.words[1]) as at:
                    self.store(self.convert(self.load(old, value.words[0], at), item), start, at)
                return Value(wanted, (start, value.words[1]))
            case List(), Span():
                return zeros(wanted)  # It is always empty.
        if given.slots() != wanted.slots():
            self.refuse("its types do not settle")  # A list has widened, so another pass follows.
        return Value(wanted, value.words)

    def present(self, value: Value, error: type[Exception] = TypeError) -> Value:
        """For a value that is about to be used."""
        if value.type == NONE or value.type == UNSET:
            self.throw(error)
        if isinstance(value.type, Maybe):
            self.check(self.builder.icmp_signed("!=", value.words[0], WORD(0)), error)
            return Value(value.type.inner, value.words[1:])
        return value

    def usable(self, value: Value) -> Value:
        value = self.present(value)
        if isinstance(value.type, Opaque):
            self.refuse(value.type)
        return value

    def repeated(self, word: Any, vector: Any) -> Any:
        first = self.builder.insert_element(vector(None), word, ir.IntType(32)(0))
        lanes = ir.VectorType(ir.IntType(32), vector.count)(None)
        return self.builder.shuffle_vector(first, first, lanes)

    def from_bit(self, bit: Any) -> Value:
        return whole(self.builder.zext(bit, WORD))


_UNSET = zeros(UNSET)
