"""The front door: a file, standard input or a bundled name, to entries."""

import os
import sys
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import InputError, UsageError
from searchlab.core.instance import Instance
from searchlab.core.spelling import suggestion
from searchlab.reading.bundled import split_place
from searchlab.reading.source import Stream, unpacked

STANDARD_INPUT = "-"

BEFORE_OPENING: list[Callable[[str], None]] = []
"""They hear of every file, even one that another names, as a scenario names its map."""


class Reader(ABC):
    @abstractmethod
    def parse(self, stream: Stream, source: str) -> Iterable[Any]:
        """Entries, or a family's own blocks of them."""

    @abstractmethod
    def nothing_found(self) -> str: ...

    def sets(self) -> dict[str, Path]:
        return {}

    def make(self, value: Any) -> Instance:
        """From a value that was given in place of a file."""
        raise InputError(f"expected a file, not {value!r:.40}")

    def drawn(self, count: int, seed: int, given: Iterator[Any] | None) -> Iterator[Any]:
        """Entries made at random. `given` will read the inputs, if any were named."""
        raise UsageError("--random is for graphs, grids and your own problems: see `generate`")

    def is_value(self, text: str) -> bool:
        """Whether text that names no file is itself an instance."""
        return False

    def is_one(self, values: Sequence[Any]) -> bool:
        """Whether values that were given together are the rows or the edges of one instance."""
        return False

    def named_entries(self) -> dict[str, Any]:
        return {}

    def read(self, source: str) -> Iterator[Any]:
        """Checks at once that the source is there, then streams it."""
        name, line = split_place(source)
        if line is not None:
            return at_line_only(self.read(name), name, line)
        if source == STANDARD_INPUT:
            if sys.stdin is None:
                raise InputError("standard input is closed: name a file")
            return self.stream("<stdin>", None)
        if os.path.exists(source) and not os.path.isdir(source):
            return self.stream(source, source)
        if source in (sets := self.sets()):
            return self.stream(source, str(sets[source]))
        if entry := self.named_entries().get(source):
            return iter([entry])
        if os.path.isdir(source):
            pattern = os.path.join(source, "*.txt")
            raise InputError(f"{source}: this is a folder: name the files in it, as in {pattern}")
        raise InputError(f"{source}: no such file or bundled set{self._nearest(source)}")

    def stream(self, source: str, path: str | None) -> Iterator[Any]:
        # A file name that is not Unicode could not be written to a CSV or a page.
        source = source.encode(errors="replace").decode()
        count = 0
        with opened(source, path) as stream:
            for item in self.parse(stream, source):
                item.source = item.source or source
                count += 1 if isinstance(item, BaseEntry) else len(item)
                yield item
            stream.notices.check_count(count)
        if not count:
            raise InputError(f"{source}: {self.nothing_found()}")

    def _nearest(self, source: str) -> str:
        folder = os.path.dirname(source)
        try:
            files = [os.path.join(folder, name) for name in os.listdir(folder or ".")[:2000]]
        except (OSError, ValueError):
            files = []
        return suggestion(source, [*files, *self.sets(), *self.named_entries()], cutoff=0.7)


def first_in(row: Any) -> object:
    """Of a list, a tuple, a set or a flat array; otherwise None."""
    row = row.tolist() if hasattr(row, "tolist") and getattr(row, "ndim", 1) == 1 else row
    return next(iter(row), None) if isinstance(row, list | tuple | set | frozenset) else None


def at_line_only(items: Iterable[Any], source: str, line: int) -> Iterator[Any]:
    """The entries that begin on that line. A family's block has `entries`."""
    cure, is_found = "", False
    for item in items:
        if item.line > line:
            cure = cure or f": the first is at line {item.line}"
            break
        for entry in [item] if isinstance(item, BaseEntry) else item.entries():
            if entry.line < line:
                cure = f": the one before is at line {entry.line}"
            elif entry.line == line:
                is_found = True
                yield entry
    if not is_found:
        raise InputError(f"{source}:{line}: no puzzle begins on this line{cure}")


@contextmanager
def opened(source: str, path: str | None) -> Iterator[Stream]:
    """A file or standard input. Errors in reading it are given its name."""
    for listener in BEFORE_OPENING if path else ():
        listener(str(path))
    try:
        with open(path, "rb", buffering=0) if path else nullcontext(_standard_input()) as file:
            stream = unpacked(file)
            try:
                yield stream
            except GeneratorExit:  # Only its first entries were wanted.
                stream.notices.give(source)
                raise
            stream.notices.give(source)
    except InputError as error:
        if error.source:  # From a file that this one led to.
            raise
        place = f"{source}:{error.line}" if error.line else source
        raise InputError(f"{place}: {error}", error.line, source) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"the gzip data is damaged ({error})"
        raise InputError(f"{source}: cannot be read: {cause}", None, source) from None


def _standard_input() -> Any:
    # Unbuffered, so that a thread blocked on it holds no lock when the program ends.
    return getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
