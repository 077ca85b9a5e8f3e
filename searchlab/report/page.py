"""Fills the report's page."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from markupsafe import Markup

from searchlab.core.pages import render_page
from searchlab.core.shell import command_line
from searchlab.experiment.manifest import Manifest
from searchlab.report import preparing, verdicts as judging
from searchlab.report.answers import BEST
from searchlab.report.cheapest import is_proved_cheapest
from searchlab.report.hardest import hardest
from searchlab.report.numbers import counted, listed
from searchlab.report.pictures import Picture
from searchlab.report.programs import first_faults, tally_table, time_notes
from searchlab.report.study import Study
from searchlab.report.tables import Table, summary_notes, summary_tables

_NAME = re.compile(r"[\w=.]+(?:\+[\w=.]*\w)+")
_USED = "Where none is named, the heuristic here was"
_TERMS = {
    "ratio": "The geometric mean, over the puzzles that both finished.",
    "low, high": "The ends of its 95% interval.",
    "wins, ties, losses": "Puzzles on which the strategy did better, the same, or worse. "
    "In effort and time, not finishing is a loss, or a tie if neither did.",
    "gave up": "Runs that met a limit on time, steps or memory, or stopped with no answer. "
    "In a median they are infinite.",
    "unsolvable": "Proved to have no solution.",
    "right": "The solution, or none for a puzzle that has none.",
    "wrong": "An answer that failed the check.",
    "crashed": "A run that ended in an error.",
    "no answer": "None, for a puzzle not known to be unsolvable.",
    "finished": "Puzzles that it solved, or proved to have no solution.",
    "costlier, by": "Runs whose path costs more than the cheapest known, and their mean excess.",
    "astar's": "Its mean on the same puzzles: those that the row finished.",
    "coverage": "The share of the puzzles that were finished.",
    "PAR2": "The mean time, with twice the time limit for each run that did not finish.",
    "peak frontier": "The most states that waited at once. Each peak is the highest of any run.",
    "optimal": "Its paths that are the cheapest known, from any run or the file.",
    "mean excess": "How much more its paths cost than the file's optimal ones.",
    "sd": "The sample standard deviation. It and the mean are over finished runs.",
}


def report_page(
    report: Any, by_folder: Mapping[str, Manifest], baseline: str, pictures: list[Picture]
) -> str:
    study, manifests = report.study, list(by_folder.values())
    puzzles = study.runs.groupby("source", sort=False)["number"].nunique()
    bases = list(report.verdicts["baseline"].unique()) or [baseline]
    return render_page(
        "report.html",
        ["searchlab.report"],
        report=report,
        study=study,
        manifests=manifests,
        baseline=baseline,
        inputs=[f"{source} ({counted(count)})" for source, count in puzzles.items()],
        parts=_parts(study, manifests),
        has_shuffles=bool(study.runs["shuffle"].any()),
        bases=bases,
        ratios=report.against_baseline(),
        without_depth=_without_depth(study),
        best=BEST,
        time_notes=time_notes(study),
        tally=tally_table(report.programs),
        faults=first_faults(study),
        programs={
            name: command_line(words) for m in manifests for name, words in m.programs.items()
        }
        | {name: origin for m in manifests for name, origin in m.own_searches.items() if origin},
        summaries=summary_tables(report.summary, study),
        notes=summary_notes(study),
        seeds=Table.of(report.seeds),
        hardest=list(hardest(study, by_folder)),
        pictures=pictures,
        commands=[_with_baseline(manifest, baseline) for manifest in manifests],
        terms_in=partial(_new_terms, dict(_TERMS)),
        short=partial(_breakable, study),
        judging=judging,
        preparing=preparing,
    )


def _parts(study: Study, manifests: list[Manifest]) -> dict[str, str]:
    """What each order and part is, and each heuristic that was taken without being named."""
    plugins = {name for manifest in manifests for name in manifest.plugins}
    taken = {name: own for m in manifests for name, own in m.heuristics.items() if own}
    found: dict[str, str] = {}
    files = {name.partition("+")[0] for m in manifests for name, o in m.own_searches.items() if o}
    for name in (name for name in study.present if name not in study.programs):
        for part in [*name.partition(" (")[0].split("+"), *taken.get(name, ())]:
            text = "A plug-in." if part in plugins else study.schema.explain(part)
            if part not in files:  # The grades list those.
                found.setdefault(part, text or "The problem's own.")
    for name, own in taken.items():
        if (order := name.partition("+")[0]) in found and _USED not in found[order]:
            found[order] += f" {_USED} {listed(own)}."
    return found


def _without_depth(study: Study) -> str:
    if not study.schema.cost_metric:
        return ""
    numbers = study.outcomes["number"]
    count = numbers.nunique() - numbers[is_proved_cheapest(study)].nunique()
    return counted(count) if count else ""


def _breakable(study: Study, text: str, is_shortened: bool = True) -> Markup:
    """A long name may break between its parts, and a path between its words."""
    if is_shortened:
        text = _NAME.sub(lambda name: study.labels.get(name[0], name[0]), text)
    return Markup("<wbr>").join(re.split(r"(?<=[+/_])", text))


def _new_terms(unexplained: dict[str, str], table: Table) -> dict[str, str]:
    """Each is explained under the first table that has it."""
    words = {*table.headings, *("sd" for heading in table.headings if heading.startswith("sd "))}
    return {term: unexplained.pop(term) for term in [*unexplained] if term.split(",")[0] in words}


def _with_baseline(manifest: Manifest, baseline: str) -> str:
    """The command, changed to judge as this report does."""
    command, usual = manifest.command, manifest.baseline
    if baseline == usual or baseline not in manifest.options.strategies:
        return command
    if not command.startswith("searchlab compare"):
        return command.replace(f"baseline={usual!r}", f"baseline={baseline!r}")
    old, new = (command_line(["--baseline", name]) for name in (usual, baseline))
    # A baseline is run even if it is not listed, so the old one is replaced only if it was.
    if (
        re.search(rf"--strategies \S*(?<![^ ,'\"]){re.escape(usual)}(?![^ ,'\"])", command)
        or old not in command
    ):
        return f"{command.replace(f' {old}', '')} {new}"
    return f"{command}\nsearchlab report DIR {new}"
