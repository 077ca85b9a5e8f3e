"""searchlab replay"""

import logging
from typing import Any

import click

from searchlab.api.families import family_for
from searchlab.api.watching import first_entry
from searchlab.cli import options, outputs
from searchlab.core.budget import COMPARE_TIMEOUT, Budget
from searchlab.core.errors import UsageError
from searchlab.core.result import Status
from searchlab.experiment.plan import choose_strategies
from searchlab.playback.replay import check_target
from searchlab.sudoku.family import Sudoku

_log = logging.getLogger("searchlab")


@click.command(epilog="Example: searchlab replay romania --strategies ucs,astar --out replay.gif")
@click.argument("puzzle", required=False)
@click.option(
    "--strategies",
    metavar="A,B,C",
    help=f"[default for Sudoku: {','.join(Sudoku.replay_strategies)}]",
)
@click.option(
    "--out", default="replay.html", show_default=True, metavar="PATH", help=".html or .gif"
)
@click.option(
    "--max-events",
    type=click.IntRange(0),
    metavar="N",
    help="Cut each search here; 0 lifts it.  [default: what keeps the page under 5 MB]",
)
@options.force
@options.budgets(COMPARE_TIMEOUT)
@options.seed
@options.plugins
@options.reading
@options.paths
def command(puzzle: str | None, out: str, **given: Any) -> int:
    """Play searches side by side. PUZZLE is a bundled name, a puzzle line, a file, or FILE:LINE."""
    target, sources = check_target(out), [] if puzzle is None else [puzzle]
    outputs.check({"replay": out}, sources, given)
    options.load_plugins(given)
    family = family_for(sources, given)
    if puzzle is None and isinstance(family, Sudoku):
        raise UsageError(
            "name a puzzle, as in `searchlab replay inkala` or `searchlab replay maze`"
        )
    wanted = family.replay_strategies if given["strategies"] is None else given["strategies"]
    strategies, _ = choose_strategies(family, wanted)
    entry = first_entry(family, family.default_source if puzzle is None else puzzle)
    replay = family.replay(entry, strategies, Budget.of(given), given["seed"], given["max_events"])
    replay.save(target)
    for recording in replay.recordings:
        if recording.result.status is not Status.SOLVED:
            _log.warning("%s: %s", recording.name, recording.result.reason)
        if not recording.is_whole:
            _log.info("%s is cut after %s events", recording.name, f"{recording.events:,}")
    print(f"Replay: {target}")
    return int(any(recording.result.status is Status.ERROR for recording in replay.recordings))
