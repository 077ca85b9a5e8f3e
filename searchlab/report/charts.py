"""The charts of a report. Each one's docstring is its caption."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from searchlab.core.errors import UsageError
from searchlab.core.metrics import PROCESS_SECONDS, Schema, Size
from searchlab.core.spelling import suggestion_or_choices
from searchlab.report import style
from searchlab.report.endings import GAVE_UP
from searchlab.report.numbers import counted
from searchlab.report.path_charts import depths, tradeoff
from searchlab.report.per_puzzle import comparison, medians_by
from searchlab.report.study import median_rows
from searchlab.report.style import ChartData
from searchlab.report.sweeps import sweep
from searchlab.report.verdicts import baselines, judge, paired

_MOST_DOTS = 3000


def cactus(data: ChartData) -> Figure:
    """How many puzzles each strategy finishes within a limit. Higher and further left is better."""
    figure, panels = style.panels(data, 3.2)
    most = max((len(data.of_strategy(name)) for name in data.styles), default=0)
    for metric, axes in panels.items():
        for name, marks in data.styles.items():
            values = np.sort(data.of_strategy(name)[metric].to_numpy(float))
            values = values[np.isfinite(values)]
            counts = np.arange(1, len(values) + 1)
            axes.step(values, counts, where="post", markevery=_spaced(len(values)), ms=5, **marks)
        style.log_axis(axes, "x", metric)
        axes.set_xlabel(f"{data.title(metric)} allowed for each puzzle")
        axes.grid(axis="y")
        axes.set(ylabel="Puzzles finished", ylim=(0, 1.04 * max(most, 1)))
        axes.locator_params(axis="y", integer=True, nbins=6)
    style.legend(figure, data, list(data.styles))
    return figure


def distributions(data: ChartData) -> Figure:
    """Each strategy's runs, with a bar for the median and the middle half. Left is better."""
    labels = [data.noted(name, style.ROW_LABEL) for name in data.styles]
    row_height = float(np.clip(2.5 / max(len(labels), 1), 0.3, 0.6))
    figure, panels = style.panels(data, style.rows_height(labels, row_height))
    random = np.random.default_rng(0)
    for metric, axes in panels.items():
        quartiles = []
        for row, (name, marks) in enumerate(data.styles.items()):
            own = data.of_strategy(name).dropna(subset=metric)
            for finished, spent in own.groupby("finished")[f"{metric}_spent"]:
                shown = spent.dropna().sort_values().iloc[:: len(spent) // _MOST_DOTS + 1]
                y = row + random.uniform(-0.3, 0.05, len(shown))
                style.dots(axes, shown, y, marks, hollow=not finished)
            values = own[metric].to_numpy(float)
            if len(values):
                quartiles.append((row, *np.quantile(values, [0.25, 0.5, 0.75], method="higher")))
        style.log_axis(axes, "x", metric, 4)
        beyond = axes.get_xlim()[1] * 2
        for row, *ends in quartiles:
            low, median, high = np.minimum(ends, beyond)
            axes.plot([low, high], [row + 0.28] * 2, color="#999", lw=4, solid_capstyle="butt")
            axes.plot(median, row + 0.28, "|", color="black", ms=11, markeredgewidth=2)
        style.label_rows(axes, labels)
        axes.set_title(data.title(metric))
    return figure


def scatter(data: ChartData) -> Figure:
    """Each puzzle against the baseline. Below the diagonal, the strategy did better."""
    figure, panels = style.panels(data, 4)
    others = baselines(data.study, data.baseline)
    runs = data.outcomes[data.outcomes["finished"] | (data.outcomes["ending"] == GAVE_UP)]
    gave_up = not runs["finished"].all()
    for metric, axes in panels.items():
        known = data.outcomes[metric][np.isfinite(data.outcomes[metric])]
        low, high = (known.min(), known.max()) if len(known) else (1, 1)
        edge = high * max((high / low) ** 0.12, 2)
        for name, baseline in others.items():
            pairs = paired(runs, baseline, name)
            for both, part in pairs.groupby(pairs["finished"] & pairs["finished_base"]):
                x, y = (part[column].clip(upper=edge) for column in (f"{metric}_base", metric))
                style.dots(axes, x, y, data.styles[name], hollow=not both)
        ends = [low, edge if gave_up else high]
        axes.plot(ends, ends, color="#666", linewidth=1, zorder=1)
        if gave_up:
            axes.plot(
                [low, edge, edge], [edge, edge, low], ":", color="#666", linewidth=1, zorder=1
            )
        style.log_axis(axes, "x", metric)
        style.log_axis(axes, "y", metric)
        axes.set(title=data.title(metric), xlabel=_baselines_label(data))
        axes.set_ylabel("The other strategy")
    style.legend(figure, data, list(others), "gave up: on the dotted edge" if gave_up else "")
    return figure


def ratios(data: ChartData, verdicts: pd.DataFrame | None = None) -> Figure:
    """Each strategy's ratio to the baseline, with its 95% interval. Left of 1 is better."""
    verdicts = judge(data.study, data.baseline) if verdicts is None else verdicts
    verdicts = verdicts.replace({"metric": {PROCESS_SECONDS.name: "seconds"}})
    others = list(baselines(data.study, data.baseline))
    labels = [data.noted(name, style.ROW_LABEL) for name in others]
    figure, panels = style.panels(data, 0.3 + style.rows_height(labels, 0.35))
    for metric, axes in panels.items():
        axes.plot([1, 1], [-1, len(others)], color="#444", linewidth=1)
        for verdict in verdicts[verdicts["metric"] == metric].to_dict("records"):
            row, marks = others.index(verdict["strategy"]), data.styles[verdict["strategy"]]
            axes.plot([verdict["low"], verdict["high"]], [row, row], color=marks["color"], lw=2.5)
            axes.plot(verdict["ratio"], row, markersize=8, **marks)
        style.log_axis(axes, "x", "ratio")
        style.label_rows(axes, labels)
        axes.set(title=data.title(metric), xlabel=f"Ratio to {_baselines_label(data)}")
    return figure


def growth(data: ChartData) -> Figure:
    """Its name and caption come from the schema."""
    size = cast(Size, data.study.schema.size)
    sizes = size.of(data.outcomes)
    figure, panels = style.panels(data, 3.2)
    any_gave_up = has_lone = False
    for name, marks in data.styles.items():
        own = data.of_strategy(name).assign(size=lambda own: sizes[own.index])
        groups = own.groupby("size")
        is_lone = groups["number"].nunique() == 1
        is_lone &= len(is_lone) == 1 or not is_lone.all()  # A ring round each would say nothing.
        has_lone |= bool(is_lone.any())
        for metric, axes in panels.items():
            medians = groups[metric].median()
            middle = median_rows(own, ["size"], metric)
            stopped = middle[middle["ending"] == GAVE_UP]
            axes.plot(medians.replace(np.inf, np.nan), linewidth=1.2, markersize=5, **marks)
            lone = medians[is_lone & np.isfinite(medians)]
            style.mark_lone(axes, lone.index, lone, 5)
            style.dots(axes, stopped["size"], stopped[f"{metric}_spent"], marks, hollow=True)
            any_gave_up |= len(stopped) > 0
    for metric, axes in panels.items():
        style.log_axis(axes, "y", metric)
        axes.set(title=data.title(metric), xlabel=size.title)
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1))
    hollow = "the median run gave up" if any_gave_up else ""
    style.legend(figure, data, list(data.styles), hollow, has_lone)
    return figure


def inputs(data: ChartData) -> Figure:
    """The median run on each input."""
    counts = data.outcomes.groupby("source", sort=False)["number"].nunique()
    labels = {
        source: f"{style.clipped(str(source), style.ROW_LABEL)}\n({counted(n)})"
        for source, n in counts.items()
    }
    return medians_by(data, "source", labels, "the median run gave up")


def charts_of(schema: Schema) -> dict[str, tuple[Callable[..., Figure], str | None]]:
    """Each chart's function and caption, by name. The first is the main one."""
    drawn: list[Callable[..., Figure]] = [
        distributions,
        cactus,
        ratios,
        comparison,
        scatter,
        inputs,
    ]
    if schema.cost_metric:
        drawn = [tradeoff, sweep, *drawn, depths]
    charts = {chart.__name__: (chart, chart.__doc__) for chart in drawn}
    return charts | ({schema.size.name: (growth, schema.size.caption)} if schema.size else {})


def draw(kind: str, data: ChartData, **extras: Any) -> Figure:
    if kind not in (charts := charts_of(data.study.schema)):
        raise UsageError(f"unknown chart {kind!r}{suggestion_or_choices(kind, charts)}")
    with style.own_style():
        return charts[kind][0](data, **extras)


def _spaced(count: int) -> list[int]:
    """Where a line gets its markers: a few, the last point among them."""
    return sorted({int(index) for index in np.linspace(0, count - 1, min(count, 14))})


def _baselines_label(data: ChartData) -> str:
    names = {*baselines(data.study, data.baseline).values()} or {data.baseline}
    ordered = sorted(names, key=data.study.programs.__contains__)
    return ",\nor for a program, ".join(data.label(name, 26 // len(names)) for name in ordered)
