"""What a run ends with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from searchlab.core.puzzle import Puzzle

COUNTERS = ("steps", "guesses", "backtracks", "peak_frontier")


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    INVALID = "invalid"
    TIMEOUT = "timeout"
    STEP_LIMIT = "step_limit"
    MEMORY_LIMIT = "memory_limit"
    ERROR = "error"

    def __repr__(self) -> str:
        return repr(self.value)


FINISHED = (Status.SOLVED, Status.UNSOLVABLE)
GAVE_UP = (Status.TIMEOUT, Status.STEP_LIMIT, Status.MEMORY_LIMIT)


@dataclass(slots=True)
class Result:
    """One strategy's run on one puzzle. A measure that was not taken is None."""

    status: Status
    reason: str = ""
    engine: str = ""
    solution: Puzzle | None = None
    seconds: float | None = None
    steps: int | None = None
    guesses: int | None = None
    backtracks: int | None = None
    peak_frontier: int | None = None
    fired: Mapping[str, int] = field(default_factory=dict)
    """How often each inference applied."""
    solutions: int | None = None
    """How many solutions were found, when counting them."""
