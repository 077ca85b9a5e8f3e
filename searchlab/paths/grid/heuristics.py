"""Distances to the goal if there were no walls, and every cell were as cheap as the cheapest."""

from math import sqrt

from searchlab.paths.grid.space import GridSpace
from searchlab.paths.moves import DIAGONAL_COST


def manhattan(space: GridSpace, state: int) -> float:
    """Exact for four ways. With diagonals, it overestimates."""
    across, down = space.gaps(state)
    return space.least_cost * (across + down)


def octile(space: GridSpace, state: int) -> float:
    """Exact for eight ways."""
    return space.distance(state, DIAGONAL_COST)


def euclidean(space: GridSpace, state: int) -> float:
    across, down = space.gaps(state)
    return space.least_cost * sqrt(across * across + down * down)
