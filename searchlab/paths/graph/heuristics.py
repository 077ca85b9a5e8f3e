"""Estimates from what is known of the nodes. `bounds` holds them against the graph."""

from math import sqrt

from searchlab.paths.graph.space import GraphSpace


def given(space: GraphSpace, state: int) -> float:
    return space.given[state]


def euclidean(space: GraphSpace, state: int) -> float:
    across, down = space.x[state] - space.x[space.goal], space.y[state] - space.y[space.goal]
    return space.scale * sqrt(across * across + down * down)


def haversine(space: GraphSpace, state: int) -> float:
    """From the chord, by the first terms of the arcsine: quick, and never too long."""
    places, here, goal = space.vectors, 3 * state, 3 * space.goal
    x, y = places[here] - places[goal], places[here + 1] - places[goal + 1]
    z = places[here + 2] - places[goal + 2]
    square = x * x + y * y + z * z
    return space.scale * sqrt(square) * (1 + square * (1 / 24 + square * (3 / 640)))
