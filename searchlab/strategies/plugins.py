"""Loads users' parts and strategies. Running their code is what registers them."""

import linecache
import logging
import os
import sys
import traceback
import zlib
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

from searchlab.core.errors import SearchlabError, UsageError

ENTRY_POINT_GROUP = "searchlab.plugins"

LOADED_FILES: dict[str, bytes] = {}
"""The source of each file loaded, so that workers run the very same text."""

_PACKAGE_FOLDER = str(Path(__file__).parent.parent) + os.sep


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file that defines parts or strategies. Loading it again picks up edits."""
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read the plug-in {path}: {error.strerror}") from None
    run_plugin_source(os.path.abspath(path), source)


def run_plugin_source(path: str, source: bytes) -> None:
    # Not imported, since a cached .pyc can hide an edit made within the same second.
    module = ModuleType(f"searchlab_plugin_{zlib.crc32(os.fsencode(path)):08x}")
    module.__file__ = path
    sys.modules[module.__name__] = module
    if (folder := os.path.dirname(path)) not in sys.path:
        sys.path.append(folder)  # So that it can import its neighbours, as a script can.
    linecache.checkcache(path)
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise UsageError(f"cannot load the plug-in {Path(path).name}: {describe(error)}") from error
    LOADED_FILES[path] = source


@cache
def load_installed_plugins() -> None:
    """Called only when a name is unknown or all are listed: the scan would slow every start."""
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            with redirect_stdout(sys.stderr):
                entry.load()
        except (Exception, SystemExit) as error:
            message = "skipped the installed plug-in %s: %s"
            logging.getLogger("searchlab").warning(message, entry.name, describe(error))


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place in a user's code that it passed."""
    text = " ".join(str(error).split())[:300]
    if not isinstance(error, SearchlabError):
        text = f"{type(error).__name__}: {text}".rstrip(": ")
    frames = traceback.extract_tb(error.__traceback__)
    users = [frame for frame in frames if not frame.filename.startswith((_PACKAGE_FOLDER, "<fro"))]
    return f"{text} ({Path(users[-1].filename).name}:{users[-1].lineno})" if users else text
