"""Numbered lines of bounded length, from chunks of text."""

from collections.abc import Iterable, Iterator
from itertools import chain

from searchlab.core.errors import InputError

MAX_LINE = 1 << 20

IDLE = "\0"
"""Stands in for a line when the input has gone quiet. Real text never holds it."""


class Lines:
    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self._text, self._start, self._ending = "", 0, ""
        self.number = 0
        """The number of the line taken last."""

    def take(self) -> str | None:
        """The next line, or None at the end. One past the limit comes back cut, but too long."""
        while (end := self._text.find("\n", self._start)) < 0:
            rest = self._text[self._start :]
            chunk = None if len(rest) > MAX_LINE else next(self._chunks, None)
            if chunk == "":
                return IDLE
            if chunk is None:
                self._text, self._start, self._ending = "", 0, ""
                self.number += bool(rest)
                return rest or None
            self._text, self._start = rest + chunk, 0
        line, self._start, self._ending = self._text[self._start : end], end + 1, "\n"
        self.number += 1
        return line

    def take_checked(self) -> str | None:
        """The next real line, within the limit."""
        while (line := self.take()) == IDLE:
            pass
        return line and self.checked(line)

    def blocks(self) -> Iterator[tuple[int, list[str]]]:
        """The rest of the lines, many at a time, with the number of the first."""
        while (line := self.take_checked()) is not None:
            *more, rest = self._text[self._start :].split("\n")
            self._text, self._start, first = rest, 0, self.number
            self.number += len(more)
            yield first, [line, *more]

    def checked(self, line: str) -> str:
        if len(line) > MAX_LINE:
            raise InputError(
                f"the line is over {MAX_LINE:,} characters long: put one puzzle on each line",
                line=self.number,
            )
        return line

    def put_back(self, *lines: str) -> None:
        """Undo the taking of the latest lines."""
        text = "\n".join(lines) + self._ending if lines else ""
        self._text, self._start = text + self._text[self._start :], 0
        self.number -= len(lines)

    def rest(self) -> Iterator[str]:
        """The text not yet taken, as chunks."""
        return chain([self._text[self._start :]], self._chunks)
