"""What a Sudoku search reports, in mid-course and at its end."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from searchlab.core.result import BaseProgress, BaseResult
from searchlab.sudoku.puzzle import Puzzle

COUNTERS = ("steps", "guesses", "backtracks", "peak_frontier")


@dataclass(slots=True)
class Result(BaseResult):
    """One strategy's run on one puzzle. A measure that was not taken is None."""

    solution: Puzzle | None = None
    guesses: int | None = None
    backtracks: int | None = None
    peak_frontier: int | None = None
    fired: Mapping[str, int] = field(default_factory=dict)
    """How often each inference applied."""
    solutions: int | None = None
    """How many solutions were found, when counting them."""

    def _solution_text(self) -> str | None:
        return self.solution.line if self.solution else None


@dataclass(frozen=True)
class Progress(BaseProgress):
    """A search in mid-course."""

    candidates_left: int
    board: Puzzle
    conflicts: int | None = None
    """In local search."""

    def _texts(self) -> tuple[str, str]:
        counts = f"{super()._texts()[0]}, candidates left {self.candidates_left:,}"
        if self.conflicts is not None:
            counts = f"{self.seconds:.1f} s: steps {self.steps:,}, conflicts {self.conflicts:,}"
        return f"{self.board}\n{counts}", f"{counts}, board {self.board.line}"
