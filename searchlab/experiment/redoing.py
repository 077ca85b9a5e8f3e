"""Replaces some strategies' runs, so that a crash at any moment loses neither the old nor the new.

The new runs are made as an experiment of their own, in a folder inside. Renaming that folder says
that they are all there. From then on, any command that finds it finishes the exchange.
"""

import shutil
from pathlib import Path

from searchlab.core.files import write_whole
from searchlab.core.metrics import Schema
from searchlab.experiment import store
from searchlab.experiment.manifest import occasions_in
from searchlab.experiment.stored_runs import read_runs

MAKING, MADE = ".redo", ".redone"


def finish_redoing(folder: Path, schema: Schema) -> None:
    """The caller holds the folder's lock. Repeating any part of this does no harm."""
    if not (made := folder / MADE).exists():
        return
    if (made / store.MANIFEST).exists():
        manifest, newer = store.stored_manifest(folder), store.stored_manifest(made)
        old = read_runs(folder / store.RUNS, schema, manifest)
        new = read_runs(made / store.RUNS, schema, newer)
        rows = zip(old.statuses, old.lines[1:], strict=True)
        kept = [line for key, line in rows if key[-1] not in newer["options"]["strategies"]]
        write_whole(folder / store.RUNS, b"\n".join([*new.lines[:1], *kept, *new.lines[1:], b""]))
        plugins = manifest["plugins"] | newer["plugins"]
        occasions = list(dict.fromkeys([*occasions_in(manifest), *occasions_in(newer)]))
        store.write_manifest(folder, manifest | {"plugins": plugins, "occasions": occasions})
        (made / store.MANIFEST).unlink()
    shutil.rmtree(made)
