"""Constraints, as tests on values. They know variables by their numbers."""

import builtins
import dis
import operator
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

Test = Any
"""Takes a value for each of its variables."""
Domain = tuple[Any, ...]

SIGNS = {"==": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge}


class Constraint(NamedTuple):
    test: Test
    cells: tuple[int, ...]


class Pairs(NamedTuple):
    """Many constraints of two variables, with one test."""

    test: Test
    firsts: Sequence[int]
    seconds: Sequence[int]


class Apart(NamedTuple):
    """Two values differ; and so does their difference from `gap`, if there is one."""

    gap: int = 0

    def __call__(self, first: Any, second: Any) -> bool:
        return bool(first != second and not (self.gap and abs(first - second) == self.gap))

    def clashes(self, firsts: Domain, seconds: Domain) -> list[tuple[int, int]]:
        """The places of the pairs that fail, found without trying each."""
        places = {value: place for place, value in enumerate(seconds)}
        others = [firsts]
        if self.gap:
            others += [tuple([value + gap for value in firsts]) for gap in (self.gap, -self.gap)]
        return [(a, places[v]) for own in others for a, v in enumerate(own) if v in places]


class Linear(NamedTuple):
    weights: tuple[Any, ...]
    sign: str
    total: Any

    def __call__(self, *values: Any) -> Any:
        return SIGNS[self.sign](sum(map(operator.mul, self.weights, values)), self.total)


class Repeating(NamedTuple):
    """A test that is given some variable twice."""

    test: Test
    places: tuple[int, ...]

    def __call__(self, *values: Any) -> object:
        return self.test(*(values[place] for place in self.places))


def typed(domain: Domain) -> Hashable:
    """Equal only for domains that are the same, although 1 equals True and 1.0."""
    return domain, tuple(map(type, domain))


def as_stated(test: Test) -> Test:
    """With the variables that it reads as they are now, since a lambda in a loop shares them."""
    if not isinstance(test, FunctionType) or (names := _read_by(test.__code__)) is None:
        return test
    try:
        cells = tuple(CellType(cell.cell_contents) for cell in test.__closure__ or ())
        known = {
            n: test.__globals__[n]
            for n in names
            if n in test.__globals__ or n not in vars(builtins)
        }
    except (ValueError, KeyError):  # It names what is not defined yet.
        return test
    if not (cells or known):
        return test
    known["__name__"] = test.__module__
    stated = FunctionType(test.__code__, known, test.__name__, test.__defaults__, cells)
    stated.__kwdefaults__ = test.__kwdefaults__
    return stated


def likeness(test: Test) -> Any:
    """Equal for tests that must agree, as one lambda made twice does, so they share a table."""
    if not isinstance(test, FunctionType) or (names := _read_by(test.__code__)) is None:
        return _same(test)
    try:
        cells = [cell.cell_contents for cell in test.__closure__ or ()]
    except ValueError:
        return id(test)
    read = *cells, *map(test.__globals__.get, names), *(test.__kwdefaults__ or {}).values()
    return id(test.__code__), _same(test.__defaults__), _same(read)


def _same(value: Any) -> Any:
    if type(value) in (tuple, Apart, Linear):
        return type(value), *map(_same, value)
    return (type(value), value) if type(value) in (int, bool, float, str) else id(value)


@lru_cache(maxsize=256)
def _read_by(code: CodeType) -> tuple[str, ...] | None:
    """Its globals; or None if it assigns to any, or to a variable of a function round it."""
    steps = list(_steps(code))
    stores = (s for s in steps if s.opname in ("STORE_GLOBAL", "STORE_DEREF"))
    if any(s.opname == "STORE_GLOBAL" or s.argval in code.co_freevars for s in stores):
        return None
    return tuple(dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL"))


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)
