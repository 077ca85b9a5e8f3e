"""Replaces some strategies' runs, so that a crash at any moment loses neither the old nor the new.

The new runs are made as an experiment of their own, in a folder inside. Renaming that folder says
that they are all there. From then on, any command that finds it finishes the exchange.
"""

import shutil
from dataclasses import replace
from pathlib import Path

from searchlab.core.files import write_whole
from searchlab.core.metrics import Schema
from searchlab.experiment.csv_writer import header_of
from searchlab.experiment.folder import MANIFEST, RUNS, read_manifest, read_runs, write_manifest

UNFINISHED, FINISHED = ".redo", ".redone"


def finish_redoing(folder: Path, schema: Schema) -> None:
    """The caller holds the folder's lock. Repeating any part of this does no harm."""
    if not (inner := folder / FINISHED).exists():
        return
    if (inner / MANIFEST).exists():
        manifest, newer = read_manifest(folder), read_manifest(inner)
        old, new = read_runs(folder, schema, manifest), read_runs(inner, schema, newer)
        kept = [line for key, line in old.lines.items() if key[-1] not in newer.options.strategies]
        rows = b"\n".join([*kept, *new.lines.values(), b""])
        write_whole(folder / RUNS, header_of(schema) + rows)
        plugins = manifest.plugins | newer.plugins
        times = list(dict.fromkeys([*manifest.start_times, *newer.start_times]))
        manifest = replace(manifest, preparations=manifest.preparations | newer.preparations)
        write_manifest(folder, replace(manifest, plugins=plugins, start_times=times))
        (inner / MANIFEST).unlink()
    shutil.rmtree(inner)
