"""What a reader left out of a file, or had to assume, so that neither happens in silence."""

import logging

_MOST_NAMED = 6


class Notices:
    """They are given together, when the file has been read."""

    def __init__(self) -> None:
        self._unused: dict[str, None] = {}
        self._has_more = False
        self._assumed: dict[str, int] = {}
        self._count: tuple[int, str] | None = None

    def unused(self, what: str) -> None:
        """As in "the column 'year'"."""
        if what in self._unused or len(self._unused) < _MOST_NAMED:
            self._unused[what] = None
        else:
            self._has_more = True

    def unused_line(self, number: int, text: str) -> None:
        self.unused(f"line {number} ({text.strip()[:30]!r})")

    def skipped(self, number: int, text: str) -> None:
        """The first line that is only a number may count the instances, so it waits for them."""
        if text.isdecimal() and self._count is None:
            self._count = number, text
        else:
            self.unused_line(number, text)

    def check_count(self, instances: int) -> None:
        if self._count and self._count[1] != str(instances):
            self.unused_line(*self._count)

    def assumed(self, line: int, sentence: str) -> None:
        """Each sentence is given once, at its first line."""
        self._assumed.setdefault(sentence, line)

    def withdraw(self, sentence: str) -> None:
        self._assumed.pop(sentence, None)

    def give(self, source: str) -> None:
        log = logging.getLogger("searchlab")
        for sentence, line in self._assumed.items():
            log.warning("%s:%d: %s", source, line, sentence)
        if self._unused:
            more = ", and more" if self._has_more else ""
            log.warning("%s: not used: %s%s", source, ", ".join(self._unused), more)
