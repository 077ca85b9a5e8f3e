"""The front door: a file, standard input or a bundled name, to entries."""

import logging
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from searchlab.core.errors import InputError
from searchlab.core.spelling import suggestion
from searchlab.formats.bundled import DEFAULT_SET, bundled_sets
from searchlab.formats.entry import Entry, ReadOptions
from searchlab.formats.source import text_chunks, unpacked
from searchlab.formats.text import Item, TextReader, expand

STANDARD_INPUT = "-"
_SAVE_FILES = (".ss", ".sdk", ".ss.gz", ".sdk.gz")


def read_entries(source: str, options: ReadOptions) -> Iterator[Entry]:
    return expand(read_items(source, options))


def read_items(source: str, options: ReadOptions) -> Iterator[Item]:
    """Checks at once that the source is there, then streams it."""
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("standard input is closed: name a file")
        return _stream("<stdin>", None, options)
    if os.path.exists(source) and not os.path.isdir(source):
        return _stream(source, source, options)
    if source in (sets := bundled_sets()):
        return _stream(source, str(sets[source]), options)
    if entry := bundled_puzzles().get(source):
        return iter([entry])
    if os.path.isdir(source):
        pattern = os.path.join(source, "*.txt")
        raise InputError(f"{source}: this is a folder: name the files in it, as in {pattern}")
    raise InputError(f"{source}: no such file or bundled set{_nearest(source)}")


def bundled_puzzles() -> dict[str, Entry]:
    path = str(bundled_sets()[DEFAULT_SET])
    return {entry.name: entry for entry in expand(_stream(DEFAULT_SET, path, ReadOptions()))}


def _nearest(source: str) -> str:
    folder = os.path.dirname(source)
    try:
        files = [os.path.join(folder, name) for name in os.listdir(folder or ".")[:2000]]
    except (OSError, ValueError):
        files = []
    return suggestion(source, [*files, *bundled_sets(), *bundled_puzzles()], cutoff=0.7)


def _stream(source: str, path: str | None, options: ReadOptions) -> Iterator[Item]:
    # A file name that is not Unicode could not be written to a CSV or a page.
    source = source.encode(errors="replace").decode()
    is_empty, has_doubted = True, False
    try:
        with open(path, "rb", buffering=0) if path else nullcontext(_standard_input()) as file:
            for item in _items(file, source, options):
                item.source, is_empty = source, False
                if isinstance(item, Entry) and item.doubt and not has_doubted:
                    logging.getLogger("searchlab").warning("%s: %s", item.place, item.doubt)
                    has_doubted = True
                yield item
    except InputError as error:
        place = f"{source}:{error.line}" if error.line else source
        raise InputError(f"{place}: {error}", error.line) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"the gzip data is damaged ({error})"
        raise InputError(f"{source}: cannot be read: {cause}") from None
    if is_empty:
        where = f" under {options.column!r}" if options.column else ""
        example = "81 cells on a line, or 9 rows of 9, with . or 0 for blanks"
        raise InputError(f"{source}: no puzzle found{where}: expected {example}")


def _standard_input() -> Any:
    # Unbuffered, so that a thread blocked on it holds no lock when the program ends.
    return getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)


def _items(file: Any, source: str, options: ReadOptions) -> Iterator[Item]:
    stream = unpacked(file)
    if stream.head.startswith(b"\x93NUMPY"):
        from searchlab.formats.arrays import read_npy

        return read_npy(stream, options)
    return iter(TextReader(text_chunks(stream), options, source.lower().endswith(_SAVE_FILES)))
