"""searchlab generate"""

import logging
import secrets
from typing import Any

import click

from searchlab.cli import options, printing
from searchlab.core.errors import GaveUpError
from searchlab.sudoku.generating import GENERATE_TIMEOUT, LEVELS, generate_puzzles
from searchlab.sudoku.geometry import parse_box

_LEVELS = ", ".join(f"{level} (needs {technique})" for level, technique in LEVELS.items())


@click.command(epilog="Example: searchlab generate -n 100 --difficulty hard --seed 1 > hard.txt")
@options.number("-n", 1, "How many puzzles.")
@click.option("--difficulty", metavar="LEVEL", help=f"{_LEVELS}.")
@click.option("--clues", type=int, metavar="K", help="Exactly this many clues, not the fewest.")
@options.box
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same puzzles.")
@options.output_format
@options.number(
    "--timeout", GENERATE_TIMEOUT, "Time for each puzzle; 0 lifts it.", metavar="SECONDS"
)
@options.engine
def command(n: int, seed: int | None, layout: str, **given: Any) -> int:
    """Print distinct puzzles that have exactly one solution."""
    geometry, log = parse_box(given["box"] or "3x3"), logging.getLogger("searchlab")
    chosen = secrets.randbelow(10**9) if seed is None else seed
    request = given["clues"], given["difficulty"], chosen, given["timeout"], given["engine"]
    puzzles = generate_puzzles(n, geometry, *request)
    if seed is None:
        log.info("to make these again, add --seed %d", chosen)
    try:
        for puzzle in puzzles:
            printing.write(printing.laid_out(puzzle, layout))
    except GaveUpError as error:
        log.warning("%s", error)
        return 1
    return 0
