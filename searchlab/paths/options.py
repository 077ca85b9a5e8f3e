"""What the user says of a path problem, besides its files."""

import os
from dataclasses import dataclass
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import UsageError
from searchlab.paths.moves import MovesLike
from searchlab.paths.problem import Searchable


@dataclass(frozen=True)
class PathOptions:
    problem: Any
    """`tiles`, `grid`, `graph`, the name of a user's class, or the class itself."""
    goal: Any = None
    start: Any = None
    moves: MovesLike = None
    shape: Any = None
    column: str | None = None
    queries: str | os.PathLike[str] | None = None
    nodes: str | os.PathLike[str] | None = None
    directed: bool = False

    def refuse_all_but(self, *allowed: str) -> None:
        for name, value in vars(self).items():
            if name not in ("problem", *allowed) and value is not None and value is not False:
                problem = getattr(self.problem, "__name__", self.problem)
                raise UsageError(f"--{name} does not apply to the problem {problem}")


PathEntry = BaseEntry[Searchable]
