"""The summary and the verdicts as tables: for the terminal, Markdown, LaTeX and CSV."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any

import pandas as pd
from tabulate import tabulate

from searchlab.core import terminal
from searchlab.experiment.csv_writer import escaped
from searchlab.report.endings import FAULTS, FINISHING
from searchlab.report.latex import latex_table
from searchlab.report.numbers import duration, memory, three_figures
from searchlab.report.study import Study
from searchlab.report.summary import OVERALL

PENALTY = "†"
"""Marks a time that includes a charge for runs that did not finish."""

_TEXT_COLUMNS = (
    "source",
    "baseline",
    "strategy",
    "metric",
    "verdict",
    "puzzle",
    "status",
    "program",
    "first_fault",
    "map",
    "prepares",
    "rival",
)
_HEADINGS = {"source": "input", "par2": "PAR2", "bytes": "memory"}
_FORMATS: dict[str, Callable[[Any], str]] = {
    **dict.fromkeys(
        ("coverage", "optimal"),
        lambda share: f"{share:.0%}" if share in (0, 1) else f"{min(share, 0.999):.1%}",
    ),
    **dict.fromkeys(("mean_excess", "costlier_by"), lambda share: f"{three_figures(100 * share)}%"),
    "branching_factor": "{:.2f}".format,
    **dict.fromkeys(
        ("median_cost", "mean_cost", "sd_cost", "cost"),
        lambda cost: f"{cost:,.0f}" if cost % 1 == 0 else three_figures(cost),
    ),
    "seconds": duration,
    "bytes": memory,
    **dict.fromkeys(
        ("median_seconds", "total_seconds", "par2", "mean_seconds", "sd_seconds"), duration
    ),
    **dict.fromkeys(("ratio", "low", "high"), three_figures),
}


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
            [
                [cell_text(c, row[c]) + _penalty(c, row) for c in columns]
                for row in frame.to_dict("records")
            ],
            ["left" if column in _TEXT_COLUMNS else "right" for column in columns],
        )

    def strategy_first(self) -> "Table":
        """On a narrow page, the first column stays in view."""
        order = sorted(range(len(self.headings)), key=lambda at: self.headings[at] != "strategy")
        headings, alignments, *rows = (
            [row[at] for at in order] for row in (self.headings, self.alignments, *self.rows)
        )
        return Table(headings, rows, alignments)

    def terminal(self) -> str:
        """A name that would make the lines too wide gets a line to itself."""
        lines = [self.headings, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        room = terminal.WIDTH - sum(width + 2 for width in widths[1:])
        widths[0] = max(len(row[0]) for row in lines if len(row[0]) <= room or row is lines[0])
        lines.insert(1, ["-" * width for width in widths])
        texts = []
        for first, *rest in lines:
            if len(first) > widths[0]:
                texts.append(first)
                first = ""
            cells = zip([first, *rest], widths, self.alignments, strict=True)
            padded = (c.ljust(w) if side == "left" else c.rjust(w) for c, w, side in cells)
            texts.append("  ".join(padded).rstrip())
        return "\n".join(texts)

    def markdown(self) -> str:
        return tabulate(
            [[markdown_text(cell) for cell in row] for row in self.rows],
            [markdown_text(heading) for heading in self.headings],
            tablefmt="pipe",
            disable_numparse=True,
            colalign=self.alignments if self.rows else None,
        )

    def latex(self) -> str:
        return latex_table(self.headings, self.rows, self.alignments)


def summary_tables(summary: pd.DataFrame, study: Study) -> list[Table]:
    """The record; the counts, if there are many; and the means. Each is to fit a page."""
    summary = _with_endings(summary, study)
    names, spreads = list(summary.columns), [c for c in summary.columns if c.startswith("sd_")]
    means = [column for sd in spreads for column in (f"mean_{sd[3:]}", sd)]
    counts = [name for name in names[names.index("par2") + 1 :] if name not in means]
    parts = [counts] * (len(counts) > 2) + [means[at : at + 6] for at in range(0, len(means), 6)]
    record = summary.drop(columns=[name for part in parts for name in part])
    return [Table.of(record), *(Table.of(summary[["source", "strategy", *p]]) for p in parts)]


def summary_notes(study: Study) -> list[str]:
    if study.outcomes["finished"].all():
        return []
    return [
        f"{PENALTY} With a penalty: a run that did not finish is charged the time limit in "
        "total time, and twice that in PAR2, however long it took.",
        "Means and standard deviations leave out the runs that did not finish.",
    ]


def _with_endings(summary: pd.DataFrame, study: Study) -> pd.DataFrame:
    """With the errors parted by kind, and no median that hides them."""
    rows = []
    for row in summary.to_dict("records"):
        own = study.outcomes[study.outcomes["strategy"] == row["strategy"]]
        endings = own["ending"][(own["source"] == row["source"]) | (row["source"] == OVERALL)]
        failures = endings[endings != FINISHING].mode()
        words = {column: failures[0] for column, value in row.items() if _is_infinite(value)}
        rows.append(row | words | {ending: (endings == ending).sum() for ending in FAULTS})
    columns = list(summary.columns)
    at = columns.index("errors")
    return pd.DataFrame(rows, columns=[*columns[:at], *FAULTS, *columns[at + 1 :]])


def _is_infinite(value: object) -> bool:
    return isinstance(value, float) and value == inf


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_<>\[\]|$&~]", r"\\\g<0>", text)


def csv_text(frame: pd.DataFrame) -> str:
    text = {column: frame[column].map(escaped) for column in _TEXT_COLUMNS if column in frame}
    return frame.assign(**text).to_csv(index=False, lineterminator="\n", float_format="%.10g")


def _penalty(column: str, row: Mapping[Any, Any]) -> str:
    return PENALTY if column in ("total_seconds", "par2") and row["coverage"] < 1 else ""


def _says_nothing(frame: pd.DataFrame, column: str) -> bool:
    if column in ("unsolvable", *FAULTS):
        return not frame[column].any()
    if column.endswith(("steps", "peak_frontier")):  # Programs have none.
        steps = frame.filter(like="steps")
        return bool(steps.size and steps.isna().all(axis=None) and frame[column].isna().all())
    return column == "source" and frame[column].nunique() < 2


def cell_text(column: str, value: Any) -> str:
    if column in _TEXT_COLUMNS or isinstance(value, str):
        return " ".join(str(value).split())
    if pd.isna(value):
        return "n/a"
    return "gave up" if value == inf else _FORMATS.get(column, "{:,.0f}".format)(value)
