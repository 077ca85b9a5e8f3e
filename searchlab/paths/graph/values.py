"""Lists of edges, dicts of dicts, DataFrames and networkx graphs, to arcs."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from math import inf, isfinite
from numbers import Real
from typing import Any

import numpy as np

from searchlab.core.errors import InputError
from searchlab.core.spelling import suggestion_or_choices
from searchlab.paths.graph.arcs import BOTH, FORWARD, Arcs
from searchlab.paths.graph.columns import columns_named, costs_its_length
from searchlab.paths.graph.globe import take_crs
from searchlab.paths.graph.network import Network
from searchlab.paths.headings import MEASURES
from searchlab.reading.lines import HEAD_LINES
from searchlab.reading.notices import Notices
from searchlab.reading.reader import first_in

Weight = str | Callable[[Any, Any, Any], float | None] | None
Edge = tuple[Any, Any, Any, int]
"""Its ends; its cost or attributes, or None for neither; and its way."""

_USUAL = "weight"
_ANGLES = {key: m for m in ("lat", "lon") for key in MEASURES[m].pattern.split("|")}
_CURE = "choose with weight=NAME, or give weight=None for a cost of 1"


def network_from(
    edges: Any, directed: bool | None, h: Any, coordinates: Any, weight: Weight
) -> Network:
    if isinstance(edges, str) or not hasattr(edges, "__iter__"):
        cure = "read a file with paths.read"
        raise InputError(f"a graph is a list of edges, a dict of dicts or networkx's: {cure}")
    arcs = arcs_from(edges, weight)
    with _explaining_faults():
        for name, known in edges.nodes(data=True) if _is_networkx(edges) else ():
            known = dict(zip("xy", known.get("pos", ()), strict=False)) | known
            for measure in known.keys() & {*("h" * (h is None)), *("xy" * (coordinates is None))}:
                arcs.describe(name, measure, float(known[measure]))
            for key, value in known.items() if coordinates is None else ():
                if (measure := _ANGLES.get(key)) and isinstance(value, Real) and isfinite(value):
                    arcs.describe(name, measure, float(value))
        if _is_networkx(edges) and coordinates is None:
            take_crs(arcs, edges.graph.get("crs"))
        for name, value in dict(() if h is None else h).items():
            arcs.describe(name, "h", float(value))
        for name, (x, y) in dict(() if coordinates is None else coordinates).items():
            arcs.describe(name, "x", float(x))
            arcs.describe(name, "y", float(y))
    return Network(arcs, directed)


def arcs_from(edges: Any, weight: Weight) -> Arcs:
    arcs = Arcs()
    with _explaining_faults():
        _add_edges(arcs, edges, weight)
    return arcs


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        forms = "an edge is (from, to) or (from, to, cost); h and coordinates are dicts by node"
        raise InputError(f"cannot take this as a graph ({error}): {forms}") from error


def is_edge(item: object) -> bool:
    """Nodes may be pairs, so a tuple of two pairs is an edge, and a list of them a graph."""
    is_short_tuple = isinstance(item, tuple) and 2 <= len(item) <= 4
    return is_short_tuple or isinstance(first_in(item), str | Real)


def _is_networkx(value: Any) -> bool:
    return hasattr(value, "is_directed") and hasattr(value, "adjacency")


def _is_osmnx(graph: Any) -> bool:
    """And has no cost but its lengths."""
    is_map = _is_networkx(graph) and "crs" in graph.graph
    return is_map and costs_its_length({key for *_, data in graph.edges(data=True) for key in data})


def _add_edges(arcs: Arcs, value: Any, weight: Weight) -> None:
    # networkx has no public way from a view of edges to its graph, which knows their direction.
    graph: Any = getattr(getattr(value, "_viewer", value), "_graph", None)
    whole = value if _is_networkx(value) else graph
    if weight == _USUAL and _is_osmnx(whole) and getattr(value, "_data", True) in (True, False):
        weight = "length"
    if _is_networkx(graph) and not _is_networkx(value):
        shown, default = getattr(value, "_data", True), getattr(value, "_default", None)
        weight = shown if weight == _USUAL and not isinstance(shown, bool) else weight
        _add_weighed(arcs, _in_view(value, graph), weight, 1 if default is None else default)
        for name in graph:
            arcs.number(name)
    elif _is_networkx(value) or isinstance(value, Mapping):
        for name in value:
            arcs.number(name)
        _add_weighed(
            arcs, _adjacent(dict(value.adjacency()) if _is_networkx(value) else value), weight
        )
    elif hasattr(value, "columns") and not _is_numbered(value.columns):
        _add_frame(arcs, value, weight)
    else:
        _add_weighed(arcs, _listed(value), weight)


def _add_weighed(arcs: Arcs, edges: Iterable[Edge], weight: Weight, default: float = 1) -> None:
    """As in networkx, an edge without the attribute costs 1, and a cost of None hides it."""
    seen: dict[Any, Any] = {}
    for tail, head, known, way in edges:
        if weight == _USUAL and type(known) in (int, float):  # The usual case, kept quick.
            seen[_USUAL] = known
            arcs.add(tail, head, float(known), way)
            continue
        if not isinstance(known, Mapping):
            known = {} if known is None else {_USUAL: known}
        if callable(weight):
            costs = [weight(tail, head, known)]
        else:
            is_multiple = known and all(isinstance(one, Mapping) for one in known.values())
            costs = []
            for one in known.values() if is_multiple else [known]:
                seen.update(one)
                costs.append(1 if weight is None else one.get(weight, default))
        for cost in costs:
            arcs.add(tail, head, inf if cost is None else float(cost), way)
    if weight is None or callable(weight) or weight in seen or not arcs.costs:
        return
    numbers = [name for name, value in seen.items() if isinstance(value, Real)]
    if numbers or weight != _USUAL:
        cure = "".join(f"weight={name!r}, or " for name in numbers[:5])
        raise InputError(
            f"no edge has the attribute {weight!r}: give {cure}weight=None for a cost of 1"
        )


def _in_view(view: Any, graph: Any) -> Iterator[Edge]:
    for tail, head in dict.fromkeys(edge[:2] for edge in view):
        yield tail, head, graph[tail][head], FORWARD
        if not graph.is_directed():
            yield head, tail, graph[tail][head], FORWARD


def _adjacent(graph: Mapping[Any, Any]) -> Iterator[Edge]:
    for tail, heads in graph.items():
        for item in heads.items() if isinstance(heads, Mapping) else heads:
            is_pair = isinstance(heads, Mapping) or _has_cost(item, graph)
            head, known = item if is_pair else (item, None)
            yield tail, head, _stated(known) if is_pair else None, FORWARD


def _has_cost(item: Any, graph: Mapping[Any, Any]) -> bool:
    """Whether an item of a list of neighbours is (node, cost), and not itself a node."""
    is_pair = isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Real)
    return is_pair and isinstance(item[0], tuple) == isinstance(next(iter(graph)), tuple)


def _stated(cost: Any) -> Any:
    if cost is None:
        raise InputError("an edge's cost is None: give a number, or inf for no arc")
    return cost


def _listed(edges: Any) -> Iterator[Edge]:
    if hasattr(edges, "tocoo"):
        raise InputError("this is a sparse matrix: give networkx.from_scipy_sparse_array of it")
    rows = edges.to_numpy(object) if hasattr(edges, "to_numpy") else edges
    if isinstance(rows, np.ndarray) and rows.shape == (3, 3) and not rows.diagonal().any():
        cure = "give a matrix as networkx.from_numpy_array of it, and edges as a list"
        raise InputError(f"this may be a 3x3 matrix or three edges: {cure}")
    for tail, head, *rest in rows.tolist() if hasattr(rows, "tolist") else rows:
        if len(rest) == 2 and isinstance(rest[1], Mapping):
            del rest[0]  # A multigraph's key.
        (known,) = map(_stated, rest) if rest else [None]
        yield tail, head, known, BOTH


def _is_numbered(labels: Any) -> bool:
    return len(labels) <= 3 and list(labels) == list(range(len(labels)))


def _add_frame(arcs: Arcs, frame: Any, weight: Weight) -> None:
    """Its column names are read as a file's header is."""
    if list(frame.index.names) == ["u", "v", "key"]:  # OSMnx's.
        frame = frame.reset_index()
    header, rows, notices = list(map(str, frame.columns)), frame.to_numpy(object), Notices()
    if list(frame.index) == list(frame.columns):  # An adjacency matrix.
        costs = frame.fillna(0).to_dict("index")
        arcs_by_node = {a: {b: c for b, c in row.items() if c} for a, row in costs.items()}
        _add_edges(arcs, arcs_by_node, weight)
        return
    if len(header) < 2:
        raise InputError("a table of edges needs a column for each of the two nodes")
    gaps, chosen = frame.isna().to_numpy(), None if weight == _USUAL else list[int]()
    if weight in header:
        chosen = [header.index(weight)]
    elif isinstance(weight, str) and weight != _USUAL:
        raise InputError(f"no column {weight!r}{suggestion_or_choices(weight, header)}")
    texts = np.where(gaps[:HEAD_LINES], "", rows[:HEAD_LINES])
    columns = columns_named(header, [list(map(str, row)) for row in texts], chosen, notices, _CURE)
    for label, row, is_gap in zip(frame.index, rows.tolist(), gaps, strict=True):
        tail, head, way = row[columns.tail], row[columns.head], columns.way
        if is_gap[columns.tail] or is_gap[columns.head]:
            raise InputError(f"row {label} lacks a node: fill it in, or drop the row")
        if (direction := columns.direction) and not is_gap[direction.at]:
            way = direction.way(str(row[direction.at]), BOTH)
        cost = 1 if columns.cost is None else row[columns.cost]
        if callable(weight):
            cost = weight(tail, head, dict(zip(frame.columns, row, strict=True)))
        arcs.add(tail, head, inf if cost is None and callable(weight) else float(cost), way)
    if not callable(weight):
        notices.give("the DataFrame")
