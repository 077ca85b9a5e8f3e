"""Best-first search: expand the node of lowest f. Three choices of f give three algorithms.

uniform-cost search    f = g
greedy search          f = h
A*                     f = g + h
"""

from searchlab.core.layout import Struct
from searchlab.paths.frontier import PriorityQueue
from searchlab.paths.space import Space
from searchlab.paths.tree import NONE, Tree


class Ranking(Struct):
    weight_of_g: float
    weight_of_h: float
    prefers_deep: bool
    """Whether ties go to the higher g."""

    def __init__(self, weight_of_g: float, weight_of_h: float, prefers_deep: bool) -> None:
        self.weight_of_g, self.weight_of_h = weight_of_g, weight_of_h
        self.prefers_deep = prefers_deep

    def key(self, space: Space, state: int, g: float) -> tuple[float, float]:
        h = space.h(state) if self.weight_of_h else 0.0
        return self.weight_of_g * g + self.weight_of_h * h, -g if self.prefers_deep else 0.0


def best_first(space: Space, tree: Tree, frontier: PriorityQueue, ranking: Ranking) -> int:
    frontier.push(tree.add(space.start, NONE, 0.0), ranking.key(space, space.start, 0.0))
    while frontier.size > 0:
        space.note_frontier(frontier.size)
        node = frontier.pop()
        if tree.is_stale(node):
            continue
        if space.is_goal(tree.state(node)):
            return node
        for child, g in tree.successors(space, node):
            known = tree.find(child)
            # Greedy search ignores g, so to it a cheaper path is no better.
            if known == NONE or (g < tree.g(known) and ranking.weight_of_g):
                frontier.push(tree.add(child, node, g), ranking.key(space, child, g))
    return NONE
