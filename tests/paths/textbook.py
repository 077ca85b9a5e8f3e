"""The seven orders, written naively from the manual's definitions, as an oracle for the counts."""

from itertools import count
from math import inf


class Counted:
    def __init__(self, problem):
        self.problem, self.steps, self.expanded, self.widest = problem, 1, 0, 0

    def children(self, path):
        """A path is a tuple of (state, g)."""
        self.expanded += 1
        state, g = path[-1]
        for _, child, cost in self.problem.successors(state):
            if len(path) == 1 or child != path[-2][0]:
                self.steps += 1
                yield path[-1], (child, g + cost)


def search(problem, order, h, weight=1):
    """The cost or None, the steps, the expansions and the peak frontier."""
    counted = Counted(problem)
    if order in ("ids", "idastar"):
        cost = _deepening(counted, order == "ids", lambda state: weight * h(state))
    else:
        cost = _with_frontier(counted, order, lambda state: weight * h(state))
    return cost, counted.steps, counted.expanded, counted.widest


def _with_frontier(counted, order, h):
    ranks = {
        "bfs": lambda state, g, age, turn: age,
        "dfs": lambda state, g, age, turn: (-turn, age),
        "ucs": lambda state, g, age, turn: (g, age),
        "greedy": lambda state, g, age, turn: (h(state), age),
        "astar": lambda state, g, age, turn: (g + h(state), -g, -age),
        "astar+oldest": lambda state, g, age, turn: (g + h(state), age),
    }
    start, ages = counted.problem.initial, count()
    waiting, cheapest = {None: ((start, 0),)}, {start: 0}
    while waiting:
        counted.widest = max(counted.widest, len(waiting))
        path = waiting.pop(min(waiting))
        state, g = path[-1]
        if g > cheapest[state]:
            continue
        if counted.problem.is_goal(state):
            return g
        for longer in counted.children(path):
            child, g = longer[-1]
            if child not in cheapest or (order[0] in "ua" and g < cheapest[child]):
                cheapest[child] = g
                waiting[ranks[order](child, g, next(ages), counted.expanded)] = longer
    return None


def _deepening(counted, by_moves, h):
    def paths_from(path, depth):
        counted.widest = max(counted.widest, depth)
        yield path[-1]
        if by_moves and depth == bound:
            beyond.append(bound + 1)
            return
        for longer in counted.children(path):
            f = longer[-1][1] + h(longer[-1][0])
            if by_moves or f <= bound:
                yield from paths_from(longer, depth + 1)
            else:
                beyond.append(f)

    start = counted.problem.initial
    bound = 0 if by_moves else h(start)
    while bound < inf:
        beyond = []
        for state, g in paths_from(((start, 0),), 0):
            if counted.problem.is_goal(state):
                return g
        bound = min(beyond, default=inf)
    return None


ORDERS = ["bfs", "dfs", "ucs", "greedy", "astar", "astar+oldest", "ids", "idastar"]


def counts_of(result):
    return result.cost, result.steps, result.expanded, result.peak_frontier
