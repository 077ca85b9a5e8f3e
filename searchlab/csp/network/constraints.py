"""Constraints, as tests on values. They know variables by their numbers."""

import operator
from collections.abc import Hashable, Sequence
from math import isfinite
from typing import Any, NamedTuple

Test = Any
"""Takes a value for each of its variables."""
Domain = tuple[Any, ...]

SIGNS = {"==": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge}
_ROUNDING = 1e-14  # Of a sum of floats, as a share of its terms: 0.1 + 0.2 is meant to be 0.3.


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
        terms = list(map(operator.mul, map(_exact, self.weights), map(_exact, values)))
        total = _exact(self.total)
        rounding = sum(_ROUNDING * abs(n) for n in (*terms, total) if isinstance(n, float))
        found = sum(terms)
        if rounding and total - rounding <= found <= total + rounding and isfinite(rounding):
            found = total
        return SIGNS[self.sign](found, total)


class Repeating(NamedTuple):
    """A test that is given some variable twice."""

    test: Test
    places: tuple[int, ...]

    def __call__(self, *values: Any) -> object:
        return self.test(*(values[place] for place in self.places))


def _exact(number: Any) -> Any:
    """NumPy's integers would overflow, and a float that is whole has no rounding to allow for."""
    number = number.item() if hasattr(number, "item") else number
    is_whole = isinstance(number, float) and number.is_integer() and abs(number) < 2**53
    return int(number) if is_whole else number


def typed(domain: Domain) -> Hashable:
    """Equal only for domains that are the same, although 1 equals True and 1.0."""
    return domain, tuple(map(type, domain))
