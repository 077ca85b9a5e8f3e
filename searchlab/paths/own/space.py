"""A user's problem as the searches see it. They run interpreted."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import inf
from numbers import Real
from typing import Any, Self, cast

from searchlab.core.errors import UsageError
from searchlab.paths.instance import PathInstance
from searchlab.paths.problem import Problem, State
from searchlab.paths.space import FARTHEST, Estimate, Space, users_estimate


class _Nowhere:
    def __ne__(self, other: object) -> bool:
        return True


class _Uncounted:
    expanded = steps = 0
    next_poll = inf


_NOWHERE = _Nowhere()
_ONE, _SMALL = 1, (1 << 30) - 1


class ObjectSpace(Space):
    """A state is its own code. `problem` is the user's object, as their heuristics expect."""

    holds_objects = True
    adds_g = True
    """Whether a tree may call `children`, and so save a generator."""

    def __init__(self, rules: PathInstance, original: Problem, estimate: Estimate) -> None:
        super().__init__(original, rules.initial, cast(int, None), estimate)
        self.nowhere = cast(int, _NOWHERE)
        self._follow(rules)
        self.inner: Space | None = None
        """The built-in problem's own space, for its heuristics."""
        self.__dict__ = dict(vars(self))  # CPython is slow to read one that shares its keys.

    def _follow(self, rules: PathInstance) -> None:
        """Binds the user's methods once, so that nothing stands between them and the search."""
        self.rules, self.start = rules, rules.initial
        self._moves, self._is_goal = rules.plain_successors(), rules.plain_is_goal()
        h = rules.plain_h(self)
        self._users_h = None if h == self.h else h

    def encode(self, state: State) -> int:
        return cast(int, state)

    def decode(self, code: int) -> State:
        return code

    def rounding_of_h(self) -> float:
        return self.inner.rounding_of_h() if self.inner else 0.0

    def reversed(self) -> Self:
        back = super().reversed()
        back._follow(cast(Any, self.rules).reversed())
        return back

    def picture(self, path: Sequence[State]) -> str:
        if not callable(getattr(self.problem, "picture", None)):
            return super().picture(path)
        return "\n\n".join(map(cast(Any, self.rules).picture, path))

    def roots(self) -> Iterable[int]:
        return [self.start]

    def why_unsearchable(self) -> str | None:
        return _unhashable(self.start) or self._never_equal()

    def _never_equal(self) -> str | None:
        """Objects that are made afresh for each move would never be known again."""
        state_type: Any = type(self.start)
        if state_type.__eq__ is object.__eq__:
            with suppress(Exception):  # The search will report it.
                once, again = (next(iter(self.rules.successors(self.start)))[1] for _ in range(2))
                if once != again:
                    return (
                        f"no two {state_type.__name__} states are equal: define __eq__ and __hash__"
                    )
        return None

    def is_goal(self, state: State) -> bool:
        is_goal = self._is_goal
        return bool(is_goal(state))

    def h(self, state: State) -> float:
        users_h = self._users_h
        if users_h is None:
            return self._estimate(self, state)
        h = users_h(state)
        if type(h) is int:  # The usual cases, without two more calls.
            if 0 <= h <= _SMALL:
                return h + 0.0
        elif type(h) is float and 0.0 <= h <= FARTHEST:
            return h
        return users_estimate(h)

    def note_frontier(self, waiting: int) -> None:
        self.frontier_size = waiting
        if waiting > self.peak_frontier:
            self.peak_frontier = waiting

    def successors(self, state: State, parent: State) -> Iterator[tuple[State, float]]:
        return self.children(self, state, parent, 0.0)

    def predecessors(self, back: Any, state: State, parent: State) -> Iterator[tuple[State, float]]:
        return cast(ObjectSpace, back).children(self, state, parent, 0.0)

    def neighbours(self, state: State, parent: State) -> Iterator[tuple[State, float]]:
        return self.children(_Uncounted(), state, _NOWHERE, 0.0)

    def children(
        self, counters: Any, state: State, parent: State, g: float
    ) -> Iterator[tuple[State, float]]:
        """Checks the moves and counts them in one loop, which is most of a search's own time."""
        counters.expanded += 1
        moves_from = self._moves
        if (moves := moves_from(state)) is None:
            moves = self.rules.successors(state)  # It says what is wrong.
        for move in moves:
            try:
                _, child, cost = move
                hash(child)
                is_legal = cost is _ONE or cost >= 0
            except (TypeError, ValueError):
                is_legal = False
            if not is_legal:
                raise UsageError(fault_in(move, state))
            if cost is _ONE:
                cost = 1.0
            elif cost != inf:
                cost = float(cost)
            else:  # A common way to say that there is no such move.
                continue
            if parent != child:
                if counters.steps >= counters.next_poll:
                    counters.poll()
                counters.steps += 1
                yield child, g + cost


def _unhashable(state: object) -> str | None:
    try:
        hash(state)
    except TypeError as error:
        return f"the state {state!r:.80} cannot be hashed ({error}): use tuples and frozensets"
    return None


def fault_in(move: Any, state: object) -> str:
    if not (isinstance(move, tuple | list) and len(move) == 3):
        return f"successors gave {move!r:.80}: it must yield (action, state, cost)"
    kind = "not a number" if not isinstance(move[2], Real) else "negative" if move[2] < 0 else "NaN"
    return _unhashable(move[1]) or (
        f"the cost of {move[0]!r:.40} from {state!r:.80} is {kind} ({move[2]!r:.40}): "
        "it must be 0 or more"
    )
