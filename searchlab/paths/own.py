"""Users' own problems, whose states are any hashable objects. They run interpreted."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import pairwise
from math import inf, isclose
from numbers import Real
from random import Random
from types import SimpleNamespace
from typing import Any, Self, cast

from searchlab.core.arguments import has_moves
from searchlab.core.authors import is_built_in
from searchlab.core.errors import InputError, UsageError
from searchlab.engine.sources import fingerprint
from searchlab.paths.moves import order_of
from searchlab.paths.problem import Move, Problem, Searchable
from searchlab.paths.space import Estimate, Space, users_estimate, zero
from searchlab.running.plugins import describe

_NOWHERE = object()


class ObjectSpace(Space):
    holds_objects = True

    def __init__(self, problem: "OwnProblem", estimate: Estimate) -> None:
        super().__init__(problem, problem.initial, None, estimate)
        self.nowhere = cast(int, _NOWHERE)

    def is_goal(self, state: Any) -> bool:
        return bool(self.problem.is_goal(state))

    def _neighbours(self, state: Any, parent: Any) -> Iterator[tuple[Any, float]]:
        for move in self.problem.successors(state):
            try:
                _, child, cost = move
                hash(child)
                is_legal = cost >= 0
            except (TypeError, ValueError):
                is_legal = False
            if not is_legal:
                raise UsageError(_fault_in(move, state))
            if cost != inf:  # A common way to say that there is no such move.
                yield child, float(cost)


class OwnProblem(Searchable):
    """Wraps a `Problem`, or an object with the methods of aima-python's problems."""

    _kind = "own"

    def __init__(self, problem: Any) -> None:
        self.original, self.initial = problem, getattr(problem, "initial", _NOWHERE)
        if self.initial is _NOWHERE:
            raise InputError(f"{type(problem).__name__} has no `initial` state")
        self._is_aima = not hasattr(problem, "successors") or (
            getattr(type(problem), "successors", None) is Problem.successors
            and hasattr(problem, "actions")
        )
        self._order_seed: float | None = None

    def successors(self, state: Any) -> Iterable[Move]:
        moves = self._aima_moves(state) if self._is_aima else self.original.successors(state)
        if moves is None:
            raise UsageError("successors returned None: it must yield (action, state, cost)")
        if self._order_seed is None:
            return moves
        moves = list(moves)
        return [moves[place] for place in order_of(len(moves), self._order_seed)]

    def is_goal(self, state: Any) -> bool:
        problem = self.original
        return bool((getattr(problem, "goal_test", None) or problem.is_goal)(state))

    def h(self, state: Any) -> Any:
        if self._is_aima:  # Its h takes a node.
            state = SimpleNamespace(state=state, parent=None, action=None, path_cost=0, depth=0)
        return self.original.h(state) if hasattr(self.original, "h") else 0

    def _aima_moves(self, state: Any) -> Iterator[Move]:
        problem = self.original
        for action in problem.actions(state):
            child = problem.result(state, action)
            if hasattr(problem, "path_cost"):
                yield action, child, problem.path_cost(0, state, action, child)
            elif hasattr(problem, "action_cost"):  # As in the fourth edition.
                yield action, child, problem.action_cost(state, action, child)
            else:
                yield action, child, 1

    def _space(self, estimate: Estimate) -> ObjectSpace:
        return ObjectSpace(self, estimate)

    def _default_heuristic(self) -> Estimate:
        h = getattr(self.original, "h", None)
        if h is None or getattr(h, "__func__", None) is Problem.h:
            return zero
        return lambda space, state: users_estimate(space.problem.h(state))

    def _adapted(self, function: Callable[[Any, Any], float]) -> Estimate:
        return lambda space, state: users_estimate(function(space.problem.original, state))

    def _fault(self, estimate: Estimate) -> str | None:
        return _unhashable(self.initial) or self._never_equal()

    def _never_equal(self) -> str | None:
        """Objects that are made afresh for each move would never be known again."""
        kind: Any = type(self.initial)
        if kind.__eq__ is object.__eq__:
            with suppress(Exception):  # The search will report it.
                once, again = (next(iter(self.successors(self.initial)))[1] for _ in range(2))
                if once != again:
                    return f"no two {kind.__name__} states are equal: define __eq__ and __hash__"
        return None

    def _fault_in_path(self, states: list[Any], actions: list[Any], cost: float) -> str | None:
        if not (self._is_aima and hasattr(self.original, "path_cost")):
            return None
        total = 0
        for (state, child), action in zip(pairwise(states), actions, strict=True):
            total = self.original.path_cost(total, state, action, child)
        cure = "it must add a move's own cost to the cost so far"
        return None if isclose(total, cost) else f"path_cost gives {total}, not {cost:g}: {cure}"

    def _layout(self) -> Hashable:
        return self._default_heuristic() is zero

    def _roots(self) -> Iterable[Any]:
        return [self.initial]

    def _encoded(self, state: Any) -> Any:
        return state

    def _decoded(self, code: Any) -> Any:
        return code

    def _plain(self, state: Any) -> str:
        return self._label(state)

    def _shuffled(self, random: Random) -> Self:
        other = copy(self)
        other._order_seed = random.random()
        return other

    def _text(self) -> str:
        goal = getattr(self.original, "goal", None)
        return f"{self.initial!r}{'' if goal is None else f' to {goal!r}'}"[:1000]

    def _identity(self) -> str:
        return fingerprint(self.original)


def searchable(problem: Any) -> Searchable:
    """A subclass of a built-in problem may have changed its rules, so it is a user's own."""
    if isinstance(problem, type):
        problem = made(problem)
    if not has_moves(problem):
        raise InputError(f"a {type(problem).__name__} is not a path problem: see paths.Problem")
    return (
        problem
        if isinstance(problem, Searchable) and is_built_in(type(problem))
        else OwnProblem(problem)
    )


def made(maker: Callable[..., Any], *arguments: object) -> Any:
    try:
        return maker(*arguments)
    except (Exception, SystemExit) as error:
        call = f"{getattr(maker, '__name__', maker)}({', '.join(map(repr, arguments))[:200]})"
        raise InputError(f"{call} failed: {describe(error)}") from error


def _unhashable(state: object) -> str | None:
    try:
        hash(state)
    except TypeError as error:
        return f"the state {state!r:.80} cannot be hashed ({error}): use tuples and frozensets"
    return None


def _fault_in(move: Any, state: object) -> str:
    if not (isinstance(move, tuple | list) and len(move) == 3):
        return f"successors gave {move!r:.80}: it must yield (action, state, cost)"
    kind = "not a number" if not isinstance(move[2], Real) else "negative" if move[2] < 0 else "NaN"
    return _unhashable(move[1]) or (
        f"the cost of {move[0]!r:.40} from {state!r:.80} is {kind} ({move[2]!r:.40}): "
        "it must be 0 or more"
    )
