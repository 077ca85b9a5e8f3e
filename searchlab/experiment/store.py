"""An experiment's folder: its lock, its manifest and its runs."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from searchlab.core.errors import InputError, UsageError
from searchlab.core.files import named_errors, write_whole
from searchlab.core.locks import lock
from searchlab.core.metrics import Schema
from searchlab.experiment.manifest import Manifest, read_manifest
from searchlab.experiment.plan import Plan
from searchlab.experiment.runs_csv import RunWriter, header_of
from searchlab.experiment.stored_runs import StoredRuns, read_runs

MANIFEST, RUNS = "manifest.json", "runs.csv"
_OUTPUTS = (
    *("runs", "summary", "verdicts", "report", "ranking", "pairs", "seeds", "inputs"),
    *("comparison", "ratios", "cactus", "distributions", "scatter", "programs"),
)


def new_folder() -> Path:
    parent, stamp = Path("results"), datetime.now().strftime("%Y-%m-%d-%H%M%S")
    parent.mkdir(exist_ok=True)
    folder, attempts = parent / stamp, count(2)
    while True:
        try:
            folder.mkdir()
            return folder
        except FileExistsError:
            folder = parent / f"{stamp}-{next(attempts)}"


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its holder dies, so a crash leaves none behind."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file: name a folder")
    folder.mkdir(parents=True, exist_ok=True)
    with lock(folder / ".lock", waits=False):
        yield


def stored_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: no experiment here: name a folder that `compare` wrote")
    return read_manifest(folder / MANIFEST)


def experiment_in(folder: Path, schema: Schema) -> Manifest | None:
    """None if the folder is free for a new one."""
    stored = stored_manifest(folder) if (folder / MANIFEST).exists() else None
    outputs = sorted(path for path in folder.iterdir() if is_output(path, schema))
    if not stored and outputs:
        raise UsageError(f"{folder} has {outputs[0].name} but no {MANIFEST}: choose a new --out")
    return stored if any(path.name != RUNS or _has_rows(path) for path in outputs) else None


def start(folder: Path, manifest: Manifest) -> None:
    (folder / RUNS).unlink(missing_ok=True)  # At most a header, perhaps of another format.
    write_manifest(folder, manifest)


def write_manifest(folder: Path, manifest: Manifest) -> None:
    write_whole(folder / MANIFEST, (json.dumps(manifest, indent=2) + "\n").encode())


def add_seed_column(
    folder: Path, schema: Schema, manifest: Manifest, runs: StoredRuns
) -> StoredRuns:
    """Migrates the rows of format 1. The manifest goes first, since it can be read with either."""
    rows = (b"%b,%d\n" % (line, manifest["options"]["seed"]) for line in runs.lines[1:])
    write_whole(folder / RUNS, header_of(schema) + b"".join(rows))
    return read_runs(folder / RUNS, schema, manifest)


def is_output(path: Path, schema: Schema) -> bool:
    is_ours = path.suffix.lower() in (".csv", ".md", ".tex", ".png", ".svg", ".html")
    return path.stem.lower() in (*_OUTPUTS, *schema.own_outputs) and is_ours


def _has_rows(path: Path) -> bool:
    """Or anything else than the start of a header."""
    with path.open("rb") as file:
        return not re.fullmatch(rb"(?:source,[a-z_,]*\n?)?", file.read(1000))


@contextmanager
def appending(folder: Path, plan: Plan, stored: StoredRuns) -> Iterator[RunWriter]:
    with (folder / RUNS).open("a+b", buffering=0) as file:
        writer = RunWriter(file, plan.setup, not stored.size, stored.has_seed)
        with named_errors(file.name):
            file.truncate(stored.size)
            file.seek(max(stored.size - 1, 0))
            if file.read(1) not in b"\r\n":
                file.write(b"\n")
        yield writer
