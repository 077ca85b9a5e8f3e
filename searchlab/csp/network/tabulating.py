"""Turns a model's constraints into data, so that none of the user's code has to be compiled."""

from collections.abc import Hashable, Sequence
from itertools import chain, compress
from math import prod
from numbers import Integral
from typing import Any

import numpy as np

from searchlab.core.layout import IntBuffer, zeroed
from searchlab.csp.network.arcs import ArcMaker, distinct
from searchlab.csp.network.constraints import Constraint, Domain, Linear
from searchlab.csp.network.model import Model
from searchlab.csp.network.network import (
    ASKED,
    AT_LEAST,
    AT_MOST,
    EQUAL,
    LISTED,
    UNEQUAL,
    Lists,
    Network,
)
from searchlab.csp.network.statements import likeness

_TESTS = {"==": EQUAL, "!=": UNEQUAL, "<=": AT_MOST, ">=": AT_LEAST}
_LARGEST_LIST, _MOST_LISTED = 1 << 17, 1 << 22


def tabulated(model: Model) -> Network:
    domains, cell_of = _narrowed(model), np.argsort(model.order)
    network = Network([domains[variable] for variable in model.order])
    count, arcs = network.cell_count, ArcMaker(model, domains, network.words).arcs()
    network.sizes = _buffer(list(map(len, network.domains)))
    network.arcs, network.tables = _grouped(arcs.tails, arcs.heads, count), _buffer(arcs.tables)
    network.supports = memoryview(arcs.supports).cast("B").cast("Q")

    long = [constraint for constraint in model.constraints if len(constraint.cells) > 2]
    _add_long_units(network, model, long, domains)
    scopes = [cell_of[list(cells)] for cells in (*(c.cells for c in long), *model.groups)]
    ends = np.sort(cell_of[_stated_pairs(model)], axis=0)
    pairs = np.array(np.divmod(distinct(ends[0] * count + ends[1]), count))
    lengths = [*map(len, scopes), *[2] * pairs.shape[1]]
    members = np.concatenate([*scopes, pairs.T.ravel()])
    units = np.repeat(np.arange(len(lengths)), lengths)
    network.unit_count, network.units = len(lengths), _grouped(units, members, len(lengths))
    network.units_of = _grouped(members, units, count)
    network.long_units_of = _grouped(members[units < len(long)], units[units < len(long)], count)

    linked = (np.add.outer(count * scope, scope).ravel() for scope in scopes[: len(long)])
    cells, peers = np.divmod(
        distinct(np.concatenate([arcs.tails * count + arcs.heads, *linked])), count
    )
    network.peers = _grouped(cells[cells != peers], peers[cells != peers], count)
    np.maximum.at(reaches := np.zeros(count, int), arcs.tails, arcs.reaches)
    bounded = [scopes[unit] for unit in range(len(long)) if network.tests[unit] < UNEQUAL]
    for scope in bounded:
        reaches[scope] = network.size
    network.reaches, network.has_bounds = _buffer(reaches), bool(bounded)
    return network


def _narrowed(model: Model) -> list[Domain]:
    """Less the values that fail a constraint of one variable."""
    domains = list(model.domains)
    for constraint in model.constraints:
        if len(constraint.cells) == 1:
            (own,) = constraint.cells
            domains[own] = tuple(compress(domains[own], model.verdicts(constraint, [domains[own]])))
    return domains


def _stated_pairs(model: Model) -> Any:
    single = np.array([c.cells for c in model.constraints if len(c.cells) == 2], int)
    return np.hstack([single.reshape(-1, 2).T, *(np.array(p[1:], int) for p in model.pairs)])


def _add_long_units(
    network: Network, model: Model, long: list[Constraint], domains: list[Domain]
) -> None:
    """A test with too many cases to list is asked in the search."""
    tests, targets, term_starts, terms = [], [], [], [0]
    allowed, lists = bytearray(1), dict[Hashable, int]()
    for constraint in long:
        test, own = constraint.test, [domains[cell] for cell in constraint.cells]
        key, cases = (likeness(test), *map(id, own)), prod(map(len, own))
        rows: Sequence[Sequence[int]] = [()] * len(own)
        if isinstance(test, Linear) and (products := _products(test, own)):
            sort, target, rows = _TESTS[test.sign], int(test.total), products
        elif key in lists or cases <= min(_LARGEST_LIST, _MOST_LISTED - len(allowed)):
            if key not in lists:
                lists[key] = len(allowed)
                allowed += model.verdicts(constraint, own)
            strides = (prod(map(len, own[place + 1 :])) for place in range(len(own)))
            rows = [[s * v for v in range(len(d))] for s, d in zip(strides, own, strict=True)]
            sort, target = LISTED, lists[key]
        else:
            sort, target = ASKED, 0
        tests.append(sort)
        targets.append(target)
        for row in rows:
            term_starts.append(len(terms) - 1)  # Values are from 1.
            terms += row
    network.tests, network.targets, network.terms = map(_buffer, (tests, targets, terms))
    network.term_starts, network.allowed = _buffer(term_starts), memoryview(allowed)
    network.question = question = zeroed(network.cell_count + 1)

    def ask() -> None:
        constraint = long[question[0]]
        values = (domains[cell][question[at] - 1] for at, cell in enumerate(constraint.cells, 1))
        question[0] = model.holds(constraint, tuple(values))

    network.ask = ask


def _products(test: Linear, domains: list[Domain]) -> list[list[int]]:
    """Nothing, unless every sum is a whole number that fits a word."""
    if not all(isinstance(n, int | Integral) for n in chain(test.weights, [test.total], *domains)):
        return []
    rows = [[int(w) * int(v) for v in own] for w, own in zip(test.weights, domains, strict=True)]
    largest = abs(int(test.total)) + sum(max(map(abs, row), default=0) for row in rows)
    return rows if largest < 1 << 62 else []


def _grouped(owners: Any, items: Any, count: int) -> Lists:
    starts = np.concatenate([[0], np.cumsum(np.bincount(owners, minlength=count))])
    return Lists(_buffer(starts), _buffer(items[np.argsort(owners, kind="stable")]))


def _buffer(numbers: Any) -> IntBuffer:
    """With a spare word, since an empty buffer has no address."""
    return np.append(np.asarray(numbers, np.int64), 0).data.cast("B").cast("q")
