"""What a path problem is.

A *state* is where a search may be. A *move* has an action, leads to a *child* state, and costs zero
or more. A *node* is a state with the path that reached it. g is that path's cost, and h, the
*heuristic*, estimates the cost from there to a goal.
"""

from collections.abc import Iterable
from typing import Any

from searchlab.core.authors import is_networkx
from searchlab.core.errors import UsageError

State = Any
"""Of any type that the problem likes."""
Move = tuple[Any, State, float]
"""An action, the state that it leads to, and its cost."""


class Problem:
    """Give a subclass `initial`, `successors`, and `is_goal` or `goal`. States must be hashable."""

    initial: State
    goal: State

    def successors(self, state: State) -> Iterable[Move]:
        """Yield `(action, child, cost)` for each move, in the order in which to try them."""
        raise UsageError(f"{type(self).__name__} must define successors(self, state)")

    def is_goal(self, state: State) -> bool:
        if not hasattr(self, "goal"):
            raise UsageError(f"{type(self).__name__} must define `goal`, or is_goal(self, state)")
        return bool(state == self.goal)

    def h(self, state: State) -> float:
        """An estimate of the cost from this state to the nearest goal."""
        return 0


def has_moves(value: object) -> bool:
    """Whether a user's object or class is meant as a problem to search, by its methods."""
    methods = getattr(value, "successors", None), getattr(value, "actions", None)
    return any(callable(method) and not is_networkx(method) for method in methods)
