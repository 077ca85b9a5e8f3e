"""Each strategy's hardest instances, with a command that shows each again."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import Any

import pandas as pd

from searchlab.core.shell import command_line
from searchlab.experiment.manifest import Manifest
from searchlab.experiment.plan import MAX_VARIANTS
from searchlab.report.runs import Study
from searchlab.report.tables import Table
from searchlab.running.program import OUTSIDE

_MOST_LISTED = 3
_NO_FILE = ("<stdin>", "puzzles")
_READING = (
    "--plugin",
    "--problem",
    "--box",
    "--column",
    "--symbols",
    "--goal",
    "--start",
    "--moves",
    "--shape",
    "--nodes",
)
_BUDGETS = ("--timeout", "--max-steps", "--max-memory")


def hardest(study: Study, manifests: list[Manifest]) -> Iterator[tuple[Table, list[str]]]:
    """For each strategy, a table, and a command for each row. Giving up is hardest; then steps."""
    runs, metrics = study.by_seed, [metric.name for metric in study.schema.metrics]
    if study.schema.quality:  # No option gives a shuffle's order of arcs.
        runs = runs[runs["shuffle"] == 0]
    is_shared = runs.drop_duplicates("number").duplicated(["source", "line"], keep=False)
    crowded = set(runs["number"][is_shared[is_shared].index])
    runs = runs.sort_values(["steps", "steps_spent", "seconds"], ascending=False, kind="stable")
    worst = runs.drop_duplicates(["strategy", "number"]).groupby("strategy").head(_MOST_LISTED)
    for name in study.present:
        own = worst[worst["strategy"] == name]
        typed, _, folder = name.partition(" (")  # Joining names a second one after its folder.
        origins = [m for m in manifests if not folder or m.get("folder") == folder[:-1]]
        manifest = next((m for m in origins if typed in m["options"]["strategies"]), {})
        places = own["source"] + ":" + own["line"].astype(str)
        shuffles = own["shuffle"].map(
            lambda n: f", shuffle {(n - 1) % MAX_VARIANTS + 1}" if n else ""
        )
        figures = {metric: own[f"{metric}_spent"] for metric in metrics}
        table = pd.DataFrame(
            {
                "strategy": own["strategy"],
                "puzzle": places + shuffles,
                "status": own["status"],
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


def _command(study: Study, run: Any, manifest: Manifest, shares_line: bool) -> str:
    if run.strategy in manifest.get("programs", ()):  # On Windows, a space would be echoed too.
        return (
            f"echo {command_line([run.puzzle])}| {command_line(manifest['programs'][run.strategy])}"
        )
    if run.engine == OUTSIDE.name:
        return ""
    has_place = not (run.shuffle or shares_line or run.source in _NO_FILE)
    words = study.schema.rerun(run, f"{run.source}:{run.line}" if has_place else "")
    if "" in words:
        return ""
    asked = _words_of(manifest.get("command", ""))
    given = list(pairwise(asked))
    if any(option == "--queries" for option, _ in given):  # Then its place is in that file.
        files = takewhile(lambda word: not word.startswith("--"), asked[2:])
        words[1:1] = [*files, "--queries"]
    words += [word for pair in given if pair[0] in _READING + _BUDGETS for word in pair]
    words += ["--directed"] * ("--directed" in asked)
    is_random = run.strategy in manifest.get("randomised", [run.strategy])
    return command_line(
        ["searchlab", *words, *["--seed", str(run.seed)] * (is_random and run.seed > 0)]
    )


def _words_of(command: str) -> list[str]:
    """None for a call from Python. It may have been quoted for cmd.exe."""
    lexer = shlex.shlex(command if command.startswith("searchlab compare") else "", posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    with suppress(ValueError):
        return list(lexer)
    return []
