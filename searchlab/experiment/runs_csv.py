"""The CSV of runs. Each row is one line and one write, so a crash can spoil only the last."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from searchlab.core.errors import InputError
from searchlab.core.metrics import Schema
from searchlab.core.result import BaseResult, Status
from searchlab.experiment.plan import RunKey, Setup, Task
from searchlab.reading.tables import long_fields

ESCAPED_COLUMNS = ("source", "puzzle", "strategy", "solution", "name", "reason")

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "'")


def columns_of(schema: Schema) -> dict[str, type]:
    return (
        {"source": str, "line": int, "puzzle": str, "strategy": str, "engine": str, "status": str}
        | {**schema.counters, "seconds": float, "solution": str, "name": str}
        | {"number": int, "shuffle": int, "repeat": int, **schema.details}
        | {"time_limit": float, "reason": str}
    )


def header_of(schema: Schema) -> bytes:
    return (",".join(columns_of(schema)) + "\n").encode()


def escaped(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    return "'" + text if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


class RunWriter:
    def __init__(self, file: BinaryIO, setup: Setup) -> None:
        """`file` is unbuffered."""
        self._file, self._family, self._time_limit = file, setup.family, repr(setup.budget.timeout)
        self._text = io.StringIO()
        self._csv = csv.writer(self._text, lineterminator="\n")

    def write_header(self) -> None:
        self._write(header_of(self._family.schema))

    def write(self, task: Task, result: BaseResult) -> None:
        entry, schema = task.entry, self._family.schema
        text, *details = "", *[None] * len(schema.details)
        if task.instance is not None:
            text, *details = self._family.describe(task.instance)
        self._csv.writerow(
            (
                *(escaped(entry.source), entry.line, escaped(text)),
                *(escaped(task.strategy), result.engine, result.status),
                *[getattr(result, counter) for counter in schema.counters],
                None if result.seconds is None else f"{result.seconds:.9f}",
                *(escaped(result._solution_text() or ""), escaped(entry.name)),
                *(task.number, task.shuffle, task.repeat, *details),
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


@long_fields()
def keys_in(data: bytes, path: Path, schema: Schema) -> dict[RunKey, Status]:
    """The runs that are stored. Refuses a file that has been edited out of shape."""
    runs: dict[RunKey, Status] = {}
    columns = columns_of(schema)
    numbers = [(name, kind) for name, kind in columns.items() if kind is not str]
    for line, row in _rows(data, path, list(columns)):
        try:
            key, status = _parsed(dict(zip(columns, row, strict=True)), numbers)
        except ValueError:
            raise InputError(f"{path}:{line}: this row is damaged: delete the line") from None
        if key in runs:
            raise InputError(f"{path}:{line}: this run is stored twice: delete the line")
        runs[key] = status
    return runs


def _parsed(run: dict[str, str], numbers: list[tuple[str, type]]) -> tuple[RunKey, Status]:
    """Raises ValueError if any field that a report reads is not of its type."""
    for name, kind in numbers:
        kind(run[name] if name in ("line", "time_limit") else run[name] or 0)
    key = int(run["number"]), int(run["shuffle"]), int(run["repeat"])
    return (*key, run["strategy"].removeprefix("'")), Status(run["status"])


def _rows(data: bytes, path: Path, header: list[str]) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(io.StringIO(data.decode("utf-8-sig", "replace"), newline=""))
    try:
        if data and next(rows) != header:
            raise InputError(f"{path}:1: the header has been changed: restore the file")
        yield from ((rows.line_num, row) for row in rows if row)
    except csv.Error as error:
        raise InputError(f"{path}:{rows.line_num}: this row is damaged: {error}") from None
