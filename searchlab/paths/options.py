"""What the user says of a path problem, besides its files."""

from dataclasses import dataclass
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import UsageError
from searchlab.paths.moves import MovesLike
from searchlab.paths.problem import Searchable


@dataclass(frozen=True)
class PathOptions:
    problem: Any
    """`tiles`, the name of a user's class, or the class itself."""
    goal: Any = None
    start: Any = None
    moves: MovesLike = None
    shape: Any = None
    column: str | None = None

    def refuse_all_but(self, *allowed: str) -> None:
        for name, value in vars(self).items():
            if name not in ("problem", *allowed) and value is not None and value is not False:
                problem = getattr(self.problem, "__name__", self.problem)
                raise UsageError(f"--{name} does not apply to the problem {problem}")


PathEntry = BaseEntry[Searchable]
