"""What a search of a constraint problem reports."""

from dataclasses import dataclass, replace

from searchlab.csp.result import BoardResult


@dataclass(slots=True)
class Result(BoardResult):
    """One strategy's run. Its `solution` is a dict, and a measure that was not taken is None."""

    picture: str = ""

    def solution_text(self) -> str | None:
        if isinstance(self.solution, dict):
            return " ".join(" ".join(map(str, self.solution.values())).splitlines())
        return None if self.solution is None else str(self.solution)

    def shown(self, is_drawn: bool) -> str:
        return self.picture if is_drawn else str(self.solution_text())

    def packed(self) -> tuple[object, ...]:
        return BoardResult.packed(replace(self, solution=self.solution_text()))
