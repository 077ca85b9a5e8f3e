"""Draws queries on a map or a graph at random, for `--random`."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from searchlab.core.entry import AT_RANDOM, FROM_PYTHON
from searchlab.core.errors import UsageError
from searchlab.paths.instance import PathEntry
from searchlab.paths.options import QueryOptions


def drawn_queries(
    maps: Iterable[Any] | None,
    options: QueryOptions,
    arcs_of: Callable[[Any], tuple[Any, Any]],
    count: int,
    seed: int,
) -> Iterator[PathEntry]:
    """`maps` has an entry for each, with any query. `arcs_of` gives its `first` and `heads`."""
    if maps is None:
        raise UsageError("--random draws queries on a map or a graph: name one")
    if not (options.start is options.goal is options.queries is None):
        raise UsageError("--random draws the queries: drop --start, --goal and --queries")
    for entry in maps:
        if (problem := entry.instance) is None:
            yield entry
            continue
        # Each map is a source of its own, so that a larger count only adds to the end of each.
        line, decode, number = f":{entry.line}" * (entry.line > 1), problem.space().decode, 0
        is_file = entry.source not in (FROM_PYTHON, "<stdin>")
        source = f"{entry.source}{line} {AT_RANDOM}" if is_file else AT_RANDOM + line
        for number, ends in enumerate(islice(_pairs(*arcs_of(problem), seed), count), 1):
            yield PathEntry(number, problem.query(*map(decode, ends)), source=source)
        if not number:
            fault = "no query can be drawn, since no move leads anywhere"
            yield PathEntry(entry.line, None, fault, source=entry.source)
        elif number < count:
            logging.getLogger("searchlab").warning("%s has only %d queries", entry.place, number)


def _pairs(first: Any, heads: Any, seed: int) -> Iterator[tuple[int, int]]:
    """Any start that leads somewhere, then any other state that it reaches. None comes twice."""
    from scipy.sparse import csgraph, csr_array  # Slow to load.

    size, random = len(first) - 1, Random(f"{seed}")
    graph: Any = csr_array((np.ones(len(heads)), heads, first), (size, size))
    regions = csgraph.connected_components(graph, connection="strong")[1]
    members = np.unique(regions, return_index=True)[1]

    @lru_cache(8)
    def reached_from(region: int) -> Any:
        return np.sort(csgraph.breadth_first_order(graph, members[region])[0])

    starts, taken = np.flatnonzero(np.diff(first)), dict[int, set[int]]()
    while len(starts):
        start = int(starts[at := int(random.random() * len(starts))])
        goals, used = reached_from(regions[start]), taken.setdefault(start, {start})
        if len(used) == len(goals):
            starts = np.delete(starts, at)
            continue
        while (goal := int(goals[int(random.random() * len(goals))])) in used:
            pass
        used.add(goal)
        yield start, goal
