"""Makes an instance of a user's problem from a line, from a whole file, or at random."""

import ast
import re
from collections.abc import Iterator
from random import Random

from searchlab.core.entry import AT_RANDOM
from searchlab.core.errors import InputError, UsageError
from searchlab.paths.instance import PathEntry
from searchlab.paths.own.options import OwnOptions
from searchlab.paths.own.problem import OwnProblem, made
from searchlab.paths.problem import has_moves
from searchlab.reading.reader import Reader
from searchlab.reading.source import Stream, lines_of


class OwnReader(Reader):
    """`maker` is the class, or an object. Its `name` stands for it, called with no file."""

    def __init__(self, options: OwnOptions, maker: object, name: str) -> None:
        self._maker, self._name = maker, name
        self._start, self._goal = (
            [] if text is None else [_value(text)] for text in (options.start, options.goal)
        )

    def make(self, value: object) -> OwnProblem:
        if isinstance(value, type):
            return OwnProblem(made(value))
        return OwnProblem(value if has_moves(value) else made(self._maker, value))

    def read(self, source: str) -> Iterator[PathEntry]:
        if source.removesuffix(":1") != self._name:
            return super().read(source)
        return iter([PathEntry(1, OwnProblem(self._alone()), source=self._name)])

    def stream(self, source: str, path: str | None) -> Iterator[PathEntry]:
        if not hasattr(self._maker, "from_file"):
            return super().stream(source, path)
        if path is None or self._start or self._goal:
            cure = "name one, with no --start or --goal"
            raise UsageError(f"{self._name}.from_file reads a whole file: {cure}")
        source = source.encode(errors="replace").decode()
        return iter([self._entry(source, 1, "from_file", path)])

    def drawn(self, count: int, seed: int, given: object) -> Iterator[PathEntry]:
        if given:
            raise UsageError("--random makes its own instances: name no others")
        if not callable(getattr(self._maker, "random", None)):
            raise UsageError(f"--random needs a class method random(rng) in {self._name}")
        if self._start or self._goal:
            raise UsageError("--random makes its own instances: drop --start and --goal")
        # A generator for each, so that a larger count begins with the same instances.
        numbers = range(1, count + 1)
        return (self._entry(AT_RANDOM, n, "random", Random(f"{seed} {n}")) for n in numbers)

    def _entry(self, source: str, line: int, method: str, argument: object) -> PathEntry:
        """The method returns a problem, or what the class takes."""
        try:
            problem = self.make(made(getattr(self._maker, method), argument))
        except InputError as error:
            return PathEntry(line, None, str(error), source=source)
        return PathEntry(line, problem, source=source)

    def _alone(self) -> object:
        name = self._name
        if not callable(self._maker):
            if self._start or self._goal:
                raise UsageError(f"{name} is a problem already, so it takes no --start or --goal")
            return self._maker
        if self._goal and not self._start:
            raise UsageError(
                f"--goal needs --start, or a file: they are passed to {name} in that order"
            )
        return made(self._maker, *self._start, *self._goal)

    def parse(self, stream: Stream, source: str) -> Iterator[PathEntry]:
        if self._start:
            raise UsageError("each line of a file is a start already: drop --start, or the file")
        for line in (lines := lines_of(stream)):
            if line.strip(" \t,;") and not line.lstrip().startswith("#"):
                try:
                    yield PathEntry(
                        lines.number, OwnProblem(made(self._maker, _value(line), *self._goal))
                    )
                except InputError as error:
                    yield PathEntry(lines.number, None, str(error))

    def nothing_found(self) -> str:
        return "no instance found: expected a start state on each line"


def _value(text: object) -> object:
    """A Python literal; numbers with spaces between them, as a tuple; or else the text."""
    if not isinstance(text, str):
        return text
    text = text.strip()
    spaced = re.fullmatch(r"-?[\d.]+(?:[\s;]+-?[\d.]+)+", text)
    try:
        return ast.literal_eval(re.sub(r"[\s;]+", ",", text) if spaced else text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
