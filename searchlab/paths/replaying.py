"""Replays a path by the problem's rules, in code that shares nothing with the search."""

import csv
import io
from itertools import pairwise
from math import inf

from searchlab.core.result import Status
from searchlab.paths.instance import PathInstance
from searchlab.paths.moves import plain_number
from searchlab.paths.problem import State
from searchlab.paths.result import Result

_UNSTEADY = "do its successors change from call to call, or does it alter a state?"


def replayed(problem: PathInstance, states: list[State], cause: str = _UNSTEADY) -> Result:
    """Move by move. Only this module makes a result that is `solved`."""
    if states[0] != problem.initial:
        return Result(Status.ERROR, "the path does not begin at the start")
    actions, total = [], 0.0
    for state, child in pairwise(states):
        if (move := problem.move_between(state, child)) is None:
            return Result(Status.ERROR, f"no move leads from {state!r} to {child!r}: {cause}")
        actions.append(move[0])
        total += float(move[1])
    return _ended(problem, states, actions, total)


def confirmed(problem: PathInstance, states: list[State]) -> Result:
    """As `replayed`, for states that a space decoded. Only a fault needs the slow way."""
    if states[0] == problem.initial and (moves := problem.moves_along(states)):
        return _ended(problem, states, *moves)
    return replayed(problem, states)


def followed(problem: PathInstance, actions: list[object]) -> Result:
    """Where several moves have one action, the cheapest counts."""
    states, total = [problem.initial], 0.0
    for number, action in enumerate(actions, 1):
        legal = [move for move in problem.successors(states[-1]) if move[2] != inf]
        if not (moves := [move for move in legal if move[0] == action]):
            choices = ", ".join(repr(move[0]) for move in legal) or "none"
            fault = f"move {number}, {action!r:.60}, is illegal at {problem.label(states[-1])}"
            return Result(Status.ERROR, f"{fault}, where the moves are {choices:.100}")
        _, child, cost = min(moves, key=lambda move: move[2])
        states.append(child)
        total += float(cost)
    return _ended(problem, states, actions, total)


def _ended(
    problem: PathInstance, states: list[State], actions: list[object], total: float
) -> Result:
    if not problem.is_goal(states[-1]):
        return Result(Status.ERROR, f"the path ends at {states[-1]!r}, which is not a goal")
    if fault := problem.why_wrong_cost(states, actions, total):
        return Result(Status.ERROR, fault)
    return Result(
        Status.SOLVED,
        solution=_joined(actions),
        cost=plain_number(total),
        length=len(actions),
        actions=actions,
        states=states,
    )


def _joined(actions: list[object]) -> str:
    words = [f"{action!s}" for action in actions]  # Much quicker than calls of `str`.
    plain = ",".join(words)
    if plain and plain.isprintable() and '"' not in plain and plain.count(",") < len(actions):
        return plain  # Nothing needs quotes.
    text = io.StringIO()
    csv.writer(text, lineterminator="").writerow(words)
    return " ".join(text.getvalue().splitlines())
