"""Where on the Earth a graph's nodes are."""

import re
from typing import Any

import numpy as np

from searchlab.paths.graph.arcs import Arcs

EARTH_RADIUS = 6_371_009
"""In metres."""

_IN_DEGREES = re.compile(r"\b(?:4326|crs84|longlat)\b", re.IGNORECASE)


def take_crs(arcs: Arcs, crs: object) -> None:
    """A graph that names its coordinate system is a map."""
    if crs is not None:
        arcs.is_map, arcs.per_degree = True, int(bool(_IN_DEGREES.search(str(crs))))


def degrees_in(values: dict[str, Any], per_degree: int) -> Any:
    """A row of latitudes and one of longitudes; or None, unless every node has both."""
    for first, second, unit in (("lat", "lon", 1), ("y", "x", per_degree)):
        if unit and first in values and second in values:
            degrees = np.array([values[first], values[second]]) / unit
            if (abs(degrees) <= [[90], [360]]).all():
                return degrees
    return None


def unit_vectors(degrees: Any) -> Any:
    """A row for each place. They have no seam at the antimeridian or the poles."""
    lat, lon = np.radians(degrees)
    vectors = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    return vectors + 4 - 4  # Rounds, so that 180 east is 180 west, and a pole is one point.


def angles(chords: Any) -> Any:
    return 2 * np.arcsin(np.minimum(chords / 2, 1))


def flattened(degrees: Any) -> Any:
    """East and north, on one scale at the middle latitude."""
    lat, lon = degrees
    lon = min(lon, lon % 360, key=np.ptp)  # The map may span the antimeridian.
    return np.column_stack([lon * np.cos(np.radians((lat.min() + lat.max()) / 2)), lat])
