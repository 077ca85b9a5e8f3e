"""Loads users' parts and strategies. Running their code is what registers them."""

import importlib.util
import linecache
import logging
import os
import sys
import traceback
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

from searchlab.core.arguments import check_types
from searchlab.core.authors import is_built_in, is_users_module
from searchlab.core.errors import SearchlabError, UsageError

ENTRY_POINT_GROUP = "searchlab.plugins"

LOADED_FILES: dict[str, bytes] = {}
"""The source of each file loaded, so that workers run the very same text."""

_neighbours: dict[str, list[str]] = {}


def load_plugin(path: str | os.PathLike[str]) -> None:
    """Run a Python file that defines parts or strategies. Loading it again picks up edits."""
    check_types(path=path)
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise UsageError(f"cannot read the plug-in {path}: {error.strerror}") from None
    run_plugin_source(os.path.abspath(path), source)


def plugin_modules() -> list[ModuleType]:
    return [sys.modules[_module_name(path)] for path in LOADED_FILES]


def _module_name(path: str) -> str:
    return f"searchlab_plugin_{zlib.crc32(os.fsencode(path)):08x}"


def run_plugin_source(path: str, source: bytes) -> None:
    # Not imported, since a cached .pyc can hide an edit made within the same second.
    module = ModuleType(_module_name(path))
    module.__file__ = path
    sys.modules[module.__name__] = module
    if (folder := os.path.dirname(path)) not in sys.path:
        sys.path.append(folder)  # So that it can import its neighbours, as a script can.
    try:
        lines = importlib.util.decode_source(source).splitlines(keepends=True)
        linecache.cache[path] = len(source), None, lines, path  # As run, whatever the file becomes.
        with redirect_stdout(sys.stderr), _fresh_neighbours(path):
            exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise UsageError(f"cannot load the plug-in {Path(path).name}: {describe(error)}") from error
    LOADED_FILES[path] = source


@contextmanager
def _fresh_neighbours(path: str) -> Iterator[None]:
    """The modules that a plug-in imports from its own folder are read again with it."""
    for name in _neighbours.pop(path, ()):
        sys.modules.pop(name, None)
    before, wrote_bytecode, sys.dont_write_bytecode = (
        set(sys.modules),
        sys.dont_write_bytecode,
        True,
    )
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote_bytecode
        _neighbours[path] = [
            name for name in set(sys.modules) - before if _lies_in(name, os.path.dirname(path))
        ]


def _lies_in(name: str, folder: str) -> bool:
    file = getattr(sys.modules[name], "__file__", None) or ""
    is_ours = is_built_in(sys.modules[name])
    return file.startswith(os.path.join(folder, name.partition(".")[0])) and not is_ours


@cache
def load_installed_plugins() -> None:
    # importlib.metadata would make every start a third slower, and most have no use for it.
    lists = (file for folder in sys.path for file in Path(folder).glob("*-info/entry_points.txt"))
    if not any(ENTRY_POINT_GROUP.encode() in file.read_bytes() for file in lists):
        return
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
    places = [
        f" ({Path(frame.f_code.co_filename).name}:{line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users_module(frame.f_globals.get("__name__", ""))
    ]
    return text + "".join(places[-1:])
