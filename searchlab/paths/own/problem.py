"""Users' own problems, whose states are any hashable objects."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import isclose
from random import Random
from types import FunctionType, SimpleNamespace
from typing import Any, Self, cast

from searchlab.core.authors import is_built_in
from searchlab.core.errors import CannotCompileError, InputError, UsageError
from searchlab.engine.sources import fingerprint
from searchlab.paths.instance import PathInstance
from searchlab.paths.moves import order_of
from searchlab.paths.own import entries
from searchlab.paths.own.space import ObjectSpace
from searchlab.paths.problem import Move, Problem, State
from searchlab.paths.space import Adapted, Estimate, Space, users_estimate, zero
from searchlab.running.plugins import describe


class OwnProblem(PathInstance):
    """Wraps a `Problem`, or an object with the methods of aima-python's problems.

    A subclass of a built-in problem may have changed its rules, so it is a user's own too.
    """

    kind, may_restart = "own", True

    def __init__(self, problem: Any) -> None:
        if not hasattr(problem, "initial"):
            raise InputError(f"{type(problem).__name__} has no `initial` state")
        self.original, self.initial = problem, problem.initial
        self._is_aima = not hasattr(problem, "successors") or (
            getattr(type(problem), "successors", None) is Problem.successors
            and hasattr(problem, "actions")
        )
        self.order_seed: float | None = None
        self._is_backward = False
        self._node_type = _node_type(problem) if self._is_aima else None

    def successors(self, state: State) -> Iterable[Move]:
        moves: Iterable[Move] | None = self._own_moves()(state)
        if moves is None:
            raise UsageError("successors returned None: it must yield (action, state, cost)")
        if self.order_seed is None:
            return moves
        moves = list(moves)
        return [moves[place] for place in order_of(len(moves), self.order_seed)]

    def is_goal(self, state: State) -> bool:
        problem = self.original
        return bool((getattr(problem, "goal_test", None) or problem.is_goal)(state))

    def h(self, state: State) -> Any:
        if self._node_type:
            state = self._node_type(state)
        elif self._is_aima:  # Its h takes a node.
            state = SimpleNamespace(state=state, parent=None, action=None, path_cost=0, depth=0)
        return self.original.h(state) if hasattr(self.original, "h") else 0

    def plain_successors(self) -> Callable[[State], Iterable[Move]]:
        return self._own_moves() if self.order_seed is None else self.successors

    def _own_moves(self) -> Any:
        if self._is_backward:
            return self.original.predecessors
        return (
            partial(entries.moves_of_aima, self.original)
            if self._is_aima
            else self.original.successors
        )

    def plain_is_goal(self) -> Callable[[State], bool]:
        problem = self.original
        return getattr(problem, "goal_test", None) or getattr(problem, "is_goal", self.is_goal)

    def plain_h(self, space: Space) -> Callable[[State], float]:
        is_plain = not self._is_aima and space.is_estimated_by(_own_h)
        return getattr(self.original, "h", space.h) if is_plain else space.h

    def documented(self, name: str) -> object:
        return getattr(self.original, name)

    def compiled_space(self, estimate: Estimate) -> Space:
        from searchlab.paths.own.compiled import CompiledSpace

        problem = self.original
        if base := _built_in_base(type(problem)):
            raise CannotCompileError(f"a subclass of {base.__name__} cannot be compiled")
        h = entries.no_h if estimate is zero else entries.h_of_node if self._is_aima else entries.h
        heuristic = estimate.function if isinstance(estimate, Adapted) else h
        return CompiledSpace(self.space(estimate), heuristic)

    def translated_moves(self) -> tuple[Callable[[Any, State], object], Any]:
        """A function of a first argument and a state, and that argument."""
        if self._is_aima and not self._is_backward:
            return entries.aima_moves, self.original
        return entries.moves, self._own_moves()

    def reversed(self) -> "OwnProblem":
        """From its goal, by its moves turned round."""
        problem, name = self.original, type(self.original).__name__
        goal, moves = getattr(problem, "goal", None), getattr(problem, "predecessors", None)
        if goal is None or not isinstance(goal, Hashable):
            raise UsageError(f"to search backward, give {name} a `goal`: its one goal state")
        if not (moves or getattr(problem, "reversible", False)):
            raise UsageError(
                f"to search backward, give {name} predecessors(self, state), or "
                "`reversible = True` if every move can be undone at the same cost"
            )
        back = copy(self)
        back.initial, back._is_backward = goal, bool(moves)
        return back

    def space(self, estimate: Estimate = zero) -> ObjectSpace:
        return ObjectSpace(self, self.original, estimate)

    def default_heuristic(self, may_overestimate: bool = False) -> Estimate:
        h = getattr(self.original, "h", None)
        return zero if h is None or getattr(h, "__func__", None) is Problem.h else _own_h

    @property
    def heuristics(self) -> Mapping[str, Estimate]:  # type: ignore[override]
        return heuristics_of(type(self.original))

    def doubt_of(self, estimate: Estimate) -> str | None:
        own, base = type(self.original), _built_in_base(type(self.original))
        if not (base and isinstance(estimate, _Borrowed)):
            return None
        if own.successors is base.successors and own.is_goal is base.is_goal:
            return base.doubt_of(self.original, estimate.estimate)
        return f"{own.__name__} changes the rules that its heuristic assumes (see `audit`)"

    def runner_key(self) -> Hashable:
        return self.default_heuristic(), cast(Hashable, (type(self.original), type(self.initial)))

    def why_wrong_cost(self, states: list[State], actions: list[object], cost: float) -> str | None:
        if not (self._is_aima and hasattr(self.original, "path_cost")):
            return None
        total = 0
        for (state, child), action in zip(pairwise(states), actions, strict=True):
            total = self.original.path_cost(total, state, action, child)
        cure = "it must add a move's own cost to the cost so far"
        return None if isclose(total, cost) else f"path_cost gives {total}, not {cost:g}: {cure}"

    def reordered(self, random: Random) -> Self:
        other = copy(self)
        other.order_seed = random.random()
        return other

    def label(self, state: State) -> str:
        return " / ".join(self.picture(state).split("\n"))[:200]

    def picture(self, state: State) -> str:
        draw = getattr(self.original, "picture", None)
        return str(made(draw, state)).strip("\n") if callable(draw) else super().label(state)

    def text(self) -> str:
        goal = getattr(self.original, "goal", None)
        return f"{self.initial!r}{'' if goal is None else f' to {goal!r}'}"[:1000]

    def identity(self) -> str:
        return fingerprint(self.original)


@dataclass(frozen=True)
class _Borrowed:
    """A built-in problem's heuristic, on a user's subclass of it."""

    base: type[PathInstance]
    estimate: Estimate

    @property
    def __name__(self) -> str:
        return self.estimate.__name__

    def __call__(self, space: ObjectSpace, state: State) -> float:
        if space.inner is None:
            space.inner = self.base.space(cast(PathInstance, space.problem), self.estimate)
            if fault := space.inner.why_unsearchable():
                raise UsageError(fault)
        return space.inner.h(space.inner.encode(state))


def heuristics_of(own: type) -> dict[str, Estimate]:
    if (base := _built_in_base(own)) is None:
        return {"zero": zero}
    return {n: h if h is zero else _Borrowed(base, h) for n, h in base.heuristics.items()}


def _built_in_base(own: type) -> type[PathInstance] | None:
    return next((c for c in own.__mro__ if is_built_in(c) and issubclass(c, PathInstance)), None)


def _node_type(problem: object) -> type | None:
    """The class `Node` that its h asks for, as in `isinstance(node, Node)`, if it does."""
    for h in (vars(base).get("h") for base in type(problem).__mro__):
        if isinstance(h, FunctionType) and "Node" in h.__code__.co_names:
            return h.__globals__.get("Node")
    return None


def _own_h(space: ObjectSpace, state: State) -> float:
    return users_estimate(space.rules.h(state))


def made(maker: Any, *arguments: object) -> Any:
    try:
        return maker(*arguments)
    except (Exception, SystemExit) as error:
        call = f"{getattr(maker, '__name__', maker)}({', '.join(map(repr, arguments))[:200]})"
        raise InputError(f"{call} failed: {describe(error)}") from error
