"""Holds translated code to Python's on a sample of states, before a search relies on it."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from searchlab.core.errors import CannotCompileError
from searchlab.engine.translation.routine import Fault
from searchlab.paths.space import Space

_SAMPLE_SIZE = 16


def hold_to_python(compiled: Space, plain: Space, place: str) -> None:
    """Along a random walk. A fault is left to the search, which may never meet it."""
    state, random = compiled.decode(compiled.start), Random(0)
    for _ in range(_SAMPLE_SIZE):
        try:
            ours = _answers(compiled, state)
        except Fault:
            return
        try:
            theirs = _answers(plain, state)
        except Exception as error:
            raise CannotCompileError(f"{place}: it raises {error!r:.60} in Python alone") from error
        for what, answer in ours.items():
            if answer != theirs[what]:
                raise CannotCompileError(
                    f"{place}: compiled, it gives {answer!r:.40} for {what} of {state!r:.60}, and "
                    f"Python gives {theirs[what]!r:.40}: make it depend on the state alone"
                )
        if not ours["the moves"]:
            return
        state = random.choice(ours["the moves"])[0]


def _answers(space: Space, state: object) -> dict[str, Any]:
    code = space.encode(state)
    moves = [(space.decode(child), cost) for child, cost in space.neighbours(code, space.nowhere)]
    return {"the moves": moves, "the goal test": space.is_goal(code), "h": space.h(code)}


def place_of(function: Callable[..., Any]) -> str:
    """Its file and line, for a notice."""
    if not (code := getattr(function, "__code__", None)):
        return str(getattr(function, "__name__", function))
    return f"{Path(code.co_filename).name}:{code.co_firstlineno}"
