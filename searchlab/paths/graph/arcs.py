"""Collects a graph's arcs, and what is known of its nodes, as they are read."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf, isfinite
from typing import Any

import numpy as np

from searchlab.core.errors import InputError, TooLargeError
from searchlab.paths.moves import MAX_COST, cost_fault
from searchlab.paths.space import checked_estimate
from searchlab.reading.notices import Notices

MAX_NODES, MAX_ARCS = 10_000_000, 25_000_000
FORWARD, BOTH, BACKWARD = 1, 0, -1
"""The ways that an edge may go."""
ONE_WAY = "each arc goes one way, from the node of its line"


class Arcs:
    """Collects a graph. Nodes are numbered as they are met, unless `count` numbers them from 1."""

    def __init__(self, count: int = 0) -> None:
        self.count, self.numbers = count, _numbering(())
        self.tails, self.heads, self.costs = array("i"), array("i"), array("d")
        self.ways, self.says_two_way = array("b"), False
        self.values: dict[str, dict[int, float]] = {}
        self.is_map, self.per_degree = False, 0
        """Whether x and y are known to be on the Earth; and if they may be angles, their unit."""
        self.lines = array("i")
        """Of the edges, if their reader keeps them. A heading's may come first."""

    def number(self, name: Any) -> int:
        if not self.count:
            return self.numbers[name]
        with suppress(ValueError):
            if 1 <= (number := int(name)) <= self.count:
                return number - 1
        raise InputError(f"{name!r:.40} is not a node: they are numbered 1 to {self.count:,}")

    def add(self, tail: Any, head: Any, cost: float, way: int = FORWARD) -> None:
        """An infinite cost says that there is no such arc."""
        first, second = self.number(tail), self.number(head)
        if 0 <= cost <= MAX_COST:
            self.tails.append(first)
            self.heads.append(second)
            self.costs.append(cost)
            self.ways.append(way)
        elif cost != inf:
            raise InputError(f"the cost from {tail!s:.40} to {head!s:.40} {cost_fault(cost)}")
        if len(self.costs) > MAX_ARCS or len(self.numbers) > MAX_NODES:
            check_size(len(self.numbers), len(self.costs))

    def add_all(
        self,
        tails: Sequence[str],
        heads: Sequence[str],
        costs: Iterable[str],
        ways: "array[int] | None" = None,
    ) -> bool:
        """Many arcs at once; or, if any needs a closer look, none."""
        names = [""] * (2 * len(tails))
        names[::2], names[1::2] = tails, heads
        try:
            numbers = np.fromiter(map(float, costs), float)
            ends = np.fromiter(map(int, names if self.count else ()), np.int32) - 1
        except (ValueError, OverflowError):
            return False
        is_usual = all(names) and np.all((numbers >= 0) & (numbers <= MAX_COST))
        if not (is_usual and np.all((ends >= 0) & (ends < self.count))):
            return False
        if not self.count:
            ends = np.fromiter(map(self.numbers.__getitem__, names), np.int32)
        self.tails.frombytes(ends[::2].tobytes())
        self.heads.frombytes(ends[1::2].tobytes())
        self.costs.frombytes(numbers.tobytes())
        self.ways += ways or array("b", [FORWARD]) * len(tails)
        check_size(len(self.numbers), len(self.costs))
        return True

    def place(self, line: int) -> None:
        """Gives a line to the edges that have none yet."""
        self.lines.extend([line] * (len(self.costs) - len(self.lines)))

    def describe(self, name: Any, measure: str, value: float) -> None:
        """Give a node its `x`, `y`, `lon`, `lat` or `h`."""
        if not (value >= 0 if measure == "h" else isfinite(value)):
            fault = cost_fault(value) if measure == "h" else f"is {value}"
            raise InputError(f"the {measure} of {name!s:.40} {fault}")
        value = checked_estimate(value) if measure == "h" else value
        if self.values.setdefault(measure, {}).setdefault(self.number(name), value) != value:
            raise InputError(f"{name!s:.40} is listed twice, with another {measure}")

    def rename(self, names: Mapping[Any, str]) -> None:
        self.numbers = _numbering(names[name] for name in self.numbers)

    def renumber(self, same: Mapping[Any, str], first: int = 0) -> None:
        """Joins each key of `same` to its value, and forgets the edges before `first`."""
        old, ends = self.numbers, np.array([self.tails, self.heads])
        gone = np.setdiff1d(ends[:, :first], ends[:, first:]).tolist()
        names = [same.get(name, name) for name in old]
        self.numbers = _numbering(name for at, name in enumerate(names) if at not in gone)
        new = np.array([self.numbers.get(name, 0) for name in names], np.int32)
        self.tails, self.heads = (array("i", new[end[first:]].tobytes()) for end in ends)
        del self.costs[:first], self.ways[:first]
        for measure, values in self.values.items():
            self.values[measure] = {int(new[node]): value for node, value in values.items()}

    def note_one_way(self, line: int, notices: Notices) -> None:
        """A matrix or a list may be meant to go both ways, though it has each edge once."""
        tails, heads = np.array([self.tails, self.heads], np.int64)
        if FORWARD in self.ways and not np.isin(heads << 32 | tails, tails << 32 | heads).all():
            notices.assumed(line, ONE_WAY)


def _numbering(names: Iterable[Hashable]) -> defaultdict[Hashable, int]:
    numbers = defaultdict[Hashable, int](itertools.count().__next__)
    for name in names:
        numbers[name] = numbers[name]
    return numbers


def as_text(name: Any) -> str:
    """Alike for the ways that a user may type one name."""
    return str(name).strip().casefold().removesuffix(".0")


def check_size(nodes: int, arcs: int, line: int | None = None) -> None:
    if nodes > MAX_NODES or arcs > MAX_ARCS:
        raise TooLargeError(
            f"the graph has {nodes:,} nodes and {arcs:,} arcs or more, "
            f"but the limits are {MAX_NODES:,} and {MAX_ARCS:,}",
            line,
        )
