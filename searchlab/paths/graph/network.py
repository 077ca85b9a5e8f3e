"""The nodes and arcs of a graph, which all its queries share."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from searchlab.core.shared import Shared, derived
from searchlab.core.spelling import suggestion
from searchlab.paths.graph.arcs import BACKWARD, BOTH, Arcs, as_text
from searchlab.paths.graph.globe import degrees_in, unit_vectors

_MOST_NAMES_COMPARED = 500


class Network(Shared):
    """A node's arcs are `first[node]` up to `first[node + 1]`, in `heads` and `costs`."""

    def __init__(self, arcs: Arcs, directed: bool | None) -> None:
        """`directed` overrides the way that each edge says it goes."""
        self.names: Sequence[Any] = range(1, arcs.count + 1) if arcs.count else list(arcs.numbers)
        size = len(self.names)
        tails, heads, costs = map(np.array, (arcs.tails, arcs.heads, arcs.costs))
        ways = np.array(arcs.ways)
        back = np.flatnonzero(ways == BACKWARD)
        tails[back], heads[back] = heads[back], tails[back]
        is_two_way = ways == BOTH if directed is None else np.full(len(ways), not directed)
        if is_two_way.any():
            is_arc = np.column_stack([np.ones_like(is_two_way), is_two_way]).ravel()
            tails, heads = (
                np.column_stack([tails, heads]).ravel()[is_arc],
                np.column_stack([heads, tails]).ravel()[is_arc],
            )
            costs = costs.repeat(2)[is_arc]
        kept = _without_parallels(tails.astype(np.int64) * size + heads, costs)
        kept = kept[np.argsort(tails[kept], kind="stable")]
        self.first = np.searchsorted(tails[kept], np.arange(size + 1)).astype(np.int32)
        # One more, since compiled code cannot point at an empty array.
        self.heads, self.costs = (np.pad(column[kept], (0, 1)) for column in (heads, costs))
        self.values = {measure: np.full(size, np.nan) for measure in sorted(arcs.values)}
        for measure, column in self.values.items():
            column[list(arcs.values[measure])] = list(arcs.values[measure].values())
        self.globe = degrees_in(self.values, arcs.per_degree)
        self.is_map = arcs.is_map or self.globe is not None
        self.values = {m: column for m, column in self.values.items() if m not in ("lat", "lon")}
        tables = self.first, self.heads, self.costs, *self.values.values()
        self._seal(self.names, list(self.values), *tables)

    def find(self, name: Any) -> int | None:
        """A node's number, from its name or from that as text."""
        if isinstance(self.names, range):
            text = str(name).strip().removesuffix(".0")[:20]
            return int(text) - 1 if text.isdecimal() and int(text) in self.names else None
        with suppress(KeyError, TypeError):
            return self.numbering()(name)
        return self._numbers_by_text().get(as_text(name))

    def nearest(self, name: Any) -> str:
        """The end of a sentence on a name that is no node's."""
        if isinstance(self.names, range):
            return f": they are numbered 1 to {len(self.names):,}"
        typed, names = str(name)[:60], (str(name)[:60] for name in self.names)
        if len(self.names) > _MOST_NAMES_COMPARED:
            names = (n for n in names if n[:3] == typed[:3] or n[-3:] == typed[-3:])
        return suggestion(typed, list(islice(names, _MOST_NAMES_COMPARED)))

    def why_lacking(self, what: str, measures: str) -> str | None:
        """If some node lacks one of the measures that `what` needs."""
        if measures == "globe":
            fault = f"{what} needs each node's latitude and longitude, in degrees: see --nodes"
            return fault if self.globe is None else None
        for measure in measures:
            if lack := self._lacks().get(measure, "the nodes have none"):
                return f"{what} needs each node's {measure}, but {lack}: see --nodes"
        return None

    @derived
    def views(self) -> dict[str, "memoryview[Any]"]:
        tables = dict.fromkeys("hxy", self.costs) | self.values
        tables |= {"first": self.first, "heads": self.heads, "costs": self.costs}
        return {name: table.data for name, table in tables.items()}

    @derived
    def vectors(self) -> Any:
        return unit_vectors(self.globe)

    @derived
    def degrees(self) -> list[int]:
        return list(np.unique(np.diff(self.first)).tolist())

    @derived
    def reversed_arcs(self) -> tuple[Any, Any, Any, list[int]]:
        """Views of `first`, `heads` and `costs`, and the `degrees`, with each arc turned round."""
        nodes = np.arange(len(self.first), dtype=self.heads.dtype)
        order = np.argsort(self.heads[:-1], kind="stable")
        first = np.searchsorted(self.heads[order], nodes).astype(np.int32)
        tails = nodes[:-1].repeat(np.diff(self.first))
        heads, costs = (np.pad(column[order], (0, 1)) for column in (tails, self.costs))
        return first.data, heads.data, costs.data, np.unique(np.diff(first)).tolist()

    @derived
    def numbering(self) -> Callable[[Any], int]:
        """From a node's exact name to its number."""
        if isinstance(self.names, range):
            return self.names.index
        return {name: number for number, name in enumerate(self.names)}.__getitem__

    @derived
    def _numbers_by_text(self) -> dict[str, int | None]:
        """None where two names read alike."""
        numbers: dict[str, int | None] = {}
        for number, text in enumerate(map(as_text, self.names)):
            numbers[text] = None if text in numbers else number
        return numbers

    @derived
    def _lacks(self) -> Mapping[str, str | None]:
        gaps = {measure: np.flatnonzero(np.isnan(v)) for measure, v in self.values.items()}
        return {
            m: f"{self.names[gap[0]]!r} has none" if len(gap) else None for m, gap in gaps.items()
        }


def _without_parallels(pairs: Any, costs: Any) -> Any:
    """The places of the arcs to keep: of parallel ones, the first of the cheapest."""
    order = np.argsort(pairs)
    repeats = np.flatnonzero(np.diff(pairs[order]) == 0)
    rivals = np.sort(order[np.union1d(repeats, repeats + 1)])
    rivals = rivals[np.lexsort((costs[rivals], pairs[rivals]))]
    return np.delete(np.arange(len(pairs)), rivals[np.diff(pairs[rivals], prepend=-1) == 0])
