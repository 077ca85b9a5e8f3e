"""A start or a goal that is given by its coordinates, to the nearest node."""

import logging
import re
from contextlib import suppress
from typing import Any

import numpy as np

from searchlab.core.errors import InputError
from searchlab.paths.graph.globe import EARTH_RADIUS, angles, unit_vectors
from searchlab.paths.graph.network import Network

_ALWAYS_TOLD = 4


def has_points(network: Network) -> bool:
    """Where nodes are named by pairs, another pair is a missing node, such as a wall."""
    is_placed = network.globe is not None or not network.why_lacking("a point", "xy")
    return is_placed and not isinstance(network.names[0], tuple)


def point_in(given: Any) -> tuple[float, float] | None:
    with suppress(TypeError, ValueError, OverflowError):
        parts = re.split(r"[,;\s]+", given.strip("()[] ")) if isinstance(given, str) else given
        first, second = map(float, parts)
        if abs(first) < 1e100 > abs(second):
            return first, second
    return None


def node_near(network: Network, point: tuple[float, float], role: str) -> int:
    """The point is a latitude and a longitude if the nodes have them; else x and y."""
    is_globe, what = network.globe is not None, f"the {role} {point[0]:.10g},{point[1]:.10g}"
    axes = network.globe if is_globe else np.array([network.values[axis] for axis in "xy"])
    places = network.vectors() if is_globe else axes.T
    low, high = network.remembered("box", lambda: (places.min(axis=0), places.max(axis=0)))

    def place_of(pair: tuple[float, float]) -> Any:
        """None if it is farther off the map than a quarter of its diagonal."""
        place = unit_vectors(pair)[0] if is_globe else np.array(pair)
        is_near = np.linalg.norm(place - place.clip(low, high)) <= np.linalg.norm(high - low) / 4
        return place if is_near and not (is_globe and abs(pair[0]) > 90) else None

    if (place := place_of(point)) is None:
        names = ("latitude", "longitude") if is_globe else "xy"
        spans = (f"{n} is {a.min():.8g} to {a.max():.8g}" for n, a in zip(names, axes, strict=True))
        cure = "" if is_globe else ": its nodes have no latitudes, so give X,Y"
        cure = cure if place_of(point[::-1]) is None else f": give the {names[0]} first"
        raise InputError(f"{what} is far outside the map, where {' and '.join(spans)}{cure}")
    gaps = np.linalg.norm(places - place, axis=1)
    node, told = int(gaps.argmin()), network.remembered("gaps", list[float])
    if len(told) < _ALWAYS_TOLD or gaps[node] > max(told):  # Of many, only the farthest so far.
        told.append(gaps[node])
        gap = f"{angles(gaps[node]) * EARTH_RADIUS:,.0f} m" if is_globe else f"{gaps[node]:.4g}"
        logging.getLogger("searchlab").warning(
            "%s is taken as the node %.40s, %s away", what, network.names[node], gap
        )
    return node
