"""What a search on a board reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from searchlab.core.result import BaseResult

COUNTERS = ("steps", "guesses", "backtracks", "peak_frontier")


@dataclass(slots=True)
class BoardResult(BaseResult):
    """One strategy's run. A measure that was not taken is None."""

    solution: Any = None
    guesses: int | None = None
    backtracks: int | None = None
    peak_frontier: int | None = None
    fired: Mapping[str, int] = field(default_factory=dict)
    """How often each inference applied."""
    solutions: int | None = None
    """How many solutions were found, when counting them."""

    def remarks(self) -> str:
        fired = ", ".join(f"{name} {count:,}" for name, count in self.fired.items())
        return fired and f"fired: {fired}"
