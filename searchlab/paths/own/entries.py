"""What a search asks of a user's problem. Each is translated with the user's code that it calls."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from searchlab.paths.problem import State


def moves(successors: Any, state: State) -> Iterator[tuple[State, float]]:
    for _, child, cost in successors(state):
        yield child, cost


def aima_moves(problem: Any, state: State) -> Iterator[tuple[State, float]]:
    return ((child, cost) for _, child, cost in moves_of_aima(problem, state))


def moves_of_aima(problem: Any, state: State) -> Iterator[tuple[object, State, float]]:
    for action in problem.actions(state):
        child = problem.result(state, action)
        if hasattr(problem, "path_cost"):
            yield action, child, problem.path_cost(0, state, action, child)
        elif hasattr(problem, "action_cost"):  # As in the fourth edition.
            yield action, child, problem.action_cost(state, action, child)
        else:
            yield action, child, 1


def is_goal(test: Any, state: State) -> bool:
    return bool(test(state))


def no_h(problem: Any, state: State) -> int:
    return 0


def h(problem: Any, state: State) -> Any:
    return problem.h(state)


def h_of_node(problem: Any, state: State) -> Any:
    return problem.h(SimpleNamespace(state=state))
