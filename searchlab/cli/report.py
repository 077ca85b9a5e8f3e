"""searchlab report"""

import logging
import shutil
import sys
import textwrap
from pathlib import Path

import click

from searchlab.api.experiments import stored_experiment
from searchlab.core.errors import UsageError
from searchlab.core.metrics import Schema


@click.command(epilog="Example: searchlab report results/study --baseline mrv")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--baseline", metavar="NAME", help="Judge against this strategy instead.")
def command(folder: Path, baseline: str | None) -> None:
    """Rebuild the tables, charts and page of a comparison from its stored runs."""
    with stored_experiment(folder) as schema:
        write_and_show(folder, schema, baseline)


def write_and_show(folder: Path, schema: Schema, baseline: str | None) -> None:
    from searchlab.report.build import PAGE, build_report
    from searchlab.report.tables import Table, summary_tables

    report = build_report(folder, schema, baseline)
    tables = "\n\n".join(table.terminal() for table in summary_tables(report.summary))
    print(
        tables
        if "µ".encode(sys.stdout.encoding or "utf-8", "ignore")
        else tables.replace("µs", "us")
    )
    if report.depths and report.depths.rows:
        print(f"\n{report.depths.terminal()}")
    if len(report.verdicts):
        print(f"\n{Table.of(report.verdicts.drop(columns='verdict')).terminal()}\n")
    width = shutil.get_terminal_size((10_000, 0)).columns
    indent = 2 + max(len(metric.name) for metric in schema.metrics)
    for metric, verdict in zip(report.verdicts["metric"], report.verdicts["verdict"], strict=True):
        print(
            textwrap.fill(
                f"{metric + ':':{indent}}{verdict}", width, subsequent_indent=" " * indent
            )
        )
    print(f"\nReport: {folder / PAGE}", flush=True)
    for caution in report.cautions:
        logging.getLogger("searchlab").warning("warning: %s", caution)
    if report.faults:
        raise UsageError("; ".join(report.faults))
