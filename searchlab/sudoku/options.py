"""What users say of their Sudokus."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from searchlab.core.options import Column, Option, Options

DEFAULT_SET = "classic"
# Each level needs its technique: the ones before it do not suffice.
LEVELS = {
    "easy": "naked",
    "medium": "hidden",
    "hard": "locked",
    "expert": "subsets",
    "master": "fish",
    "extreme": "guessing",
}
_LEVELS = ", ".join(f"{level} (needs {technique})" for level, technique in LEVELS.items())

Box = Annotated[
    str | Sequence[int] | None, Option("HxW", "Rows and columns of a box, if not the usual.", "x")
]


@dataclass(frozen=True)
class SudokuOptions(Options):
    box: Box = None
    column: Column = None
    symbols: Annotated[
        str | None, Option("RANGE", "1-G, 0-F or A-P, if the grid leaves it open.")
    ] = None


@dataclass(frozen=True)
class GeneratorOptions(Options):
    difficulty: Annotated[str | None, Option("LEVEL", f"{_LEVELS}, also called evil.")] = None
    clues: Annotated[int | None, Option("K", "Exactly this many clues, not the fewest.")] = None
    box: Box = None
