"""Each strategy's hardest instances, with a command that shows each again."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from searchlab.core.budget import COMPARE_TIMEOUT, Budget
from searchlab.core.entry import AT_RANDOM, FROM_PYTHON
from searchlab.core.result import Status
from searchlab.core.shell import command_line
from searchlab.experiment.manifest import Manifest
from searchlab.experiment.plan import MAX_VARIANTS
from searchlab.report.study import Study
from searchlab.report.tables import Table
from searchlab.running.program import OUTSIDE

_MOST_LISTED = 3
_NO_FILE = ("<stdin>", FROM_PYTHON)
_USUAL_BUDGET = Budget(COMPARE_TIMEOUT)


def hardest(study: Study, manifests: Mapping[str, Manifest]) -> Iterator[tuple[Table, list[str]]]:
    """For each strategy, a table, and a command for each row. Giving up is hardest; then steps."""
    runs, metrics = study.by_seed, [metric.name for metric in study.schema.metrics]
    if not study.schema.instance_columns:  # Then nothing can name a shuffle.
        runs = runs[runs["shuffle"] == 0]
    is_shared = runs.drop_duplicates("number").duplicated(["source", "line"], keep=False)
    crowded = set(runs["number"][is_shared[is_shared].index])
    runs = runs.sort_values(["steps", "steps_spent", "seconds"], ascending=False, kind="stable")
    worst = runs.drop_duplicates(["strategy", "number"]).groupby("strategy").head(_MOST_LISTED)
    for name in study.present:
        own = worst[worst["strategy"] == name]
        typed, _, folder = name.partition(" (")  # Joining names a second one after its folder.
        origins = [m for place, m in manifests.items() if not folder or place == folder[:-1]]
        manifest = next((m for m in origins if typed in m.options.strategies), None)
        places = own["source"] + ":" + own["line"].astype(str)
        shuffles = own["shuffle"].map(
            lambda n: f", shuffle {(n - 1) % MAX_VARIANTS + 1}" if n else ""
        )
        figures = {metric: own[f"{metric}_spent"] for metric in metrics}
        table = pd.DataFrame(
            {
                "strategy": own["strategy"],
                "puzzle": places + shuffles,
                "status": own["status"].mask(own["status"] == Status.ERROR, own["ending"]),
                **figures,
            }
        )
        yield (
            Table.of(table),
            [
                _command(study, run, manifest, run.number in crowded)
                for run in own.assign(strategy=typed).itertuples()
            ],
        )


def _command(study: Study, run: Any, manifest: Manifest | None, shares_line: bool) -> str:
    if manifest and (program := manifest.programs.get(run.strategy)):
        # On Windows, a space would be echoed too.
        return f"echo {command_line([run.puzzle])}| {command_line(program)}"
    has_file = run.source not in _NO_FILE and not run.source.startswith(AT_RANDOM)
    place = f"{run.source}:{run.line}" if has_file and not (run.shuffle or shares_line) else ""
    query = []
    if place and run.source.endswith(AT_RANDOM):  # Drawn on a map, so only its text has its ends.
        start, *goal = run.puzzle.split(" to ")
        place = run.source.removesuffix(f" {AT_RANDOM}") if len(goal) == 1 else ""
        query = ["--start", start, "--goal", *goal]
    words = study.schema.rerun(run, place) + query
    if run.engine == OUTSIDE.name or not words or "" in words:
        return ""
    if manifest and (origin := manifest.own_searches.get(run.strategy)):
        words += ["--function", f"{run.strategy.partition('+')[0]}={origin}"]
    if manifest:
        words = _with_arguments(words, manifest, run.source, place)
    if run.seed > 0 and (manifest is None or run.strategy in manifest.randomised):
        words += ["--seed", str(run.seed)]
    return command_line(["searchlab", *words])


def _with_arguments(words: list[str], manifest: Manifest, source: str, place: str) -> list[str]:
    arguments, words = manifest.arguments, list(words)
    budget = vars(manifest.options.budget).items()
    limits = [(name, limit) for name, limit in budget if limit != getattr(_USUAL_BUDGET, name)]
    plugins = [("plugin", path) for path in arguments.plugins]
    for name, value in [*limits, *plugins, *arguments.options.items()]:
        option = f"--{name.replace('_', '-')}"
        if value is True:
            words.append(option)
        elif value == source and place in words and arguments.files not in ([], [source]):
            # The instances are in this option's file, so the place is its value.
            at = words.index(place)
            words[at:at] = [*arguments.files, option]
        else:
            words += [option, _typed(value)]
    return words


def _typed(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_typed, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
