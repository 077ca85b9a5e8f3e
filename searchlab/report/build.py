"""Writes every table, chart and page of a report, from a folder's stored runs."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from searchlab.core.errors import InputError
from searchlab.core.files import write_whole
from searchlab.core.metrics import Schema
from searchlab.core.pages import render_page
from searchlab.core.shell import command_line
from searchlab.experiment import store
from searchlab.experiment.manifest import Manifest
from searchlab.report import verdicts as judging
from searchlab.report.cautions import cautions
from searchlab.report.charts import charts_of, draw
from searchlab.report.depths import by_depth, depth_table
from searchlab.report.runs import Study, load_runs
from searchlab.report.style import ChartData, rendered
from searchlab.report.summary import summarise
from searchlab.report.tables import Table, csv_text, summary_tables

PAGE = "report.html"


@dataclass(frozen=True)
class Report:
    study: Study
    summary: pd.DataFrame
    verdicts: pd.DataFrame
    depths: Table | None
    cautions: list[str]
    faults: list[str]
    """The files that could not be replaced, and why."""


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


def build_report(folder: Path, schema: Schema, baseline: str | None = None) -> Report:
    """The caller holds the folder's lock."""
    manifest, study = store.stored_manifest(folder), Study(load_runs(folder, schema), schema)
    if study.runs.empty:
        raise InputError(f"{folder / store.RUNS} has no runs: repeat the compare command first")
    writer = _Writer(folder)
    baseline = judging.baseline_of(study, baseline)
    warnings = list(cautions(study, manifest["planned_runs"]))
    depths = depth_table(study) if schema.quality else None
    report = Report(
        study, summarise(study), judging.judge(study, baseline), depths, warnings, writer.faults
    )
    frames = {"summary": report.summary, "verdicts": report.verdicts}
    for name, frame in (frames | ({"depths": by_depth(study)} if depths else {})).items():
        table = depths if depths and name == "depths" else Table.of(frame)
        texts = {"csv": csv_text(frame), "md": table.markdown() + "\n", "tex": table.latex() + "\n"}
        for suffix, text in texts.items():
            writer.write(f"{name}.{suffix}", text.encode())
    pictures = _write_charts(writer, ChartData.of(study, baseline), report.verdicts)
    writer.write(PAGE, _page(report, manifest, baseline, pictures).encode())
    return report


def _write_charts(writer: _Writer, data: ChartData, verdicts: pd.DataFrame) -> dict[str, bytes]:
    pictures = {}
    for kind in charts_of(data.study.schema):
        if kind in ("ratios", "scatter") and verdicts.empty:
            continue
        figure = draw(kind, data, **({"verdicts": verdicts} if kind == "ratios" else {}))
        pictures[kind] = rendered(figure, "png")
        figure.set_layout_engine("none")  # It is laid out now, and that is half the work.
        writer.write(f"{kind}.png", pictures[kind])
        writer.write(f"{kind}.svg", rendered(figure, "svg"))
    return pictures


def _page(report: Report, manifest: Manifest, baseline: str, pictures: dict[str, bytes]) -> str:
    captions = charts_of(report.study.schema)
    charts = [(captions[kind][1], b64encode(png).decode()) for kind, png in pictures.items()]
    return render_page(
        PAGE,
        ["searchlab.report"],
        schema=report.study.schema,
        titles={metric.name: metric.title for metric in report.study.schema.metrics},
        manifest=manifest,
        baseline=baseline,
        cautions=report.cautions,
        verdicts=report.verdicts.to_dict("records"),
        ratios=Table.of(report.verdicts.drop(columns=["baseline", "verdict"])),
        summaries=summary_tables(report.summary),
        depths=report.depths,
        charts=charts,
        judging=judging,
    )
