"""Turns what older formats stored into the present one. Nothing else knows of them.

Format 1 is Sudoku's alone, and gives every instance one seed, for which it has no column.
Format 2 has its input arguments only in the command's text, and digests of version 1.
"""

import csv
import io
import re
import shlex
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import Any

from searchlab.core.errors import InputError
from searchlab.engine.sources import DIGEST_VERSION
from searchlab.experiment.manifest import Manifest

FORMAT_VERSION = 3

_INPUT_OPTIONS = (
    *("--problem", "--box", "--column", "--symbols", "--goal"),
    *("--start", "--moves", "--shape", "--queries", "--nodes"),
)
_PEAK_FRONTIER = 9  # Its column in format 1.


def upgraded_manifest(stored: dict[str, Any]) -> dict[str, Any]:
    if (found := stored["format_version"]) > FORMAT_VERSION:
        raise InputError(f"format {found} is from a newer searchlab: upgrade to open it")
    if found == FORMAT_VERSION:
        return stored
    programs = stored.get("programs", {})
    lacking = {
        "family": "sudoku",
        "start_times": stored.get("occasions") or [stored["created"]],
        "arguments": _arguments_in(stored["command"]),
        "shared_seed": found == 1,
        "randomised": stored["options"]["strategies"],  # Any may be.
        "heuristics": {},
        "own_searches": {},
        # Only `patterns` prepared anything, and its time was not kept.
        "preparations": {n: [] for n in stored["options"]["strategies"] if "+patterns" not in n},
        "local_strategies": [],
        "order": [],
        "programs": programs,
    }
    digests = {
        # A program's digest is made as it always was.
        name: {"version": DIGEST_VERSION if name in programs else 1, "value": value}
        for name, value in stored["plugins"].items()
    }
    inputs = {
        source: {"puzzles": given["puzzles"], "digest": {"version": 1, "value": given["digest"]}}
        for source, given in stored["inputs"].items()
    }
    options = {"seeds": 1} | stored["options"]
    # Format 2 lists only those whose optimality rests on a heuristic.
    optimal = stored.get("optimal_strategies", [])
    if stored.get("family") == "paths":
        optimal = optimal + [name for name in options["strategies"] if name in ("ucs", "dijkstra")]
    changed = {"options": options, "inputs": inputs, "plugins": digests}
    return lacking | stored | changed | {"optimal_strategies": optimal}


def _arguments_in(command: str) -> dict[str, object]:
    """A call from Python gives none. A command may have been quoted for cmd.exe."""
    lexer = shlex.shlex(command if command.startswith("searchlab compare") else "", posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    words: list[str] = []
    with suppress(ValueError):
        words = list(lexer)[2:]
    given = [(option[2:], value) for option, value in pairwise(words) if option in _INPUT_OPTIONS]
    options = dict[str, object](given)
    if "--directed" in words:
        options["directed"] = True
    return {
        "files": list(takewhile(lambda word: not word.startswith("--"), words)),
        "plugins": [path for option, path in pairwise(words) if option == "--plugin"],
        "options": options,
    }


def upgraded_rows(data: bytes, manifest: Manifest) -> bytes:
    """Each line keeps its place and its end. Rows that are upgraded already stay as they are."""
    if not (manifest.shared_seed and data):
        return data
    lines = data.splitlines(keepends=True)
    lacks_seed = re.search(rb',"?reason"?[\r\n]', lines[0])
    for at, line in enumerate(lines):
        if not line.strip(b', \t"\r\n'):
            continue
        text = line.rstrip(b"\r\n")
        seed = b",%d" % manifest.options.seed if at else b",seed"
        lines[at] = _with_whole_peak(text) + (seed if lacks_seed else b"") + line[len(text) :]
    return b"".join(lines)


def _with_whole_peak(row: bytes) -> bytes:
    """Format 1 stored whatever number a plug-in reported. A damaged row is left to the checker."""
    with suppress(csv.Error, IndexError, ValueError, OverflowError):
        (fields,) = csv.reader([row.decode()], strict=True)
        if not fields[_PEAK_FRONTIER].isdigit():
            fields[_PEAK_FRONTIER] = str(round(float(fields[_PEAK_FRONTIER])))
            csv.writer(text := io.StringIO(), lineterminator="").writerow(fields)
            return text.getvalue().encode()
    return row
