"""The summary and the verdicts as tables: for the terminal, Markdown, LaTeX and CSV."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any

import pandas as pd
from tabulate import tabulate

from searchlab.experiment.runs_csv import escaped
from searchlab.report.numbers import duration, three_figures

_TEXT_COLUMNS = ("source", "baseline", "strategy", "metric", "verdict")
_HEADINGS = {"source": "input", "par2": "PAR2"}
_FORMATS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(
        ("coverage", "optimal"), lambda share: "100%" if share == 1 else f"{min(share, 0.999):.1%}"
    ),
    "mean_excess": lambda share: f"{three_figures(100 * share)}%",
    "branching_factor": "{:.2f}".format,
    "median_cost": lambda cost: f"{cost:,.0f}" if cost % 1 == 0 else three_figures(cost),
    **dict.fromkeys(("median_seconds", "total_seconds", "par2"), duration),
    **dict.fromkeys(("ratio", "low", "high"), three_figures),
}
_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "µ": r"\textmu{}"}
    | {"[": "{[}", "]": "{]}", "*": "{*}"}
)


@dataclass(frozen=True)
class Table:
    """Cells ready to show, as plain text."""

    headings: list[str]
    rows: list[list[str]]
    alignments: list[str]

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "Table":
        columns = [column for column in frame.columns if not _says_nothing(frame, column)]
        return cls(
            [_HEADINGS.get(c, c.replace("seconds", "time").replace("_", " ")) for c in columns],
            [[cell_text(c, row[c]) for c in columns] for row in frame.to_dict("records")],
            ["left" if column in _TEXT_COLUMNS else "right" for column in columns],
        )

    def terminal(self) -> str:
        return self._tabulated("simple", str)

    def markdown(self) -> str:
        return self._tabulated("pipe", lambda text: re.sub(r"[\\`*_<>\[\]|$&~]", r"\\\g<0>", text))

    def latex(self) -> str:
        table = self._tabulated("latex_raw", lambda text: text.translate(_LATEX))
        if self.headings[-1] == "verdict":  # Sentences must wrap.
            return re.sub(r"l\}", lambda _: r"p{0.3\linewidth}}", table, count=1)
        return table

    def _tabulated(self, style: str, escape: Callable[[str], str]) -> str:
        return tabulate(
            [[escape(cell) for cell in row] for row in self.rows],
            [escape(heading) for heading in self.headings],
            tablefmt=style,
            disable_numparse=True,
            colalign=self.alignments if self.rows else None,
        )


def summary_tables(summary: pd.DataFrame) -> list[Table]:
    """With many counts, they get a table of their own, so that each fits a page."""
    counts = list(summary.columns[list(summary.columns).index("par2") + 1 :])
    if len(counts) <= 2:
        return [Table.of(summary)]
    return [
        Table.of(summary.drop(columns=counts)),
        Table.of(summary[["source", "strategy", *counts]]),
    ]


def csv_text(frame: pd.DataFrame) -> str:
    text = {column: frame[column].map(escaped) for column in _TEXT_COLUMNS if column in frame}
    return frame.assign(**text).to_csv(index=False, lineterminator="\n", float_format="%.10g")


def _says_nothing(frame: pd.DataFrame, column: str) -> bool:
    if column in ("unsolvable", "errors"):
        return not frame[column].any()
    return column == "source" and frame[column].nunique() < 2


def cell_text(column: str, value: Any) -> str:
    if column in _TEXT_COLUMNS or isinstance(value, str):
        return " ".join(str(value).split())
    if pd.isna(value):
        return "n/a"
    return "gave up" if value == inf else _FORMATS.get(column, "{:,.0f}".format)(value)
