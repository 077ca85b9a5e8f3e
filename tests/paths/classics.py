"""Classic problems, in the idioms in which people write them."""

import math
from itertools import permutations

import numpy as np

from searchlab import paths


class Pancakes(paths.Problem):
    reversible = True

    def __init__(self, initial):
        self.initial, self.goal = initial, tuple(sorted(initial))

    def successors(self, state):
        for k in range(2, len(state) + 1):
            yield k, state[:k][::-1] + state[k:], 1

    def h(self, state):
        gaps = 0
        for i in range(len(state) - 1):
            gaps += abs(state[i] - state[i + 1]) > 1
        return gaps


class Jugs(paths.Problem):
    def __init__(self, sizes=(8, 5, 3)):
        self.sizes, self.initial = sizes, (sizes[0], 0, 0)

    def successors(self, state):
        for source, target in permutations(range(len(state)), 2):
            amount = min(state[source], self.sizes[target] - state[target])
            if amount > 0:
                child = list(state)
                child[source] -= amount
                child[target] += amount
                yield f"pour {source} into {target}", tuple(child), amount / 2

    def is_goal(self, state):
        return self.sizes[0] // 2 in state


class Missionaries(paths.Problem):
    initial, goal, reversible = (3, 3, True), (0, 0, False), True

    def is_safe(self, m, c):
        if not all(0 <= n <= 3 for n in (m, c)):
            return False
        return (m == 0 or m >= c) and (m == 3 or 3 - m >= 3 - c)

    def successors(self, state):
        m, c, boat = state
        sign, moves = -1 if boat else 1, []
        for dm, dc in [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]:
            if self.is_safe(m + sign * dm, c + sign * dc):
                action = "M" * dm + "C" * dc + (" over" if boat else " back")
                moves.append((action, (m + sign * dm, c + sign * dc, not boat), 1))
        return moves

    def h(self, state):
        return math.ceil(sum(state[:2]) / 2)


class Hanoi(paths.Problem):
    reversible = True

    def __init__(self, disks=3):
        self.initial, self.goal = (0,) * disks, (2,) * disks

    @staticmethod
    def top(state, peg):
        try:
            return state.index(peg)
        except ValueError:
            return None

    def successors(self, state):
        tops = {peg: self.top(state, peg) for peg in range(3)}
        for source, disk in tops.items():
            if disk is None:
                continue
            for target in range(3):
                other = min((d for d, peg in enumerate(state) if peg == target), default=None)
                if target != source and (other is None or other > disk):
                    yield (source, target), (*state[:disk], target, *state[disk + 1 :]), 1

    def h(self, state):
        return sum(peg != home for peg, home in zip(state, self.goal, strict=True))


MOVES = {"up": (-1, 0), "left": (0, -1), "right": (0, 1), "down": (1, 0)}


class EightPuzzle(paths.Problem):
    goal, reversible = tuple(range(9)), True

    def __init__(self, initial=(1, 4, 2, 6, 3, 5, 7, 0, 8)):
        self.initial = initial
        self.homes = {tile: divmod(cell, 3) for cell, tile in enumerate(self.goal)}

    def successors(self, state):
        blank = state.index(0)
        row, column = divmod(blank, 3)
        for name, (down, across) in MOVES.items():
            if 0 <= row + down < 3 and 0 <= column + across < 3:
                other, child = blank + 3 * down + across, list(state)
                child[blank], child[other] = child[other], child[blank]
                yield name, tuple(child), 1

    def h(self, state):
        return sum(
            abs(cell // 3 - self.homes[tile][0]) + abs(cell % 3 - self.homes[tile][1])
            for cell, tile in enumerate(state)
            if tile
        )


class Doubling(paths.Problem):
    def __init__(self, initial=1, goal=37):
        self.initial, self.goal = initial, goal

    def successors(self, number):
        yield "add", number + 1, 1
        yield "double", number * 2, 1.5

    def predecessors(self, number):
        if number > 1:
            yield "add", number - 1, 1
        if number % 2 == 0:
            yield "double", number // 2, 1.5


class Terrain(paths.Problem):
    initial, goal = (0, 0), (2, 3)

    def __init__(self):
        self.costs, self.walls = np.arange(12).reshape(3, 4) % 5 + 1.0, {(1, 1)}
        self.rows = ["....", "..#.", "...."]

    def successors(self, state):
        y, x = state
        for child in ((y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1)):
            if child[0] in range(len(self.rows)) and 0 <= child[1] < self.costs.shape[1]:
                is_shut = child in self.walls or self.rows[child[0]][child[1]] == "#"
                yield "%d,%d" % child, child, float("inf") if is_shut else self.costs[child]  # noqa: UP031

    def h(self, state):
        return math.dist(state, self.goal)


class AimaPuzzle:
    def __init__(self):
        self.initial, self.goal = (1, 2, 3, 0, 4, 6, 7, 5, 8), (1, 2, 3, 4, 5, 6, 7, 8, 0)

    def actions(self, state):
        possible, blank = ["UP", "DOWN", "LEFT", "RIGHT"], state.index(0)
        for action, is_barred in (("LEFT", blank % 3 == 0), ("RIGHT", blank % 3 == 2)):
            if is_barred:
                possible.remove(action)
        return [a for a in possible if not (a == "UP" and blank < 3 or a == "DOWN" and blank > 5)]  # noqa: RUF021

    def result(self, state, action):
        blank, child = state.index(0), list(state)
        other = blank + {"UP": -3, "DOWN": 3, "LEFT": -1, "RIGHT": 1}[action]
        child[blank], child[other] = child[other], child[blank]
        return tuple(child)

    def goal_test(self, state):
        if isinstance(self.goal, list):
            return any(state is goal for goal in self.goal)
        return state == self.goal

    def path_cost(self, c, state, action, child):
        return c + 1

    def h(self, node):
        return sum(a != b for a, b in zip(node.state, self.goal, strict=False) if a)


class Queens(paths.Problem):
    initial = ()

    def successors(self, state):
        def is_attacked(column):
            return any(abs(c - column) in (0, len(state) - row) for row, c in enumerate(state))

        return ((c, (*state, c), 1) for c in range(6) if not is_attacked(c))

    def is_goal(self, state):
        return len(state) == 6


CLASSICS = [
    *(Pancakes((3, 0, 5, 1, 4, 2)), Jugs(), Missionaries(), Hanoi(), EightPuzzle(), Doubling()),
    *(Terrain(), AimaPuzzle(), Queens()),
]
