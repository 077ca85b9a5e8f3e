"""Makes constraint problems from lines of text."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import InputError, UsageError
from searchlab.csp.network.classics import cryptarithm, queens
from searchlab.csp.network.model import Model
from searchlab.csp.network.problem import Problem
from searchlab.reading.bundled import bundled_sets
from searchlab.reading.lines import split_comment
from searchlab.reading.reader import Reader
from searchlab.reading.source import Stream, lines_of
from searchlab.running.plugins import describe


class LineReader(Reader):
    """Each line is an instance."""

    kind: ClassVar[str]

    def __init__(self, options: object) -> None:
        pass

    @abstractmethod
    def problem(self, line: Any) -> Problem: ...

    def make(self, value: Any) -> Model:
        try:
            return Model(value if isinstance(value, Problem) else self.problem(value))
        except UsageError as error:
            raise InputError(str(error)) from None

    def parse(self, stream: Stream, source: str) -> Iterator[BaseEntry[Model]]:
        for line in (lines := lines_of(stream)):
            if text := self.bare(line):
                try:
                    yield BaseEntry(lines.number, self.make(text))
                except InputError as error:
                    yield BaseEntry(lines.number, None, str(error))

    def bare(self, line: str) -> str:
        return split_comment(line)[0].strip(' \t,;"')

    def sets(self) -> dict[str, Path]:
        return bundled_sets(self.kind)


class QueensReader(LineReader):
    kind = "queens"

    def problem(self, line: Any) -> Problem:
        if isinstance(line, str) and not self.is_value(line):
            raise InputError(f"{line!r:.40} is not a number of queens")
        return queens(int(line) if isinstance(line, str) else line)

    def is_value(self, text: str) -> bool:
        return bool(re.fullmatch(r"\s*\d{1,18}\s*", text))

    def nothing_found(self) -> str:
        return "no instance found: expected a number of queens on each line"


class CryptarithmReader(LineReader):
    kind = "cryptarithm"

    def problem(self, line: Any) -> Problem:
        return cryptarithm(line)

    def is_value(self, text: str) -> bool:
        return "=" in text

    def nothing_found(self) -> str:
        return "no instance found: expected a sum such as SEND + MORE = MONEY on each line"


class OwnReader(LineReader):
    """`maker` is a function of a line, or else a problem, for which its `name` stands."""

    def __init__(self, maker: Any, name: str) -> None:
        self._maker, self._name = maker, name

    def read(self, source: str) -> Iterator[BaseEntry[Model]]:
        if not (self._name and isinstance(self._maker, Problem)):
            return super().read(source)
        if source.removesuffix(":1") != self._name:
            raise UsageError(f"{self._name} is a problem already, so it reads no file")
        return iter([BaseEntry(1, Model(self._maker), source=self._name)])

    def problem(self, line: Any) -> Problem:
        call = f"{self._name}({line!r:.60})"
        try:
            made = self._maker(line)
        except (Exception, SystemExit) as error:
            raise InputError(f"{call} failed: {describe(error)}") from error
        if not isinstance(made, Problem):
            raise InputError(f"{call} returned {made!r:.40}: it must return a csp.Problem")
        return made

    def bare(self, line: str) -> str:
        return line.strip() if line.strip(" \t,;") and not line.lstrip().startswith("#") else ""

    def is_value(self, text: str) -> bool:
        if text.removesuffix(":1") == self._name:
            return False
        return not re.search(r"\.[A-Za-z]\w{1,3}$", text)

    def sets(self) -> dict[str, Path]:
        return {}

    def nothing_found(self) -> str:
        return "no instance found: expected one on each line"
