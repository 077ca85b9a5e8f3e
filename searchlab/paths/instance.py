"""A path problem, with what running it takes."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from random import Random
from typing import ClassVar, Self

from searchlab.core.entry import BaseEntry
from searchlab.core.instance import Instance
from searchlab.paths.moves import plain_number
from searchlab.paths.problem import Move, Problem, State
from searchlab.paths.space import Estimate, Space, zero

_DOCUMENTED = ("goal", "moves", "rows", "columns", "width", "height", "position")


class PathInstance(Problem, Instance):
    """It has the rules, in plain Python.

    The searches use its `Space` instead, so replaying a path by the rules checks them.
    """

    kind: ClassVar[str]
    heuristics: ClassVar[Mapping[str, Estimate]] = {"zero": zero}
    """The built-in ones that it can use, by name."""
    safe_heuristic: ClassVar[str] = "zero"
    """The best of those that never overestimate."""
    optimal: float | None = None
    """The cost of the cheapest path, if its file gave one."""

    @abstractmethod
    def space(self, estimate: Estimate = zero) -> Space:
        """A fresh one for a run."""

    def compiled_space(self, estimate: Estimate) -> Space:
        """For the compiled engine. Raises CannotCompileError."""
        return self.space(estimate)

    @abstractmethod
    def default_heuristic(self, may_overestimate: bool = False) -> Estimate: ...

    def has_equal_costs(self) -> bool:
        """Whether the fewest moves are known to be the cheapest."""
        return False

    def doubt_of(self, estimate: Estimate) -> str | None:
        """Why a built-in heuristic overestimates here, or may."""
        return None

    def remark_on(self, estimate: Estimate) -> str | None:
        """How a built-in heuristic was adapted, if it was."""
        return None

    def is_news(self, topic: str) -> bool:
        """Whether to give a notice. Problems that share a map say each thing once."""
        return True

    @abstractmethod
    def reordered(self, random: Random) -> Self:
        """With its moves in another order."""

    def shuffled(self, seed: int, number: int) -> Self:
        # Not its text, which for a user's state may hold an address or a set in any order.
        return self.reordered(Random(f"{seed} {number} {self.identity()}"))

    def details(self) -> tuple[float | None]:
        return (self.optimal and plain_number(self.optimal),)

    def runner_key(self) -> Hashable:
        return self.default_heuristic(), self.default_heuristic(may_overestimate=True)

    def destination(self) -> Hashable:
        """Equal for the problems that differ only in their start."""
        return self.identity()

    def label(self, state: State) -> str:
        """A state as a person reads it."""
        return f"{state!r:.200}"

    def plain_successors(self) -> Callable[[State], Iterable[Move]]:
        """For a user's search, this and the next two go as straight to the rules as they can."""
        return self.successors

    def plain_is_goal(self) -> Callable[[State], bool]:
        return self.is_goal

    def plain_h(self, space: Space) -> Callable[[State], float]:
        return lambda state: space.h(space.encode(state))

    def documented(self, name: str) -> object:
        """The data that a user's search may read."""
        if name not in _DOCUMENTED or not hasattr(self, name):
            raise AttributeError(f"a {self.kind} problem has no {name!r}")
        return getattr(self, name)

    def why_unsolvable(self) -> str | None:
        """If that is known without a search."""
        return None

    def move_between(self, state: State, child: State) -> tuple[object, float] | None:
        """The action and cost of the cheapest move, if there is one."""
        moves = [(action, cost) for action, to, cost in self.successors(state) if to == child]
        return min(moves, key=lambda move: move[1], default=None)

    def moves_along(self, states: list[State]) -> tuple[list[object], float] | None:
        """A whole path's actions and cost, if it is quick to see that every move is legal."""
        return None

    def why_wrong_cost(self, states: list[State], actions: list[object], cost: float) -> str | None:
        """If a path's cost is not the sum of its moves'."""
        return None


PathEntry = BaseEntry[PathInstance]
