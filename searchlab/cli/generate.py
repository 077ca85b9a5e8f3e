"""searchlab generate"""

import logging
import secrets
from typing import Any

import click

from searchlab.api.puzzles import generated
from searchlab.cli import options, printing
from searchlab.core.errors import GaveUpError
from searchlab.sudoku.generating import GENERATE_TIMEOUT, LEVELS

_LEVELS = ", ".join(f"{level} (needs {technique})" for level, technique in LEVELS.items())


@click.command(epilog="Example: searchlab generate -n 100 --difficulty hard --seed 1 > hard.txt")
@options.number("-n", 1, "How many puzzles.")
@click.option("--difficulty", metavar="LEVEL", help=f"{_LEVELS}, also called evil.")
@click.option("--clues", type=int, metavar="K", help="Exactly this many clues, not the fewest.")
@options.box
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same puzzles.")
@options.output_format
@options.number(
    "--timeout", GENERATE_TIMEOUT, "Time for each puzzle; 0 lifts it.", metavar="SECONDS"
)
@options.engine
@options.problem
@options.shape
@options.goal
@click.option("--depth", type=int, metavar="D", help="tiles: the length of the shortest solution.")
@click.option("--density", type=float, metavar="P", help="grid: a field with this share of walls.")
def command(seed: int | None, layout: str, **given: Any) -> int:
    """Print distinct puzzles that have exactly one solution; or boards of tiles, or mazes."""
    log, chosen = logging.getLogger("searchlab"), secrets.randbelow(10**9) if seed is None else seed
    puzzles = generated(given | {"seed": chosen})
    if seed is None:
        log.info("to make these again, add --seed %d", chosen)
    try:
        for puzzle in puzzles:
            layout = layout if hasattr(puzzle, "line") else "grid"
            printing.write(
                printing.laid_out(str(puzzle) if layout == "grid" else puzzle.line, layout)
            )
    except GaveUpError as error:
        log.warning("%s", error)
        return 1
    return 0
