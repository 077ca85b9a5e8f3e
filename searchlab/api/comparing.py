"""Comparisons, and what can be made of their runs."""

import logging
import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pandas import DataFrame

from searchlab.api.experiments import (
    comparison_setup,
    drawn_entries,
    input_arguments,
    names_to_redo,
    schema_in,
    schemas,
    warn_of_single_puzzles,
)
from searchlab.api.reporting import report_apart, report_in, report_on
from searchlab.core.arguments import check_types
from searchlab.core.budget import COMPARE_TIMEOUT, MAX_MEMORY, Budget
from searchlab.core.entry import AT_RANDOM, FROM_PYTHON
from searchlab.core.errors import UsageError
from searchlab.core.options import Options, only_given
from searchlab.engine.choice import EngineName
from searchlab.experiment.execution import RunOptions, run_plan
from searchlab.experiment.folder import locked
from searchlab.experiment.plan import Plan, choose_strategies
from searchlab.kinds.choice import kind_and_sources
from searchlab.kinds.kind import Kind
from searchlab.report import loading as stored
from searchlab.report.build import PAGE, Report
from searchlab.report.cautions import cautions
from searchlab.report.charts import draw
from searchlab.report.study import Study
from searchlab.report.style import ChartData
from searchlab.report.summary import summarise
from searchlab.report.verdicts import baseline_of, judge
from searchlab.running.plugins import LOADED_FILES
from searchlab.running.program import BaseProgram
from searchlab.running.strategy import StrategyLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Folder = str | os.PathLike[str]


def compare(
    puzzles: object = None,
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
    seeds: int = 1,
    redo: str | Sequence[str] | None = None,
    problem: object = None,
    random: int = 0,
    **options: object,
) -> DataFrame:
    """Run strategies on a file, a bundled set, or a list of problems. A row for each run.

    With `out`, the runs and the report are kept in that folder, and the same call resumes. One
    with more strategies, puzzles, shuffles or repeats makes only the missing runs. The other
    keywords are the command's options for reading a file.
    """
    check_types(out=out, scheduler=scheduler, redo=redo, engine=engine)
    kind, values = kind_and_sources([] if puzzles is None else puzzles, problem, options)
    values, family = [kind.default_set] if puzzles is None and not random else values, kind.family()
    chosen, baseline = choose_strategies(family, strategies, baseline, ablate)
    setup = comparison_setup(kind, chosen, Budget(timeout, max_steps, max_memory), engine, seed)
    entries = drawn_entries(kind, random, seed, values) if random else list(kind.entries(values))
    plan = Plan(entries, setup, baseline, shuffles, repeats, seeds)
    warn_of_single_puzzles(kind, values)
    is_made = any(e.source == FROM_PYTHON or e.source.startswith(AT_RANDOM) for e in plan.entries)
    arguments = input_arguments(kind, map(str, () if is_made else values), LOADED_FILES)
    named = FROM_PYTHON if is_made else repr(arguments.files)
    call = _call_text(plan, kind, random, named if values else "None")
    how = RunOptions(jobs, scheduler, names_to_redo(redo))
    with ExitStack() as stack:
        folder = Path(out or stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(locked(folder))
        run_plan(plan, folder, call, arguments, how)
        if out:
            study = _warn_of(report_in(folder, family.schema)).study
        else:
            study = Study(stored.load_runs(folder, family.schema), family.schema)
    for caution in cautions(study, plan.run_count):
        logging.getLogger("searchlab").warning("%s", caution)
    return study.runs


def load_runs(folder: Folder) -> DataFrame:
    """The runs stored in a comparison's folder."""
    check_types(folder=folder)
    return stored.load_runs(Path(folder), schema_in(Path(folder)))


def summary(runs: DataFrame) -> DataFrame:
    """Each strategy's coverage, times and steps, as in summary.csv."""
    return summarise(_study(runs))


def verdicts(runs: DataFrame, baseline: str | None = None) -> DataFrame:
    """Each strategy against the baseline, as in verdicts.csv."""
    return judge(_study(runs), baseline)


def chart(runs: DataFrame, kind: str = "comparison", baseline: str | None = None) -> "Figure":
    """One of the charts of a report, by the name of its file: comparison, cactus, and so on."""
    check_types(kind=kind)
    study = _study(runs)
    return draw(kind, ChartData.of(study, baseline_of(study, baseline)))


def write_report(
    folder: Folder | Sequence[Folder] | DataFrame,
    baseline: str | None = None,
    *,
    out: Folder | None = None,
) -> Path:
    """Rebuild a folder's tables, charts and page from its runs. Returns the page's path.

    With `out`, they go there instead, and `folder` may be several to join, or a DataFrame of runs.
    """
    check_types(out=out)
    if isinstance(folder, DataFrame):
        if out is None or folder.empty:
            raise UsageError("a report on a DataFrame needs some runs, and out=FOLDER")
        _warn_of(report_apart(_study(folder), Path(out), baseline, {}))
        return Path(out, PAGE)
    folders: list[Any] = list(folder) if isinstance(folder, list | tuple) else [folder]
    for one in folders:
        check_types(folder=one)
    _warn_of(report_on(list(map(Path, folders)), Path(out) if out else None, baseline))
    return Path(out or folders[0], PAGE)


def _warn_of(report: Report) -> Report:
    for fault in report.faults:
        logging.getLogger("searchlab").warning("%s", fault)
    return report


def _study(runs: DataFrame) -> Study:
    if not isinstance(runs, DataFrame):
        raise UsageError(f"expected the runs from compare or load_runs, not {runs!r:.60}")
    fitting = (schema for schema in schemas() if all(name in runs for name in schema.counters))
    return Study(runs, next(fitting, next(schemas())))


def _call_text(plan: Plan, kind: Kind[Options], random: int, drawn_on: str) -> str:
    """The call that makes the same runs afresh."""
    sources = list(dict.fromkeys(entry.source for entry in plan.entries))
    settings: dict[str, object] = {"baseline": plan.baseline, "shuffles": plan.shuffles}
    settings |= {"repeats": plan.repeats, "seeds": plan.seeds, "seed": plan.setup.seed}
    settings |= {"engine": plan.setup.engine, **vars(plan.setup.budget)}
    for name, value in only_given(vars(kind.options)).items():
        settings[name] = os.fspath(value) if isinstance(value, os.PathLike) else value
    arguments = [f"{name}={value!r}" for name, value in settings.items()]
    if kind.asked:
        arguments.append(f"problem={kind.asked if kind.problems else repr(kind.asked)}")
    puzzles = FROM_PYTHON if FROM_PYTHON in sources else repr(sources)
    if random:
        puzzles, arguments = drawn_on, [*arguments, f"random={random}"]
    strategies = [s if isinstance(s, BaseProgram) else s.name for s in plan.setup.strategies]
    return f"searchlab.compare({puzzles}, {strategies!r}, {', '.join(arguments)})"
