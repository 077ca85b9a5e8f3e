"""searchlab replay"""

import logging
from collections.abc import Sequence

import click

from searchlab.api.watching import replay_of
from searchlab.cli import options, outputs
from searchlab.cli.entering import entered
from searchlab.core.budget import COMPARE_TIMEOUT, Budget
from searchlab.core.errors import UsageError
from searchlab.core.result import Status
from searchlab.kinds.choice import choose_kind
from searchlab.playback.replay import check_target

_log = logging.getLogger("searchlab")


@click.command(
    cls=options.Reading,
    short_help="Make a page or a GIF that plays searches side by side.",
    epilog="Example: searchlab replay romania --strategies ucs,astar --out replay.gif",
)
@click.argument("puzzle", required=False)
@click.option("--strategies", metavar="A,B,C", help="[default: four that suit the problem]")
@options.functions
@click.option(
    "--out", default="replay.html", show_default=True, metavar="PATH", help=".html or .gif"
)
@click.option(
    "--max-events",
    type=click.IntRange(0),
    metavar="N",
    help="Cut each search here; 0 lifts it.  [default: where the page is about 6 MB]",
)
@options.force
@options.budgets(COMPARE_TIMEOUT)
@options.seed
@options.plugins
@options.problem
def command(
    puzzle: str | None,
    strategies: str | None,
    functions: Sequence[str],
    out: str,
    max_events: int | None,
    force: bool,
    budget: Budget,
    seed: int,
    plugins: Sequence[str],
    problem: str | None,
    **given: object,
) -> int:
    """Play searches side by side. PUZZLE is a bundled name, a puzzle line, a file, or FILE:LINE."""
    if puzzle is None and problem is None:
        raise UsageError(
            "name a puzzle, as in `searchlab replay inkala` or `searchlab replay maze`"
        )
    target, kind = check_target(out), choose_kind([puzzle], problem, given)
    if target.suffix.lower() == ".gif":
        kind.view().check_gif()
    source = kind.default_set if puzzle is None else puzzle
    outputs.check({"replay": out}, outputs.inputs_of(kind, [source], plugins), force)
    wanted = entered(kind, strategies, functions, ())
    replay = replay_of(kind, kind.first_entry(source), wanted, budget, seed, max_events)
    replay.save(target)
    for recording in replay.recordings:
        if recording.result.status is not Status.SOLVED:
            _log.warning("%s: %s", recording.name, recording.result.reason)
        if not recording.is_whole:
            _log.info("%s is cut after %s events", recording.name, f"{recording.events:,}")
    print(f"Replay: {target}")
    return int(any(recording.result.status is Status.ERROR for recording in replay.recordings))
