"""Comparisons, and what can be made of their runs."""

import logging
import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from searchlab.core.budget import COMPARE_TIMEOUT, MAX_MEMORY, Budget
from searchlab.engine.choice import EngineName
from searchlab.experiment import store
from searchlab.experiment.plan import Plan, choose_strategies, timed_setup
from searchlab.experiment.run import run_plan
from searchlab.formats.bundled import DEFAULT_SET
from searchlab.formats.entry import BoxLike, ReadOptions
from searchlab.formats.values import entries_from
from searchlab.report import runs as stored
from searchlab.report.build import PAGE, build_report
from searchlab.report.cautions import cautions
from searchlab.report.charts import draw
from searchlab.report.style import Data
from searchlab.report.summary import summarise
from searchlab.report.verdicts import baseline_of, judge
from searchlab.strategies.registry import StrategyLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

Folder = str | os.PathLike[str]


def compare(
    puzzles: object = DEFAULT_SET,
    strategies: StrategyLike | Sequence[StrategyLike] | None = None,
    *,
    out: Folder | None = None,
    baseline: StrategyLike | None = None,
    ablate: str | None = None,
    shuffles: int = 0,
    repeats: int = 1,
    seed: int = 0,
    timeout: float = COMPARE_TIMEOUT,
    max_steps: int = 0,
    max_memory: float = MAX_MEMORY,
    engine: EngineName = "auto",
    jobs: int = 1,
    scheduler: str | None = None,
    box: BoxLike = None,
    column: str | None = None,
    symbols: str | None = None,
) -> "DataFrame":
    """Run strategies on a file, a bundled set, or a list of puzzles. A row for each run.

    With `out`, the runs and the report are kept in that folder, and the same call resumes.
    """
    chosen, baseline = choose_strategies(strategies, baseline, ablate)
    setup = timed_setup(chosen, Budget(timeout, max_steps, max_memory), engine, seed)
    entries = list(entries_from(puzzles, ReadOptions.of(box, column, symbols)))
    plan = Plan(entries, setup, baseline, shuffles, repeats)
    call = _call_text(plan, box=box, column=column, symbols=symbols)
    with ExitStack() as stack:
        folder = Path(out or stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(store.locked(folder))
        run_plan(plan, folder, call, jobs, scheduler)
        if out:
            report = build_report(folder)
            runs, warnings = report.runs, report.cautions
        else:
            runs = stored.load_runs(folder)
            warnings = list(cautions(runs, plan.run_count))
    for caution in warnings:
        logging.getLogger("searchlab").warning("%s", caution)
    return runs


def load_runs(folder: Folder) -> "DataFrame":
    """The runs stored in a comparison's folder."""
    return stored.load_runs(Path(folder))


def summary(runs: "DataFrame") -> "DataFrame":
    """Each strategy's coverage, times and steps, as in summary.csv."""
    return summarise(runs)


def verdicts(runs: "DataFrame", baseline: str | None = None) -> "DataFrame":
    """Each strategy against the baseline, as in verdicts.csv."""
    return judge(runs, baseline)


def chart(runs: "DataFrame", kind: str = "comparison", baseline: str | None = None) -> "Figure":
    """One of comparison, cactus, distributions, scatter, ratios and blanks."""
    return draw(kind, Data.of(runs, baseline_of(runs, baseline)))


def write_report(folder: Folder, baseline: str | None = None) -> Path:
    """Rebuild a folder's tables, charts and page from its runs. Returns the page's path."""
    store.stored_manifest(Path(folder))
    with store.locked(Path(folder)):
        build_report(Path(folder), baseline)
    return Path(folder, PAGE)


def _call_text(plan: Plan, **reading: object) -> str:
    sources = list(dict.fromkeys(entry.source for entry in plan.entries))
    settings = {"baseline": plan.baseline, "shuffles": plan.shuffles, "repeats": plan.repeats}
    settings |= {"seed": plan.setup.seed, "engine": plan.setup.engine, **vars(plan.setup.budget)}
    settings |= {name: value for name, value in reading.items() if value}
    arguments = ", ".join(f"{name}={value!r}" for name, value in settings.items())
    puzzles = "puzzles" if "puzzles" in sources else repr(sources)
    return f"searchlab.compare({puzzles}, {plan.names!r}, {arguments})"
