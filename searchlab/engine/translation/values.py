"""The types of translated code. A value is a type, and a machine word for each of its *slots*."""

from dataclasses import dataclass, field
from functools import reduce
from math import isinf
from typing import Any, NamedTuple

from llvmlite import ir

WORD, DOUBLE = ir.IntType(64), ir.DoubleType()
POINTER = WORD.as_pointer()


class Type:
    kind = "object"
    """Python's name for it."""

    def slots(self) -> list[Any]:
        return []


@dataclass(frozen=True)
class Whole(Type):
    limits: tuple[int, int] | None = None
    """Of a NumPy integer, which would wrap round beyond them."""
    kind = "int"

    def slots(self) -> list[Any]:
        return [WORD]


@dataclass(frozen=True)
class Float(Type):
    is_whole: bool = False
    """Whether Python holds an int, or else an infinity, as in `min(disks, default=inf)`."""
    kind = "float"

    def slots(self) -> list[Any]:
        return [DOUBLE]


@dataclass(frozen=True)
class Maybe(Type):
    """A flag, then a value or zeros. Without a value it is None, or a variable not yet set."""

    inner: Type
    is_variable: bool = False

    def slots(self) -> list[Any]:
        return [WORD, *self.inner.slots()]


@dataclass(frozen=True)
class Record(Type):
    """A tuple of known length; or the parts of something else, such as a dict or a range."""

    items: tuple[Type, ...]
    kind: str = "tuple"
    names: tuple[str, ...] = ()
    """Of its first items, if they are attributes."""

    def slots(self) -> list[Any]:
        return [slot for item in self.items for slot in item.slots()]


@dataclass(frozen=True)
class Span(Type):
    """The address and number of items that never change: a tuple, a str, or an input's list."""

    item: Type
    kind: str = "tuple"

    def slots(self) -> list[Any]:
        return [POINTER, WORD]


@dataclass(eq=False)
class List(Type):
    """The address of a span and its capacity. Each place that makes a list has its own type."""

    item: Type
    has_widened: bool = False
    kind = "list"

    def slots(self) -> list[Any]:
        return [POINTER]

    def admit(self, item: Type) -> None:
        if (wider := join(self.item, item)) != self.item:
            self.item, self.has_widened = wider, True


@dataclass(frozen=True)
class Array(Type):
    """The address and the shape of a NumPy array."""

    item: Type
    item_bytes: int
    is_signed: bool
    axes: int
    kind = "array"

    def slots(self) -> list[Any]:
        return [POINTER, *[WORD] * self.axes]


@dataclass(frozen=True)
class Opaque(Type):
    """What cannot be worked out, such as an action's text. It is refused only if it is used."""

    reason: str
    place: str = field(default="", compare=False)


class Static(Type):
    """Known while translating, and gone after: a function, a generator, an object."""


NEVER, INT, FLOAT, WHOLE_FLOAT = Type(), Whole(), Float(), Float(is_whole=True)
NONE, UNSET = Maybe(NEVER), Maybe(NEVER, is_variable=True)
TEXT, NUMBERS = Span(INT, "str"), Span(INT)


class Value(NamedTuple):
    type: Any
    words: tuple[Any, ...] = ()

    def constant(self) -> int | None:
        is_known = isinstance(self.type, Whole) and isinstance(self.words[0], ir.Constant)
        return self.words[0].constant if is_known else None

    def parts(self) -> list["Value"]:
        """Of a record."""
        words = iter(self.words)
        return [Value(item, tuple(next(words) for _ in item.slots())) for item in self.type.items]


def whole(word: Any) -> Value:
    return Value(INT, (WORD(int(word)) if isinstance(word, int) else word,))


def float_type(number: float) -> Float:
    return Float(is_whole=isinf(number))


def record(parts: list[Value], kind: str = "tuple") -> Value:
    words = tuple(word for part in parts for word in part.words)
    return Value(Record(tuple(part.type for part in parts), kind), words)


def zeros(type_: Type) -> Value:
    return Value(type_, tuple(slot(0 if slot == WORD else None) for slot in type_.slots()))


def join(first: Type, second: Type) -> Type:
    """The narrowest type that holds both."""
    match first, second:
        case (Opaque(), _):
            return first
        case (_, Opaque()):
            return second
        case (Static(), _) | (_, Static()):
            return Opaque("a function, generator or object is chosen or stored: use it directly")
        case _ if NEVER in (first, second):
            return second if first is NEVER else first
        case (Maybe(), _) | (_, Maybe()):
            is_variable = any(isinstance(t, Maybe) and t.is_variable for t in (first, second))
            inner = (
                t.inner if isinstance(t, Maybe) and t.is_variable == is_variable else t
                for t in (first, second)
            )
            return Maybe(join(*inner), is_variable)
        case Whole(a), Whole(b):
            return Whole((max(a[0], b[0]), min(a[1], b[1])) if a and b else a or b)
        case Whole() | Float(), Whole() | Float():
            return Float(FLOAT not in (first, second))
        case _ if first.kind == second.kind:
            return _join_containers(first, second)
    return Opaque(f"a value is now {named(first)} and now {named(second)}: keep to one type")


def _join_containers(first: Type, second: Type) -> Type:
    match first, second:
        case Record(a, _, names), Record(b, _, others) if len(a) == len(b):
            return Record(tuple(map(join, a, b)), first.kind, names if names == others else ())
        case Record() | Span(), Record() | Span() if first.kind in ("tuple", "list"):
            return Span(join(item_of(first), item_of(second)), first.kind)
        case List(), List():
            first.admit(second.item)
            second.admit(first.item)
            return first
        case (List() as empty, Span() as span) | (Span() as span, List() as empty):
            if empty.item is NEVER:
                return span
    return first if first == second else Opaque(f"two sorts of {first.kind} meet: copy with list()")


def item_of(sequence: Any) -> Type:
    return reduce(join, sequence.items, NEVER) if isinstance(sequence, Record) else sequence.item


def named(type_: Type) -> str:
    return f"{'an' if type_.kind[0] in 'aeiou' else 'a'} {type_.kind}"
