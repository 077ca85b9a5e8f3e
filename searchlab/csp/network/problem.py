"""A constraint problem, as its user states it."""

import inspect
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from numbers import Real
from typing import Any

from searchlab.core.errors import InputError, TooLargeError
from searchlab.core.spelling import suggestion
from searchlab.csp.network.constraints import (
    SIGNS,
    Constraint,
    Domain,
    Linear,
    Pairs,
    Repeating,
    Test,
    typed,
)
from searchlab.csp.network.statements import Statements, likeness, reading_of

MAX_VARIABLES, MAX_VALUES, MAX_PAIRS = 10_000, 1024, 2_000_000
MAX_CALLS = 100_000_000


class Problem:
    """Variables, each with its values, and constraints on them. Both may be any hashable things.

    Searches take the variables, and the values, in the order given.
    """

    def __init__(self, domains: Mapping[Any, Iterable[Any]]) -> None:
        if not (isinstance(domains, Mapping) and domains):
            raise InputError("a problem takes a dict of its variables, each with its values")
        check_count(len(domains))
        made: dict[int, tuple[object, Domain]] = {}  # Variables often share one object.
        alike: dict[Hashable, Domain] = {}
        for variable, values in domains.items():
            if id(values) not in made:
                own = _domain(variable, values)
                made[id(values)] = values, alike.setdefault(typed(own), own)
        self._numbers = {variable: number for number, variable in enumerate(domains)}
        self._domains = [made[id(values)][1] for values in domains.values()]
        self._constraints: list[Constraint] = []
        self._groups: list[tuple[int, ...]] = []
        self._pairs: list[Pairs] = []
        self._statements = Statements()
        self._tables, self._calls = set[Hashable](), 0
        self._pair_count, self._title, self._picture = 0, "", ""

    @property
    def domains(self) -> dict[Any, Domain]:
        return dict(zip(self._numbers, self._domains, strict=True))

    def require(self, test: Test, *variables: Hashable) -> None:
        """`test` takes a value for each variable, and says whether they may go together."""
        if not callable(test):
            raise InputError(
                f"require takes a function first, and then variables; got {test!r:.40}"
            )
        if any(isinstance(own, set | frozenset) and not self._has(own) for own in variables):
            raise InputError(
                "require needs its variables in order, and a set has none: give a list"
            )
        cells = self._cells(variables, "require")
        _check_test(test, len(cells))
        test, distinct = self._statements.fixed(test), tuple(dict.fromkeys(cells))
        if distinct != cells:
            test = Repeating(test, tuple(map(distinct.index, cells)))
        self._add(Constraint(test, distinct))

    def all_different(self, *variables: Hashable) -> None:
        cells = self._cells(variables, "all_different")
        if len(set(cells)) < len(cells):
            twice = next(name for name, cell in self._numbers.items() if cells.count(cell) > 1)
            raise InputError(f"all_different has {twice!r:.40} twice, so it could never hold")
        self._count_pairs(len(cells) * (len(cells) - 1) // 2)
        self._groups.append(cells)

    def linear(self, coefficients: Mapping[Any, float], sign: str, total: float) -> None:
        """The sum of each variable times its coefficient is `==`, `!=`, `<=` or `>=` the total."""
        if not isinstance(coefficients, Mapping):
            raise InputError("linear takes a dict of variables, each with its coefficient")
        if not (isinstance(sign, str) and sign in SIGNS):
            raise InputError(f"linear has no sign {sign!r:.20}: choose from {', '.join(SIGNS)}")
        for number in (*coefficients.values(), total):
            if not isinstance(number, Real):
                raise InputError(
                    f"linear takes numbers as coefficients and total; got {number!r:.40}"
                )
        cells = self._cells((coefficients.keys(),), "linear")
        for variable, cell in zip(coefficients, cells, strict=True):
            for value in self._domains[cell]:
                if not (type(value) is int or isinstance(value, Real)):
                    raise InputError(
                        f"linear needs numbers, but {variable!r:.40} may be {value!r:.40}"
                    )
        self._add(Constraint(Linear(tuple(coefficients.values()), sign, total), cells))

    def __repr__(self) -> str:
        return f"<Problem {self._text()}>"

    def _text(self) -> str:
        count = len(self._constraints) + len(self._groups) + sum(len(p.firsts) for p in self._pairs)
        sizes = ("variable", len(self._domains)), ("constraint", count)
        return self._title or ", ".join(f"{n} {noun}{'s' * (n != 1)}" for noun, n in sizes)

    def _add(self, constraint: Constraint) -> None:
        self._count_pairs(len(constraint.cells) * (len(constraint.cells) - 1) // 2)
        if len(constraint.cells) == 2:
            first, second = (self._domains[cell] for cell in constraint.cells)
            if (table := (likeness(constraint.test), id(first), id(second))) not in self._tables:
                if self._calls + len(first) * len(second) > MAX_CALLS:
                    raise TooLargeError(
                        f"the tests of two variables would be called over {MAX_CALLS:,} times: "
                        "use all_different, one function for many pairs, or smaller domains"
                    )
                self._tables.add(table)
                self._calls += len(first) * len(second)
        self._constraints.append(constraint)

    def _add_pairs(self, test: Test, firsts: Sequence[int], seconds: Sequence[int]) -> None:
        self._count_pairs(len(firsts))
        self._pairs.append(Pairs(test, firsts, seconds))

    def _count_pairs(self, more: int) -> None:
        if self._pair_count + more > MAX_PAIRS:
            raise TooLargeError(f"the constraints join over {MAX_PAIRS:,} pairs of variables")
        self._pair_count += more

    def _cells(self, variables: tuple[Any, ...], method: str) -> tuple[int, ...]:
        """They may come as one collection."""
        if len(variables) == 1 and not self._has(only := variables[0]):
            is_collection = isinstance(only, Iterable) and not isinstance(only, str)
            items = tuple(only) if is_collection else ()
            if not isinstance(only, tuple) or any(map(self._has, items)):
                variables = items if is_collection else variables
        if not variables:
            raise InputError(f"{method} needs at least one variable")
        for variable in variables:
            if not self._has(variable):
                cure = suggestion(str(variable), [v for v in self._numbers if isinstance(v, str)])
                raise InputError(f"{method} names {variable!r:.40}, which is not a variable{cure}")
        return tuple([self._numbers[variable] for variable in variables])

    def _has(self, variable: object) -> bool:
        try:
            return variable in self._numbers
        except TypeError:
            return False


def check_count(variables: int) -> None:
    if variables > MAX_VARIABLES:
        raise TooLargeError(f"there are {variables:,} variables: the limit is {MAX_VARIABLES:,}")


def _domain(variable: object, values: Any) -> Domain:
    name = f"the domain of {variable!r:.40}"
    try:
        listed = list(islice(values, MAX_VALUES + 1))
        if isinstance(values, set | frozenset):  # Their order differs from process to process.
            listed.sort(key=repr)
            with suppress(TypeError):
                listed = sorted(listed)
        domain = tuple(dict.fromkeys(listed))
    except TypeError as error:
        raise InputError(f"{name} must be a collection of hashable values ({error})") from None
    if len(listed) > MAX_VALUES:
        raise TooLargeError(f"{name} has over {MAX_VALUES:,} values, which is the limit")
    if not domain:
        raise InputError(f"{name} is empty")
    return domain


def _check_test(test: Test, count: int) -> None:
    if inspect.isfunction(test) and reading_of(test.__code__).returns_nothing:
        raise InputError(f"{test.__name__} returns nothing: it must return True or False")
    if inspect.isfunction(test) and not test.__code__.co_flags & inspect.CO_VARARGS:
        most = test.__code__.co_argcount
        if not most - len(test.__defaults__ or ()) <= count <= most:
            raise InputError(f"{test.__name__} takes {most} values, but is given {count} variables")
