"""Merges all the constraints on each two variables into one table, shared by the pairs alike."""

from collections.abc import Hashable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from searchlab.core.budget import MIB
from searchlab.core.errors import TooLargeError
from searchlab.csp.network.constraints import Apart, Constraint, Domain, Pairs, typed
from searchlab.csp.network.model import Model
from searchlab.csp.network.statements import likeness

MAX_TABLE_BYTES = 512 * MIB


def distinct(numbers: Any) -> Any:
    """Sorted. `np.unique` hashes them, which takes ten times as long."""
    ordered = np.sort(numbers)
    return ordered[np.diff(ordered, prepend=-1) != 0]


class Arcs(NamedTuple):
    """In the order of their tails and heads, which are cells. See `Network`."""

    tails: Any
    heads: Any
    tables: Any
    supports: Any
    reaches: Any
    """For each arc, the most of its tail's values that one of its head's rules out."""


class Table(NamedTuple):
    """For the arcs from a domain to a domain, with the same tests."""

    tests: tuple[int, ...]
    """Each is twice a test's number, plus 1 if it takes the head first."""
    tail: int
    head: int


class ArcMaker:
    def __init__(self, model: Model, domains: list[Domain], words: int) -> None:
        """`domains` are the variables', as declared."""
        self._model, self._words, self._cells = model, words, np.argsort(model.order)
        numbers: dict[Hashable, int] = {}
        by_id = {id(domain): domain for domain in domains}
        own = {key: numbers.setdefault(typed(d), len(numbers)) for key, d in by_id.items()}
        self._domains = {own[key]: domain for key, domain in by_id.items()}
        self._domain_of = np.array([own[id(domains[variable])] for variable in model.order])
        self._clashes = cache(self._find_clashes)

    def arcs(self) -> Arcs:
        count = len(self._cells)
        tails, heads, tests = self._directed()
        keys, tests = np.divmod(
            distinct((tails * count + heads) * self._radix + tests), self._radix
        )
        keys, firsts, sizes = np.unique(keys, return_index=True, return_counts=True)
        merged, sets = tests[firsts], dict[tuple[int, ...], int]()
        for arc in np.flatnonzero(sizes > 1).tolist():
            own = tuple(tests[firsts[arc] : firsts[arc] + sizes[arc]].tolist())
            merged[arc] = self._radix + sets.setdefault(own, len(sets))
        tails, heads = np.divmod(keys, count)
        sorts = (merged * count + self._domain_of[tails]) * count + self._domain_of[heads]
        _, examples, table_of = np.unique(sorts, return_index=True, return_inverse=True)
        ends = zip(merged[examples].tolist(), tails[examples], heads[examples], strict=True)
        listed, self._examples = list(sets), {}
        tables = []
        for test, tail, head in ends:
            own = (test,) if test < self._radix else listed[test - self._radix]
            tables.append(table := Table(own, self._domain_of[tail], self._domain_of[head]))
            for use, flip in self._uses(table):
                self._examples[use] = (head, tail) if flip else (tail, head)
        rows = np.cumsum([0, *(len(self._domains[table.tail]) + 1 for table in tables)])
        self._check_size(int(rows[-1]))
        supports = np.full((rows[-1] + 1, self._words), ~np.uint64(0))
        reaches = np.array(
            [self._fill(supports[r:], t) for r, t in zip(rows, tables, strict=False)], int
        )
        return Arcs(tails, heads, rows[table_of] * self._words, supports.ravel(), reaches[table_of])

    def _directed(self) -> Any:
        """The tail, head and test of each constraint, both ways."""
        numbers: dict[Hashable, int] = {}
        self._tests: list[Any] = []
        columns = [np.zeros((3, 0), int)]
        for test, firsts, seconds in self._pairs():
            if (number := numbers.setdefault(likeness(test), len(numbers))) == len(self._tests):
                self._tests.append(test)
            ends = self._cells[np.array([firsts, seconds], int)]
            back = 2 * number + (not isinstance(test, Apart))
            columns += [np.insert(ends, 2, 2 * number, 0), np.insert(ends[::-1], 2, back, 0)]
        self._radix = 2 * len(self._tests) + 1
        return np.hstack(columns)

    def _pairs(self) -> Iterator[Pairs]:
        yield from self._model.pairs
        for cells in self._model.groups:
            yield Pairs(Apart(), *np.array(cells)[np.array(np.triu_indices(len(cells), 1))])
        alike: dict[Hashable, list[Constraint]] = {}
        for constraint in self._model.constraints:
            if len(constraint.cells) == 2:
                alike.setdefault(likeness(constraint.test), []).append(constraint)
        for own in alike.values():
            yield Pairs(own[0].test, *zip(*(cells for _, cells in own), strict=True))

    def _uses(self, table: Table) -> Iterator[tuple[tuple[int, int, int], bool]]:
        """Each test, with the domains as it takes them, and whether the head is first."""
        for test in table.tests:
            ends = (table.head, table.tail) if test & 1 else (table.tail, table.head)
            yield (test >> 1, *ends), bool(test & 1)

    def _check_size(self, rows: int) -> None:
        if (size := 8 * rows * self._words) > MAX_TABLE_BYTES:
            raise TooLargeError(
                f"its tables would take {size // MIB:,} MiB, and the limit is "
                f"{MAX_TABLE_BYTES // MIB} MiB: give more variables the same domain"
            )

    def _find_clashes(self, use: tuple[int, int, int]) -> Any:
        """The places of the first and of the second values, in the pairs that fail."""
        test, firsts, seconds = self._tests[use[0]], self._domains[use[1]], self._domains[use[2]]
        if isinstance(test, Apart):
            return np.array(test.clashes(firsts, seconds), np.int16).reshape(-1, 2).T
        stated = Constraint(test, tuple(self._model.order[cell] for cell in self._examples[use]))
        holds = np.frombuffer(self._model.verdicts(stated, (firsts, seconds)), bool)
        return np.array(np.nonzero(~holds.reshape(len(firsts), len(seconds))), np.int16)

    def _fill(self, rows: Any, table: Table) -> int:
        """Gives its reach."""
        found = (self._clashes(use)[:: -1 if flip else 1] for use, flip in self._uses(table))
        tails, heads = np.hstack(list(found)).astype(np.int64) + 1
        tails, heads = np.divmod(distinct(tails << 11 | heads), 1 << 11)
        np.bitwise_and.at(
            rows, (tails, heads >> 6), ~(np.uint64(1) << (heads & 63).astype(np.uint64))
        )
        return int(np.bincount(heads, minlength=1).max())
