"""A problem as the searches see it. It does the counting, so all rows count alike."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Self, cast

from searchlab.core.counters import NEVER, Counters
from searchlab.core.errors import UsageError
from searchlab.core.layout import fail
from searchlab.core.preparation import Preparation
from searchlab.paths.problem import Problem, State

Estimate = Callable[[Any, Any], float]
"""A heuristic, as a function of a space and a state's code."""
UsersHeuristic = Callable[[Any, State], float]
"""A function of `(problem, state)`."""

# Stands in for an infinite estimate, which would make g + h, or 0 x h, meaningless.
FARTHEST = 1e300


class Space(Counters):
    """It knows each state by a *code*, which in compiled code is an integer or a tuple of them."""

    start: int
    goal: int
    nowhere: int
    """The start's parent: a value that is none of its children."""
    expanded: int
    _estimate: Callable[[Any, int], float]
    """Each subclass declares it again, for its own type."""

    state_count = 0
    """If the states are numbered from 0, how many there are."""
    words = 1
    """In a code. If more, a subclass declares the fields that hold codes again, as tuples."""
    preparations = cast("tuple[Preparation, ...]", ())
    """What it needed made, off the clock."""
    holds_objects = False
    """Whether states are Python's objects, which only the interpreter can search."""

    def __init__(self, problem: Problem, start: int, goal: int, estimate: Estimate) -> None:
        super().__init__()
        self.problem = problem
        self.start, self.goal, self.nowhere, self.expanded = start, goal, NEVER, 0
        self.steps = 1  # The start.
        self._estimate = estimate

    def successors(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        """Each child but the parent, with the cost of the move."""
        self.expanded += 1
        for child, cost in self.neighbours(state, parent):
            if parent != child:  # In this order, so that no user's state is shown `nowhere`.
                self.count_step()
                yield child, cost

    def predecessors(self, back: "Space", state: int, parent: int) -> Iterator[tuple[int, float]]:
        """As `successors`, by the moves of the `reversed` space."""
        self.expanded += 1
        for child, cost in back.neighbours(state, parent):
            if parent != child:
                self.count_step()
                yield child, cost

    def is_state(self, code: int) -> bool:
        """A quick test, which catches slips in users' searches."""
        return True

    def has_cheap_moves(self) -> bool:
        """Whether making a state's grandchildren takes less time than one wait for memory."""
        return False

    def is_goal(self, state: int) -> bool:
        return state == self.goal

    def h(self, state: int) -> float:
        return self._estimate(self, state)

    def h_after(self, h: float, child: int) -> float:
        """Of the child just yielded, given its parent's. A subclass may update it from the move."""
        return self.h(child)

    @abstractmethod
    def neighbours(self, state: int, parent: int) -> Iterator[tuple[int, float]]:
        """As `successors`, but uncounted. It need not leave out the parent."""

    # The rest is never compiled.

    @abstractmethod
    def encode(self, state: State) -> int: ...

    @abstractmethod
    def decode(self, code: int) -> State: ...

    def is_estimated_by(self, estimate: Estimate) -> bool:
        return self._estimate is estimate

    def rounding_of_h(self) -> float:
        """How far an estimate may be off, where it is a difference of much larger numbers."""
        return 0.0

    def reversed(self) -> Self:
        """From the goal to the start. Each subclass turns its moves round."""
        back = copy(self)
        back.start, back.goal = self.goal, self.start
        return back

    def roots(self) -> Iterable[int]:
        """States from which all the others can be reached."""
        return self.start, self.goal

    def why_unsearchable(self) -> str | None:
        return None

    def compilable(self, function: UsersHeuristic) -> Estimate:
        """With a plain record in the problem's place, unless `compiled_space` translates it."""
        return Adapted(function)

    def check_translation(self) -> None:
        """Raises CannotCompileError if a user's code, compiled, differs from Python's."""

    def report_fault(self) -> None:
        """Raises CannotCompileError if a user's code has met what only the interpreter can do."""

    def path_of(self, codes: list[int]) -> list[State]:
        return list(map(self.decode, codes))

    def remember_expanded(self) -> None:
        """Called before a run that is to be drawn."""

    def picture(self, path: Sequence[State]) -> str:
        """For `--format grid`."""
        return "\n".join(map(str, path))


def zero(space: Space, state: int) -> float:
    """h = 0."""
    return 0.0


def checked_estimate(h: float) -> float:
    if h < 0:
        fail("the estimate is negative: it must be 0 or more")
    if not h >= 0:
        fail("the estimate is NaN: it must be 0 or more")
    return min(float(h), FARTHEST)


def users_estimate(h: Any) -> float:
    """For the interpreter, where it may be anything."""
    try:
        return checked_estimate(h)
    except TypeError:
        raise UsageError(f"the heuristic returned {h!r:.40}: it must return a number") from None


@dataclass(frozen=True)
class Adapted:
    """A user's heuristic, as an interpreted space calls it."""

    function: UsersHeuristic

    def __call__(self, space: Space, code: int) -> float:
        return users_estimate(self.function(space.problem, space.decode(code)))


def as_users(estimate: Estimate, function: UsersHeuristic) -> Estimate:
    """Marks a wrapper as the user's code, which is compiled afresh and never cached."""
    estimate.__module__ = getattr(function, "__module__", None) or "__main__"
    estimate.__name__ = getattr(function, "__name__", "the heuristic")
    return estimate
