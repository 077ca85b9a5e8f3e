"""What users say of their mazes and maps."""

from dataclasses import dataclass
from typing import Annotated

from searchlab.core.options import Option, Options, PathLike
from searchlab.paths.options import Moves, QueryOptions, Shape


@dataclass(frozen=True)
class GridOptions(QueryOptions):
    moves: Moves = None
    walls: Annotated[
        str | None, Option("CHARS", "grid: the walls' characters; all others are open.")
    ] = None
    corners: Annotated[bool, Option("", "grid: a diagonal move may pass a wall's corner.")] = False
    costs: Annotated[PathLike | None, Option("FILE", "grid: the cost of entering each cell.")] = (
        None
    )


@dataclass(frozen=True)
class GeneratorOptions(Options):
    shape: Shape = None
    density: Annotated[
        float | int | None, Option("P", "grid: a field with this share of walls.")
    ] = None
