"""searchlab replay"""

import logging
from itertools import islice
from typing import Any

import click

from searchlab.api.families import family_for
from searchlab.cli import options, outputs
from searchlab.core.budget import COMPARE_TIMEOUT, Budget
from searchlab.core.result import Status
from searchlab.experiment.plan import choose_strategies
from searchlab.playback.replay import EVENTS_PER_PAGE, check_target
from searchlab.sudoku.family import Sudoku
from searchlab.sudoku.formats.entry import Entry, ReadOptions
from searchlab.sudoku.formats.reader import read_entries
from searchlab.sudoku.formats.values import entry_from, is_puzzle_text
from searchlab.sudoku.view.replay import REPLAY_STRATEGIES, record

_log = logging.getLogger("searchlab")


@click.command(
    epilog="Example: searchlab replay intermediate --strategies dfs,mrv --out replay.gif"
)
@click.argument("puzzle")
@click.option(
    "--strategies", default=",".join(REPLAY_STRATEGIES), show_default=True, metavar="A,B,C"
)
@click.option(
    "--out", default="replay.html", show_default=True, metavar="PATH", help=".html or .gif"
)
@click.option(
    "--max-events",
    type=click.IntRange(0),
    metavar="N",
    help=f"Cut each search here; 0 lifts it.  [default: {EVENTS_PER_PAGE // 4}, less past four]",
)
@options.force
@options.budgets(COMPARE_TIMEOUT)
@options.seed
@options.plugins
@options.reading
@options.problem
def command(puzzle: str, out: str, **given: Any) -> int:
    """Play searches side by side. PUZZLE is a bundled name, a puzzle line, or a file."""
    target = check_target(out)
    outputs.check({"replay": out}, [puzzle], given)
    options.load_plugins(given)
    family = family_for([puzzle], given)
    if not isinstance(family, Sudoku):
        family.tracer(None, Budget(), 0, 0)  # It says why not.
    strategies, _ = choose_strategies(family, given["strategies"])
    entry = _one_puzzle(puzzle, family.options)
    replay = record(family, entry, strategies, Budget.of(given), given["seed"], given["max_events"])
    replay.save(target)
    for recording in replay.recordings:
        if recording.result.status is not Status.SOLVED:
            _log.warning("%s: %s", recording.name, recording.result.reason)
        if not recording.is_whole:
            _log.info("%s is cut after %s events", recording.name, f"{recording.events:,}")
    print(f"Replay: {target}")
    return int(any(recording.result.status is Status.ERROR for recording in replay.recordings))


def _one_puzzle(given: str, reading: ReadOptions) -> Entry:
    if is_puzzle_text(given):
        return entry_from(given, reading)
    first, *more = islice(read_entries(given, reading), 2)
    if more:
        _log.info("%s has several puzzles: this is the first", given)
    return first
