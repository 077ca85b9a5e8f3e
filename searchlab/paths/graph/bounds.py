"""Whether what is known of a graph's nodes can overestimate the cost to a goal."""

from typing import Any, NamedTuple

import numpy as np

from searchlab.core.shared import derived
from searchlab.paths.graph.globe import EARTH_RADIUS, angles
from searchlab.paths.graph.network import Network
from searchlab.paths.moves import ROUNDING

_FAR_CHEAPER = 10  # More than a motorway is quicker than a lane.


class Scale(NamedTuple):
    factor: float
    """The most by which straight lines can be multiplied, and never overestimate."""
    arc: str = ""
    """One that allows no more, if that is worth a notice."""


def overestimate(network: Network, goal: int) -> str | None:
    """The node whose h most exceeds its true distance, if any does."""
    h = network.values["h"]

    def worst(distances: Any) -> str | None:
        is_over = h > distances * ROUNDING
        if not is_over.any():
            return None
        node = int(np.argmax(np.where(is_over, h - distances, 0)))
        truth = f"its true distance to {network.names[goal]!s:.40} is {distances[node]:.10g}"
        return f"{network.names[node]!s:.40} has h = {h[node]:.10g}, but {truth}"

    if h[goal] > 0:
        return f"the goal {network.names[goal]!s:.40} has h = {h[goal]:.10g}"
    if _is_consistent(network):  # Then it is admissible too, which spares the search.
        return None
    return network.remembered(("overestimate", goal), lambda: worst(_distances_to(network, goal)))


@derived
def straight_line_scale(network: Network) -> Scale:
    if network.why_lacking("euclidean", "xy"):
        return Scale(1)
    tails, heads, costs = _arcs(network)
    x, y = network.values["x"], network.values["y"]
    lengths = np.hypot(x[tails] - x[heads], y[tails] - y[heads])
    short = np.flatnonzero(costs * ROUNDING < lengths)
    if not len(short):
        return Scale(1)
    arc = short[np.argmin(costs[short] / lengths[short])]
    words = _in_words(network, arc, f"{lengths[arc]:.6g}")
    return Scale(float(costs[arc] / lengths[arc]), words)


@derived
def great_circle_scale(network: Network) -> Scale:
    """The least cost of a radian. An arc of no length bounds nothing."""
    (tails, heads, costs), places = _arcs(network), network.vectors()
    lengths = angles(np.linalg.norm(places[tails] - places[heads], axis=1))
    if not len(arcs := np.flatnonzero(lengths)):
        return Scale(0.0)
    rates = costs[arcs] / lengths[arcs]
    arc, least = arcs[rates.argmin()], float(rates.min())
    words = _in_words(network, arc, f"{lengths[arc] * EARTH_RADIUS:,.6g} m")
    return Scale(least / ROUNDING, words if least <= np.median(rates) / _FAR_CHEAPER else "")


def _in_words(network: Network, arc: Any, length: str) -> str:
    tail, head = np.searchsorted(network.first, arc, "right") - 1, network.heads[arc]
    ends = f"{network.names[tail]!s:.40} to {network.names[head]!s:.40}"
    return f"{ends} costs {network.costs[arc]:.6g}, and is {length} long"


def _arcs(network: Network) -> tuple[Any, Any, Any]:
    tails = np.repeat(np.arange(len(network.names)), np.diff(network.first))
    return tails, network.heads[:-1], network.costs[:-1]


@derived
def _is_consistent(network: Network) -> bool:
    (tails, heads, costs), h = _arcs(network), network.values["h"]
    return not (h[tails] > costs + h[heads]).any()


def _distances_to(network: Network, goal: int) -> Any:
    from scipy.sparse import csgraph, csr_array  # Slow to load, and seldom needed.

    size, (_, heads, costs) = len(network.names), _arcs(network)
    backward: Any = csr_array((costs, heads, network.first), (size, size)).T
    return csgraph.dijkstra(backward, indices=[goal])[0]
