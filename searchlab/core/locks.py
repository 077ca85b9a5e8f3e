"""Keeps two processes from writing the same files."""

import logging
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from searchlab.core.errors import UsageError
from searchlab.core.files import named_errors


@contextmanager
def lock(path: Path, waits: bool) -> Iterator[None]:
    if not _has_locks(path.parent):
        message = "%s is on a file system with no locks: run one searchlab there at a time"
        logging.getLogger("searchlab").warning(message, path.parent)
        yield
        return
    try:
        held = FileLock(path).acquire(blocking=waits)
    except Timeout:
        cure = "wait, or choose another"
        raise UsageError(f"another searchlab is using {path.parent}: {cure}") from None
    with held:
        yield


def _has_locks(folder: Path) -> bool:
    """Without them, filelock fails, waits for ever, or leaves a file that outlives a crash."""
    if sys.platform == "win32":
        return True
    import fcntl

    with named_errors(folder), tempfile.TemporaryFile(dir=folder) as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            return False
    return True
