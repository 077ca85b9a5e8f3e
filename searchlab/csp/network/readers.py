"""Makes constraint problems from lines of text."""

import os
import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import Any, ClassVar

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import InputError, UsageError
from searchlab.csp.network.classics import cryptarithm, queens
from searchlab.csp.network.model import Model
from searchlab.csp.network.problem import Problem
from searchlab.reading.bundled import bundled_sets, split_place
from searchlab.reading.cells import DELIMITERS, Row, filled_fields
from searchlab.reading.lines import PADDING, Lines, split_comment
from searchlab.reading.reader import STANDARD_INPUT, Reader
from searchlab.reading.source import Stream, lines_of
from searchlab.reading.tables import END, column_of, holds_data
from searchlab.running.plugins import describe

_QUEENS = re.compile(
    r"(?i)(?:\bn *[=:] *)?(?<![\w.])(\d+)(?:\.00?| *[x\xd7] *\1)?(?:[ -]?queens?)?\b"
)
_TOTAL = re.compile(r"(?i)(?:grand )?totals?:?")
_THOUSANDS = re.compile(r"\b(\d+),(0\d\d)\b")  # No number of queens begins with 0.


class LineReader(Reader):
    """Each line is an instance."""

    expected: ClassVar[str] = "one"

    @abstractmethod
    def problem(self, line: Any) -> Problem: ...

    def make(self, value: Any) -> Model:
        try:
            return Model(value if isinstance(value, Problem) else self.problem(value))
        except UsageError as error:
            raise InputError(str(error)) from None

    def read(self, source: str) -> Iterator[BaseEntry[Model]]:
        """An instance may stand in place of a file."""
        is_name = source == STANDARD_INPUT or os.path.exists(source) or split_place(source)[1]
        if is_name or not self.is_value(source):
            return super().read(source)
        return iter([replace(self._entry(1, source), source=source)])

    def parse(self, stream: Stream, source: str) -> Iterator[BaseEntry[Model]]:
        return starmap(self._entry, self.texts(lines_of(stream)))

    def texts(self, lines: Lines) -> Iterator[tuple[int, str]]:
        """Each instance, after the number of its line."""
        for line in lines:
            if line.strip(PADDING) and not line.lstrip().startswith("#"):
                yield lines.number, line.strip()

    def nothing_found(self) -> str:
        return f"no instance found: expected {self.expected} on each line"

    def _entry(self, line: int, text: str) -> BaseEntry[Model]:
        try:
            return BaseEntry(line, self.make(text))
        except InputError as error:
            return BaseEntry(line, None, str(error))


class FieldReader(LineReader):
    """Its instances can be told from other text, so they may have titles and other columns."""

    kind: ClassVar[str]
    sign: ClassVar[re.Pattern[str]]
    """Begins a field that is meant as an instance, even a damaged one."""
    heading: ClassVar[re.Pattern[str]]

    def __init__(self, options: object) -> None:
        pass

    @abstractmethod
    def fields(self, text: str) -> list[str]: ...

    def texts(self, lines: Lines) -> Iterator[tuple[int, str]]:
        header: list[str] = []
        notices, column, has_begun = lines.notices, None, False
        for line in lines:
            if not holds_data(text := split_comment(line)[0]) or END.fullmatch(text):
                continue
            if (cells := self.fields(text)) == header:
                continue
            meant = [at for at, cell in enumerate(cells) if self.sign.match(cell)]
            if not (meant or has_begun):
                if (named := column_of(cells, self.heading)) is None:
                    notices.unused_line(lines.number, line)
                if named is not None or column is None:
                    header, column = cells, named
                continue
            if any(map(_TOTAL.fullmatch, cells[:1])):
                notices.unused_line(lines.number, line)
                continue
            if len(header) > 1 and len(cells) <= len(header):
                if column is not None:
                    meant = [column]
                elif len(meant) > 1:
                    name = self.heading.pattern.partition("|")[0]
                    cure = f"head it {name}, or put # before a title"
                    raise InputError(f"several columns may be the one: {cure}", lines.number)
            if len(meant) > 1 and has_begun:
                notices.assumed(lines.number, f"each field is taken as {self.expected}")
            row, has_begun = Row(lines.number, text, cells), True
            for at, cell in enumerate(cells):
                if cell and meant and at not in meant:
                    notices.unused(f"column {at + 1}")
            for cell in map(row.cell, meant) if meant else [text.strip(PADDING)]:
                yield row.line, cell

    def sets(self) -> dict[str, Path]:
        return bundled_sets(self.kind)


class QueensReader(FieldReader):
    kind, expected = "queens", "a number of queens"
    sign = re.compile(r"(?i)(?:n ?[=:] ?)?[-+]?\d")
    heading = re.compile(r"n|(?:n_|num_|number_of_)?queens|(?:board_)?sizes?")

    def problem(self, line: Any) -> Problem:
        if isinstance(line, str) and not self.is_value(line):
            raise InputError(f"{line!r:.40} is not a number of queens")
        return queens(int(self.fields(line)[0]) if isinstance(line, str) else line)

    def fields(self, text: str) -> list[str]:
        text = _QUEENS.sub(r"\1", _THOUSANDS.sub(r"\1\2", text))
        cells = _split(text)
        are_numbers = all(re.fullmatch(r"[\d\s]*", cell) for cell in cells)
        # Spaces part a header's names only if one of them is the column's.
        if (are_numbers and " " in "".join(cells)) or re.match(r"(?i)\s*n +(?!queens)\w", text):
            return " ".join(cells).split()
        return cells

    def is_value(self, text: str) -> bool:
        return bool(re.fullmatch(r"\d{1,18}", " ".join(self.fields(text))))


class CryptarithmReader(FieldReader):
    kind, expected = "cryptarithm", "a sum such as SEND + MORE = MONEY"
    sign = re.compile(r".*\+|.*\w\s*==?(?!=)|=\s*\w")
    heading = re.compile(r"sum|sums|(?:puzzle|cryptarithm|alphametic|equation)s?")

    def problem(self, line: Any) -> Problem:
        return cryptarithm(line)

    def fields(self, text: str) -> list[str]:
        """A word or a sign may have a cell to itself."""
        return _split(re.sub(r"[\t,;]([-+=])[\t,;]", r"\1", text))

    def is_value(self, text: str) -> bool:
        return "=" in text


def _split(text: str) -> list[str]:
    return filled_fields(text, max(DELIMITERS, key=text.count))


class OwnReader(LineReader):
    """`maker` takes a line; or it `is_whole`: a problem, or its class, which `name` stands for."""

    def __init__(self, maker: Any, name: str, is_whole: bool) -> None:
        self._maker, self._name, self._is_whole = maker, name, is_whole

    def read(self, source: str) -> Iterator[BaseEntry[Model]]:
        if not (self._name and self._is_whole):
            return super().read(source)
        if source.removesuffix(":1") != self._name:
            raise UsageError(f"{self._name} is a problem already, so it reads no file")
        return iter([BaseEntry(1, self.make(self._maker), source=self._name)])

    def problem(self, line: Any) -> Problem:
        given = [] if self._is_whole and line is self._maker else [line]
        call = f"{self._name}({', '.join(map(repr, given)):.60})"
        try:
            made = self._maker(*given)
        except (Exception, SystemExit) as error:
            raise InputError(f"{call} failed: {describe(error)}") from error
        if not isinstance(made, Problem):
            raise InputError(f"{call} returned {made!r:.40}: it must return a csp.Problem")
        return made

    def is_value(self, text: str) -> bool:
        if text.removesuffix(":1") == self._name:
            return False
        return not re.search(r"\.[A-Za-z]\w{1,3}$", text)
