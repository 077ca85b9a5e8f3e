"""Writes every table, chart and page of a report."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from searchlab.core.files import write_whole
from searchlab.core.shell import command_line
from searchlab.experiment.manifest import Manifest
from searchlab.report import preparing, verdicts as judging
from searchlab.report.answers import Answers
from searchlab.report.cautions import cautions
from searchlab.report.depths import by_depth, depth_tables
from searchlab.report.latex import latex_text
from searchlab.report.page import report_page
from searchlab.report.pairs import Pairs
from searchlab.report.payback import Payback, paybacks
from searchlab.report.pictures import write_charts
from searchlab.report.programs import tally, tally_table, time_notes
from searchlab.report.ranking import Ranking
from searchlab.report.study import Study
from searchlab.report.style import ChartData
from searchlab.report.summary import spread_over_seeds, summarise
from searchlab.report.tables import Table, csv_text, markdown_text, summary_notes, summary_tables

PAGE = "report.html"
OPTIONAL_FILES = [
    *(
        f"{chart}.{end}"
        for chart in ("ratios", "scatter", "inputs", "depths", "sweep")
        for end in ("png", "svg")
    ),
    *(
        f"{table}.{end}"
        for table in ("seeds", "programs", "preparing")
        for end in ("csv", "md", "tex")
    ),
]


@dataclass(frozen=True)
class Report:
    study: Study
    summary: pd.DataFrame
    verdicts: pd.DataFrame
    answers: Answers
    seeds: pd.DataFrame
    programs: pd.DataFrame
    depths: list[Table]
    paybacks: list[Payback]
    cautions: list[str]
    faults: list[str]
    """The files that could not be replaced, and why."""

    def against_baseline(self) -> Table:
        """The verdicts, with a few words in place of each sentence."""
        found = self.answers.pairs.against_baseline
        table = self.verdicts.assign(
            metric=[one.metric.title.lower() for one in found],
            verdict=[one.holding if one.wins or one.losses else "equal" for one in found],
        )
        table = table[table[["wins", "ties", "losses"]].any(axis=1)]
        return Table.of(
            table.drop(columns="baseline") if table["baseline"].nunique() < 2 else table
        )

    @property
    def notes(self) -> list[str]:
        """What stands below the summary as text."""
        return [*summary_notes(self.study), *time_notes(self.study)]


class _Writer:
    """On Windows, a file that is open in Excel cannot be replaced. The others still can."""

    def __init__(self, folder: Path) -> None:
        self._folder, self.faults = folder, list[str]()

    def write(self, name: str, data: bytes) -> None:
        try:
            write_whole(self._folder / name, data)
        except PermissionError as error:
            if not (self._folder / name).exists():
                raise
            self.faults.append(
                f"cannot replace {self._folder / name} ({error.strerror}), so it is out of date: "
                f"close it, and run `{command_line(['searchlab', 'report', str(self._folder)])}`"
            )


def build_report(
    folder: Path, study: Study, manifests: Mapping[str, Manifest], baseline: str | None = None
) -> Report:
    """The caller holds the folder's lock. `manifests` are the runs', by folder, if known."""
    writer, baseline = _Writer(folder), judging.baseline_of(study, baseline)
    planned = next(iter(manifests.values())).planned_runs if len(manifests) == 1 else 0
    pairs = Pairs.of(study, baseline)
    report = Report(
        study,
        summarise(study),
        judging.table_of(study, pairs.against_baseline),
        Answers(study, Ranking.of(study), pairs),
        spread_over_seeds(study),
        tally(study),
        depth_tables(study) if study.schema.cost_metric else [],
        list(paybacks(study)),
        list(cautions(study, planned)),
        writer.faults,
    )
    _write_tables(writer, report)
    pictures = write_charts(writer.write, ChartData.of(study, baseline), report.verdicts)
    writer.write(PAGE, report_page(report, manifests, baseline, pictures).encode())
    return report


def _write_tables(writer: _Writer, report: Report) -> None:
    pairs = judging.table_of(report.study, report.answers.pairs.every)
    frames = {"summary": report.summary, "verdicts": report.verdicts}
    frames |= {"ranking": report.answers.ranking.table, "pairs": pairs}
    frames |= {"seeds": report.seeds} if len(report.seeds) else {}
    frames |= {"programs": report.programs} if len(report.programs) else {}
    frames |= {"depths": by_depth(report.study)} if report.study.schema.cost_metric else {}
    laid_out = {"summary": summary_tables(report.summary, report.study), "depths": report.depths}
    laid_out["programs"] = [tally_table(report.programs)]
    if report.paybacks:
        frames["preparing"] = preparing.preparing_table(report.paybacks)
        laid_out["preparing"] = [preparing.laid_out(report.paybacks)]
    for name, frame in frames.items():
        tables = laid_out.get(name) or [Table.of(frame)]
        notes = report.notes if name == "summary" else []
        markdown = [*(table.markdown() for table in tables), *(markdown_text(n) for n in notes)]
        latex = [*(table.latex() for table in tables), *(latex_text(note) for note in notes)]
        writer.write(f"{name}.csv", csv_text(frame).encode())
        writer.write(f"{name}.md", ("\n\n".join(markdown) + "\n").encode())
        writer.write(f"{name}.tex", ("\n\n\\medskip\n".join(latex) + "\n").encode())
