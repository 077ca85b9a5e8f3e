"""What a Sudoku search reports, in mid-course and at its end."""

from dataclasses import dataclass

from searchlab.core.result import BaseProgress
from searchlab.csp.result import BoardResult
from searchlab.sudoku.puzzle import Puzzle


@dataclass(slots=True)
class Result(BoardResult):
    """One strategy's run on one puzzle. A measure that was not taken is None."""

    solution: Puzzle | None = None

    def solution_text(self) -> str | None:
        return self.solution.line if self.solution else None

    def shown(self, is_drawn: bool) -> str:
        return str(self.solution if is_drawn else self.solution_text())


@dataclass(frozen=True)
class Progress(BaseProgress):
    """A search in mid-course."""

    candidates_left: int
    board: Puzzle
    conflicts: int | None = None
    """In local search."""

    def texts(self) -> tuple[str, str]:
        counts = f"{super().texts()[0]}, candidates left {self.candidates_left:,}"
        if self.conflicts is not None:
            counts = f"{self.seconds:.1f} s: steps {self.steps:,}, conflicts {self.conflicts:,}"
        return f"{self.board}\n{counts}", f"{counts}, board {self.board.line}"
