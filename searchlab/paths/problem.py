"""What a path problem is.

A *state* is where a search may be. A *move* has an action, leads to a *child* state, and costs zero
or more. A *node* is a state with the path that reached it. g is that path's cost, and h, the
*heuristic*, estimates the cost from there to a goal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import Any, ClassVar, Self

from searchlab.core.errors import CannotCompileError, UsageError
from searchlab.paths.space import Estimate, Space, users_estimate

Move = tuple[Any, Any, float]
"""An action, the state that it leads to, and its cost."""


class Problem:
    """Give a subclass `initial`, `successors`, and `is_goal` or `goal`. States must be hashable."""

    initial: Any
    goal: Any

    def successors(self, state: Any) -> Iterable[Move]:
        """Yield `(action, child, cost)` for each move, in the order in which to try them."""
        raise UsageError(f"{type(self).__name__} must define successors(self, state)")

    def is_goal(self, state: Any) -> bool:
        if not hasattr(self, "goal"):
            raise UsageError(f"{type(self).__name__} must define `goal`, or is_goal(self, state)")
        return bool(state == self.goal)

    def h(self, state: Any) -> float:
        """An estimate of the cost from this state to the nearest goal."""
        return 0


class Searchable(Problem, ABC):
    """A problem with what running it takes. Its public methods are the rules, in plain Python.

    The searches use its `Space` instead, so replaying a path by the rules checks them.
    """

    _kind: ClassVar[str]
    _optimal: float | None = None
    """The cost of the cheapest path, if its file gave one."""
    _safe_heuristic: ClassVar[str] = "zero"
    """One that never overestimates on this kind of problem."""

    @abstractmethod
    def _space(self, estimate: Estimate) -> Space:
        """A fresh one for a run."""

    @abstractmethod
    def _default_heuristic(self) -> Estimate: ...

    @abstractmethod
    def _encoded(self, state: Any) -> Any: ...

    @abstractmethod
    def _decoded(self, code: Any) -> Any:
        """The state that its space knows by this code."""

    @abstractmethod
    def _shuffled(self, random: Random) -> Self:
        """With its moves in another order."""

    @abstractmethod
    def _text(self) -> str:
        """For a row of runs."""

    @abstractmethod
    def _identity(self) -> str: ...

    def _layout(self) -> Hashable:
        """Equal for the problems that can share compiled code and tables."""
        return self._kind

    def _destination(self) -> Hashable:
        """Equal for the problems that differ only in their start."""
        return self._identity()

    def _roots(self) -> Iterable[Any]:
        """States from which all of the problem's can be reached."""
        return [self.goal] if self._why_hopeless() else [self.initial, self.goal]

    def _label(self, state: Any) -> str:
        """A state as a person reads it."""
        return f"{state!r:.200}"

    def _plain(self, state: Any) -> Any:
        """A state as a trace holds it, in JSON's types."""
        return state

    def _adapted(self, function: Callable[[Any, Any], float]) -> Estimate:
        """A user's function of `(problem, state)`, as an interpreted space calls it."""
        return lambda space, code: users_estimate(
            function(space.problem, space.problem._decoded(code))
        )

    def _compilable(self, function: Callable[[Any, Any], float]) -> Estimate:
        """The same for a compiled space, with a plain record in the problem's place."""
        raise CannotCompileError(f"{self._kind} states are not numbers")

    def _fault(self, estimate: Estimate) -> str | None:
        """Why it cannot be searched, if it cannot."""
        return None

    def _fault_in_path(self, states: list[Any], actions: list[Any], cost: float) -> str | None:
        """Why a path's cost is not the sum of its moves', if it is not."""
        return None

    def _why_hopeless(self) -> str | None:
        """Why it has no solution, if that is known without a search."""
        return None

    def _move(self, state: Any, child: Any) -> tuple[Any, float] | None:
        """The action and cost of the cheapest move between two states, if there is one."""
        moves = [(action, cost) for action, to, cost in self.successors(state) if to == child]
        return min(moves, key=lambda move: move[1], default=None)

    def _picture(self, states: Sequence[Any], space: Any) -> str:
        """For `--format grid`: the path, found in this space."""
        return "\n".join(map(str, states))
