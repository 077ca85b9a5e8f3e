"""searchlab report"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from searchlab.core.errors import UsageError
from searchlab.core.metrics import Schema
from searchlab.core.terminal import warn, wrapped

if TYPE_CHECKING:
    from searchlab.report.build import Report

_FOLDER = click.Path(path_type=Path)
_PLAINER = {"µs": "us", "†": "+"}

verbose = click.option("--verbose", is_flag=True, help="Print every table of the report.")


@click.command(
    short_help="Rebuild a comparison's report from its stored runs.",
    epilog="Example: searchlab report results/study --baseline mrv",
)
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=_FOLDER)
@click.option("--baseline", metavar="NAME", help="Judge against this strategy instead.")
@click.option("--out", metavar="DIR", type=_FOLDER, help="Write there, and leave these alone.")
@verbose
def command(
    folders: tuple[Path, ...], baseline: str | None, out: Path | None, verbose: bool
) -> None:
    """Rebuild the tables, charts and page of a comparison from its stored runs, or join several."""
    from searchlab.api.reporting import report_on

    show(report_on(folders, out, baseline), out or folders[0], verbose)


def write_and_show(folder: Path, schema: Schema, baseline: str | None, verbose: bool) -> None:
    from searchlab.api.reporting import report_in

    show(report_in(folder, schema, baseline), folder, verbose)


def show(report: "Report", folder: Path, verbose: bool) -> None:
    from searchlab.report.build import PAGE
    from searchlab.report.preparing import short_line
    from searchlab.report.programs import tally_table
    from searchlab.report.tables import Table, summary_tables

    answers = report.answers
    grades, blocks = tally_table(report.programs), [_lines(answers.headline())]
    if verbose or not answers.is_a_class:
        blocks.append(f"{answers.scoreboard().terminal()}\n{wrapped(answers.key())}")
        blocks.append(
            _lines([*answers.other_leads(), *filter(None, [short_line(report.paybacks)])])
        )
    if grades.rows and (verbose or report.study.own_searches):
        blocks.append(grades.terminal())
    if verbose:
        blocks += [table.terminal() for table in summary_tables(report.summary, report.study)]
        blocks.append(_lines(report.notes))
        others = [Table.of(report.seeds), *report.depths]
        blocks += [table.terminal() for table in (*others, report.against_baseline()) if table.rows]
    text = "\n\n".join(filter(None, blocks))
    for mark, plain in _PLAINER.items():
        if not mark[0].encode(sys.stdout.encoding or "utf-8", "ignore"):
            text = text.replace(mark, plain)
    print(f"{text}\n\nReport: {folder / PAGE}", flush=True)
    for caution in report.cautions:
        warn(f"warning: {caution}")
    if report.faults:
        raise UsageError("; ".join(report.faults))


def _lines(sentences: list[str]) -> str:
    return wrapped("\n".join(sentences))
