"""A built-in order as `super().search(problem)`: it sees the problem as a user's search does."""

from collections.abc import Callable, Iterator
from typing import Any

from searchlab.core.budget import Budget
from searchlab.core.errors import GivingUp, UsageError
from searchlab.core.result import FINISHED, Status
from searchlab.engine.choice import INTERPRETED
from searchlab.paths.own.problem import OwnProblem
from searchlab.paths.own.space import ObjectSpace, fault_in
from searchlab.paths.problem import State
from searchlab.paths.runner import PathRunner, Search
from searchlab.paths.space import Estimate, Space, zero


class _Space(ObjectSpace):
    successors, predecessors = Space.successors, Space.predecessors  # Through `neighbours`.
    adds_g = False

    def neighbours(self, state: State, parent: State) -> Iterator[tuple[State, float]]:
        problem: Any = self.problem
        for move in problem.successors(state, None if parent is self.nowhere else parent):
            _, child, cost = move
            if cost != cost:  # NaN has no place in a queue.
                raise UsageError(fault_in(move, state))
            yield child, cost


class _Seen(OwnProblem):
    def space(self, estimate: Estimate = zero) -> _Space:
        return _Space(self, self.original, estimate)

    def move_between(self, state: State, child: State) -> tuple[object, float]:
        """The path is replayed when it is returned. Here that would count as searching."""
        return None, 0


def searched(search_with: Callable[[Estimate], Search], problem: Any) -> list[State] | None:
    """The states of its path. The outer run keeps the budget."""
    seen = _Seen(problem)
    search = search_with(seen.default_heuristic())
    runner = PathRunner(search, seen, INTERPRETED)
    result = runner.run(seen, Budget(0), 0, None)
    if result.status is Status.ERROR:
        raise UsageError(result.reason)
    if result.status not in FINISHED:
        raise MemoryError if result.status is Status.MEMORY_LIMIT else GivingUp
    return result.states
