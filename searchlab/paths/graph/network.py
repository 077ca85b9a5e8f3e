"""The nodes and arcs of a graph, which all its queries share."""

from array import array
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import inf, isfinite
from typing import Any

import numpy as np

from searchlab.core.errors import InputError, TooLargeError
from searchlab.core.shared import Shared, derived
from searchlab.core.spelling import suggestion
from searchlab.paths.moves import MAX_COST, cost_fault
from searchlab.paths.space import checked_estimate

MAX_NODES, MAX_ARCS = 10_000_000, 25_000_000

_MOST_NAMES_COMPARED = 500


class Arcs:
    """Collects a graph. Nodes are numbered as they are met, unless `count` numbers them from 1."""

    def __init__(self, count: int = 0) -> None:
        self.count, self.numbers = count, dict[Hashable, int]()
        self.tails, self.heads, self.costs = array("i"), array("i"), array("d")
        self.values: dict[str, dict[int, float]] = {}

    def number(self, name: Any) -> int:
        if not self.count:
            return self.numbers.setdefault(name, len(self.numbers))
        with suppress(ValueError):
            if 1 <= (number := int(name)) <= self.count:
                return number - 1
        raise InputError(f"{name!r:.40} is not a node: they are numbered 1 to {self.count:,}")

    def add(self, tail: Any, head: Any, cost: float) -> None:
        """An infinite cost says that there is no such arc."""
        first, second = self.number(tail), self.number(head)
        if 0 <= cost <= MAX_COST:
            self.tails.append(first)
            self.heads.append(second)
            self.costs.append(cost)
        elif cost != inf:
            raise InputError(f"the cost from {tail!s:.40} to {head!s:.40} {cost_fault(cost)}")
        if len(self.costs) > MAX_ARCS or len(self.numbers) > MAX_NODES:
            check_size(len(self.numbers), len(self.costs))

    def describe(self, name: Any, measure: str, value: float) -> None:
        """Give a node its `x`, `y` or `h`."""
        if not (value >= 0 if measure == "h" else isfinite(value)):
            fault = cost_fault(value) if measure == "h" else f"is {value}"
            raise InputError(f"the {measure} of {name!s:.40} {fault}")
        value = checked_estimate(value) if measure == "h" else value
        if self.values.setdefault(measure, {}).setdefault(self.number(name), value) != value:
            raise InputError(f"{name!s:.40} is listed twice, with another {measure}")


class Network(Shared):
    """A node's arcs are `first[node]` up to `first[node + 1]`, in `heads` and `costs`."""

    def __init__(self, arcs: Arcs, directed: bool) -> None:
        self.names: Sequence[Any] = range(1, arcs.count + 1) if arcs.count else list(arcs.numbers)
        size = len(self.names)
        tails, heads, costs = map(np.array, (arcs.tails, arcs.heads, arcs.costs))
        if not directed:
            tails, heads = (
                np.column_stack([tails, heads]).ravel(),
                np.column_stack([heads, tails]).ravel(),
            )
            costs = costs.repeat(2)
        # Of parallel arcs, the cheapest keeps its place.
        pairs = tails.astype(np.int64) * size + heads
        by_pair = np.lexsort((costs, pairs))
        kept = np.sort(by_pair[np.diff(pairs[by_pair], prepend=-1) != 0])
        kept = kept[np.argsort(tails[kept], kind="stable")]
        self.first = np.searchsorted(tails[kept], np.arange(size + 1)).astype(np.int32)
        # One more, since compiled code cannot point at an empty array.
        self.heads, self.costs = (np.pad(column[kept], (0, 1)) for column in (heads, costs))
        self.values = {measure: np.full(size, np.nan) for measure in sorted(arcs.values)}
        for measure, column in self.values.items():
            column[list(arcs.values[measure])] = list(arcs.values[measure].values())
        tables = self.first, self.heads, self.costs, *self.values.values()
        self._seal(self.names, list(self.values), *tables)

    def find(self, name: Any) -> int | None:
        """A node's number, from its name or from that as text."""
        if isinstance(self.names, range):
            text = str(name).strip().removesuffix(".0")[:20]
            return int(text) - 1 if text.isdecimal() and int(text) in self.names else None
        if isinstance(name, Hashable) and name in self._numbers():
            return self._numbers()[name]
        return self._numbers_by_text().get(_as_text(name))

    def nearest(self, name: Any) -> str:
        """The end of a sentence on a name that is no node's."""
        if isinstance(self.names, range):
            return f": they are numbered 1 to {len(self.names):,}"
        typed, names = str(name)[:60], (str(name)[:60] for name in self.names)
        if len(self.names) > _MOST_NAMES_COMPARED:
            names = (n for n in names if n[:3] == typed[:3] or n[-3:] == typed[-3:])
        return suggestion(typed, list(islice(names, _MOST_NAMES_COMPARED)), cutoff=0.01)

    def lack(self, measure: str) -> str | None:
        """Which nodes do not have this measure, if any."""
        return self._lacks().get(measure, "the nodes have none")

    @derived
    def views(self) -> dict[str, memoryview]:
        tables = dict.fromkeys("hxy", self.costs) | self.values
        tables |= {"first": self.first, "heads": self.heads, "costs": self.costs}
        return {name: table.data for name, table in tables.items()}

    @derived
    def degrees(self) -> list[int]:
        return list(np.unique(np.diff(self.first)).tolist())

    @derived
    def _numbers(self) -> dict[Any, int]:
        return {name: number for number, name in enumerate(self.names)}

    @derived
    def _numbers_by_text(self) -> dict[str, int | None]:
        """None where two names read alike."""
        numbers: dict[str, int | None] = {}
        for number, text in enumerate(map(_as_text, self.names)):
            numbers[text] = None if text in numbers else number
        return numbers

    @derived
    def _lacks(self) -> Mapping[str, str | None]:
        gaps = {measure: np.flatnonzero(np.isnan(v)) for measure, v in self.values.items()}
        return {
            m: f"{self.names[gap[0]]!r} has none" if len(gap) else None for m, gap in gaps.items()
        }


def check_size(nodes: int, arcs: int, line: int | None = None) -> None:
    if nodes > MAX_NODES or arcs > MAX_ARCS:
        raise TooLargeError(
            f"the graph has {nodes:,} nodes and {arcs:,} arcs or more, "
            f"but the limits are {MAX_NODES:,} and {MAX_ARCS:,}",
            line,
        )


def _as_text(name: Any) -> str:
    return str(name).strip().casefold().removesuffix(".0")
