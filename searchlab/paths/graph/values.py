"""Lists of edges, dicts of dicts and networkx graphs, to arcs."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, cast

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import Arcs
from searchlab.paths.graph.network import Network


def network_from(
    edges: Any, directed: bool | None, h: Any, coordinates: Any, weight: str | None
) -> Network:
    arcs, is_networkx = Arcs(), hasattr(edges, "is_directed") and hasattr(edges, "adjacency")
    if isinstance(edges, str) or not hasattr(edges, "__iter__"):
        cure = "read a file with paths.read"
        raise InputError(f"a graph is a list of edges, a dict of dicts or networkx's: {cure}")
    try:
        for name in edges if is_networkx or isinstance(edges, Mapping) else ():
            arcs.number(name)
        for tail, head, *rest in _edges(edges, is_networkx):
            (cost,) = rest or [1]
            arcs.add(tail, head, float(_among(cost, weight) if isinstance(cost, Mapping) else cost))
        for name, known in edges.nodes(data=True) if is_networkx else ():
            known = dict(zip("xy", known.get("pos", ()), strict=False)) | known
            for measure in known.keys() & {*("h" * (h is None)), *("xy" * (coordinates is None))}:
                arcs.describe(name, measure, float(known[measure]))
        for name, value in dict(() if h is None else h).items():
            arcs.describe(name, "h", float(value))
        for name, (x, y) in dict(() if coordinates is None else coordinates).items():
            arcs.describe(name, "x", float(x))
            arcs.describe(name, "y", float(y))
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        forms = "an edge is (from, to) or (from, to, cost); h and coordinates are dicts by node"
        raise InputError(f"cannot take this as a graph ({error}): {forms}") from None
    # Adjacency lists say which way each arc goes, and networkx lists an edge from both ends.
    return Network(
        arcs, is_networkx or isinstance(edges, Mapping) if directed is None else directed
    )


def _among(attributes: Mapping[Any, Any], weight: str | None) -> Any:
    numbers = [name for name, value in attributes.items() if isinstance(value, Real)]
    if weight is not None and weight not in attributes and numbers:
        cure = f"give weight={numbers[0]!r}, or weight=None for a cost of 1"
        raise InputError(f"an edge has no attribute {weight!r}: {cure}")
    return attributes.get(weight, 1)


def _edges(graph: Any, is_networkx: bool) -> Iterator[Any]:
    if not (is_networkx or isinstance(graph, Mapping)):
        rows = graph.to_numpy(object) if hasattr(graph, "to_numpy") else graph
        yield from rows.tolist() if hasattr(rows, "tolist") else rows
        return
    is_multiple = is_networkx and graph.is_multigraph()
    for tail, heads in graph.adjacency() if is_networkx else graph.items():
        for item in heads.items() if isinstance(heads, Mapping) else heads:
            head, cost = item if isinstance(heads, Mapping) or _has_cost(item, graph) else (item, 1)
            costs = cast(Any, cost).values() if is_multiple else [cost]
            yield from ((tail, head, one) for one in costs)


def _has_cost(item: Any, graph: Mapping[Any, Any]) -> bool:
    """Whether an item of a list of neighbours is (node, cost), and not itself a node."""
    is_pair = isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Real)
    return is_pair and isinstance(item[0], tuple) == isinstance(next(iter(graph)), tuple)
