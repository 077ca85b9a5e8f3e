"""The CSV of runs. Each row is one line and one write, so a crash can spoil only the last."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from searchlab.core.errors import InputError
from searchlab.core.result import COUNTERS, Result, Status
from searchlab.experiment.plan import RunKey, Task

COLUMNS = (
    *("source", "line", "puzzle", "strategy", "engine", "status", *COUNTERS, "seconds"),
    *("solution", "name", "number", "shuffle", "repeat", "box", "time_limit", "reason"),
)
ESCAPED_COLUMNS = ("source", "strategy", "name", "reason")
HEADER = (",".join(COLUMNS) + "\n").encode()

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "'")


def escaped(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return "'" + text if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


class RunWriter:
    def __init__(self, file: BinaryIO, time_limit: float) -> None:
        """`file` is unbuffered."""
        self._file, self._time_limit = file, repr(time_limit)
        self._text = io.StringIO()
        self._csv = csv.writer(self._text, lineterminator="\n")

    def write_header(self) -> None:
        self._write(HEADER)

    def write(self, task: Task, result: Result) -> None:
        entry, puzzle = task.entry, task.puzzle
        self._csv.writerow(
            (
                *(escaped(entry.source), entry.line, puzzle and puzzle.line),
                *(escaped(task.strategy), result.engine, result.status),
                *(result.steps, result.guesses, result.backtracks, result.peak_frontier),
                None if result.seconds is None else f"{result.seconds:.9f}",
                *(result.solution and result.solution.line, escaped(entry.name)),
                *(task.number, task.shuffle, task.repeat, puzzle and puzzle.geometry),
                *(self._time_limit, escaped(result.reason)),
            )
        )
        row = self._text.getvalue()[:-1].replace("\n", " ").replace("\r", " ")
        self._text.seek(0)
        self._text.truncate()
        self._write(row.encode(errors="replace") + b"\n")

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._file.name) from None


def whole_rows(path: Path) -> bytes:
    """The file without a half-written last row."""
    data = path.read_bytes() if path.exists() else b""
    return data[: data.rfind(b"\n") + 1]


def keys_in(data: bytes, path: Path) -> dict[RunKey, Status]:
    """The runs that are stored. Refuses a file that has been edited out of shape."""
    runs: dict[RunKey, Status] = {}
    for line, row in _rows(data, path):
        try:
            key, status = _parsed(row)
        except ValueError:
            raise InputError(f"{path}:{line}: this row is damaged: delete the line") from None
        if key in runs:
            raise InputError(f"{path}:{line}: this run is stored twice: delete the line")
        runs[key] = status
    return runs


def _parsed(row: list[str]) -> tuple[RunKey, Status]:
    """Raises ValueError if any field that a report reads is not of its type."""
    run = dict(zip(COLUMNS, row, strict=True))
    _ = int(run["line"]), float(run["seconds"] or 0), float(run["time_limit"])
    for counter in COUNTERS:
        int(run[counter] or 0)
    numbers = int(run["number"]), int(run["shuffle"]), int(run["repeat"])
    return (*numbers, run["strategy"].removeprefix("'")), Status(run["status"])


def _rows(data: bytes, path: Path) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig", "replace"), newline=""))
    try:
        if data and tuple(next(rows)) != COLUMNS:
            raise InputError(f"{path}:1: the header has been changed: restore the file")
        yield from ((rows.line_num, row) for row in rows if row)
    except csv.Error as error:
        raise InputError(f"{path}:{rows.line_num}: this row is damaged: {error}") from None
