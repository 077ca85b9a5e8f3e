"""Writes every table, chart and page of a report, from a folder's stored runs."""

from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from searchlab.experiment import store
from searchlab.experiment.manifest import Manifest
from searchlab.report import verdicts as judging
from searchlab.report.cautions import cautions
from searchlab.report.charts import CHARTS, draw
from searchlab.report.pages import render_page
from searchlab.report.runs import load_runs
from searchlab.report.style import Data, rendered
from searchlab.report.summary import summarise
from searchlab.report.tables import Table, csv_text

PAGE = "report.html"


@dataclass(frozen=True)
class Report:
    runs: pd.DataFrame
    summary: pd.DataFrame
    verdicts: pd.DataFrame
    cautions: list[str]


def build_report(folder: Path, baseline: str | None = None) -> Report:
    """The caller holds the folder's lock."""
    manifest, runs = store.stored_manifest(folder), load_runs(folder)
    baseline = judging.baseline_of(runs, baseline)
    warnings = list(cautions(runs, manifest["planned_runs"]))
    report = Report(runs, summarise(runs), judging.judge(runs, baseline), warnings)
    for name, frame in (("summary", report.summary), ("verdicts", report.verdicts)):
        table = Table.of(frame)
        texts = {"csv": csv_text(frame), "md": table.markdown() + "\n", "tex": table.latex() + "\n"}
        for suffix, text in texts.items():
            store.write_whole(folder / f"{name}.{suffix}", text.encode())
    pictures = _write_charts(folder, Data.of(runs, baseline), report.verdicts)
    store.write_whole(folder / PAGE, _page(report, manifest, baseline, pictures).encode())
    return report


def _write_charts(folder: Path, data: Data, verdicts: pd.DataFrame) -> dict[str, bytes]:
    pictures = {}
    for kind in CHARTS:
        if kind in ("ratios", "scatter") and verdicts.empty:
            continue
        figure = draw(kind, data, **({"verdicts": verdicts} if kind == "ratios" else {}))
        pictures[kind] = rendered(figure, "png")
        figure.set_layout_engine("none")  # It is laid out now, and that is half the work.
        store.write_whole(folder / f"{kind}.png", pictures[kind])
        store.write_whole(folder / f"{kind}.svg", rendered(figure, "svg"))
    return pictures


def _page(report: Report, manifest: Manifest, baseline: str, pictures: dict[str, bytes]) -> str:
    charts = [(CHARTS[kind].__doc__, b64encode(png).decode()) for kind, png in pictures.items()]
    return render_page(
        PAGE,
        manifest=manifest,
        baseline=baseline,
        cautions=report.cautions,
        verdicts=report.verdicts.to_dict("records"),
        ratios=Table.of(report.verdicts.drop(columns=["baseline", "verdict"])),
        summary=Table.of(report.summary),
        charts=charts,
        judging=judging,
    )
