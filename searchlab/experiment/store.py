"""An experiment's folder: its lock, its manifest and its runs."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from searchlab.core.errors import InputError, UsageError
from searchlab.core.metrics import Schema
from searchlab.core.result import Status
from searchlab.experiment.manifest import Manifest, changes, family_in, read_manifest
from searchlab.experiment.plan import RunKey, Setup
from searchlab.experiment.runs_csv import RunWriter, keys_in, whole_rows

MANIFEST, RUNS = "manifest.json", "runs.csv"
_OUTPUTS = (
    *("runs", "summary", "verdicts", "report"),
    *("comparison", "ratios", "cactus", "distributions", "scatter"),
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
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise UsageError(f"another searchlab is using {folder}: wait, or choose another") from None
    try:
        yield
    finally:
        lock.release()


def stored_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: no experiment here: name a folder that `compare` wrote")
    return read_manifest(folder / MANIFEST)


def claim(folder: Path, manifest: Manifest, schema: Schema) -> None:
    """Start an experiment in a folder, or check that it is the one already there."""
    stored = stored_manifest(folder) if (folder / MANIFEST).exists() else None
    if stored and whole_rows(folder / RUNS).count(b"\n") > 1:
        if changed := list(changes(stored, manifest)):
            raise UsageError(
                f"{folder} holds another experiment: {'; '.join(changed)}. "
                "Choose a new --out, or undo the change to resume"
            )
        for section in ("versions", "machine"):
            if stored[section] != manifest[section]:
                message = "%s was started with other %s details, so its times may not compare"
                logging.getLogger("searchlab").warning(message, folder, section.rstrip("s"))
        manifest = stored | {key: manifest[key] for key in ("baseline", "command")}
        if manifest == stored:
            return
    elif stored and family_in(stored) != family_in(manifest):
        (folder / RUNS).unlink(missing_ok=True)  # It has no runs, only the other family's header.
    elif not stored and (taken := [p for p in folder.iterdir() if _is_output(p, schema)]):
        raise UsageError(f"{folder} has {taken[0].name} but no {MANIFEST}: choose a new --out")
    write_whole(folder / MANIFEST, (json.dumps(manifest, indent=2) + "\n").encode())


def _is_output(path: Path, schema: Schema) -> bool:
    is_ours = path.suffix in (".csv", ".md", ".tex", ".png", ".svg", ".html")
    return path.stem in (*_OUTPUTS, *schema.own_outputs) and is_ours


@contextmanager
def appending(folder: Path, setup: Setup) -> Iterator[tuple[dict[RunKey, Status], RunWriter]]:
    """The runs already made, and a writer for more."""
    path = folder / RUNS
    data = whole_rows(path)
    done = keys_in(data, path, setup.family.schema)
    with path.open("ab", buffering=0) as file:
        file.truncate(len(data))
        writer = RunWriter(file, setup)
        if not data:
            writer.write_header()
        yield done, writer


def write_whole(path: Path, data: bytes) -> None:
    """Write a file completely or not at all."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
