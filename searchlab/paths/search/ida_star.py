"""IDA*: depth-first search within a bound on f = g + h, raised each time to the least f cut off."""

from math import inf

from searchlab.paths.route import Route
from searchlab.paths.space import Space
from searchlab.paths.tree import NONE

FOUND = -1.0


def ida_star(space: Space, route: Route, weight: float) -> int:
    """The goal's depth."""
    h = space.h(space.start)
    bound = weight * h
    while bound != inf:
        route.begin_iteration(space)
        bound = within(space, route, weight, bound, space.start, space.nowhere, 0.0, h, 0)
        if bound == FOUND:
            return route.depth
        if not route.may_go_on:
            break
    return NONE


def within(
    space: Space,
    route: Route,
    weight: float,
    bound: float,
    state: int,
    parent: int,
    g: float,
    h: float,
    depth: int,
) -> float:
    """FOUND, or the least f beyond the bound."""
    route.enter(space, state, depth)
    if space.is_goal(state):
        return FOUND
    least = inf
    for child, cost in space.successors(state, parent):
        if cost == 0 and route.holds(child, depth):  # No bound would end a free cycle.
            continue
        child_h = space.h_after(h, child)
        f = g + cost + weight * child_h
        if f <= bound:
            f = within(space, route, weight, bound, child, state, g + cost, child_h, depth + 1)
            if f == FOUND:
                return FOUND
        else:
            route.note_cut_off(depth)
        least = min(least, f)
    return least
