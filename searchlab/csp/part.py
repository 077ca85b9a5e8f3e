"""A part is a plain function over the board, with a name and a role."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from searchlab.core.arguments import whole_number
from searchlab.core.errors import UsageError
from searchlab.running.part import BasePart
from searchlab.running.plugins import describe

MAX_STATE = 1 << 22


class Role(StrEnum):
    CELL = "cell"
    VALUE = "value"
    FILTER = "filter"
    INFERENCE = "inference"
    SETUP = "setup"
    ESTIMATE = "estimate"
    TIES = "ties"
    LISTENER = "listener"


ROLES_THAT_ADD_UP = (Role.FILTER, Role.INFERENCE, Role.LISTENER)


@dataclass(frozen=True)
class Part(BasePart):
    role: Role
    cost: float = 100
    """Inferences and filters run in order of cost."""
    eliminates: bool = False
    """Whether it may remove candidates that the grid alone would allow."""


@dataclass(frozen=True)
class LearningPart(Part):
    """A part that keeps numbers of its own, or hears of dead ends."""

    state: int | Callable[[Any], int] = 0
    """How many numbers; or a function of the board that says so."""
    on_dead_end: Callable[..., None] | None = None


def state_size(part: LearningPart, board: object) -> int:
    try:
        size = part.state(board) if callable(part.state) else part.state
    except Exception as error:
        raise UsageError(f"cannot size the state of {part.name}: {describe(error)}") from error
    return whole_number(f"the state of {part.name}", size, 0, MAX_STATE)


def listener_of(part: Part) -> Callable[..., None] | None:
    if part.role is Role.LISTENER:
        return part.function  # type: ignore[no-any-return]
    return part.on_dead_end if isinstance(part, LearningPart) else None
