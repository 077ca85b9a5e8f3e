"""A kind of problem: all that the commands and the API ask of one."""

import logging
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import ClassVar, Generic, TypeVar, cast

from searchlab.core.authors import is_built_in
from searchlab.core.budget import Budget
from searchlab.core.entry import FROM_PYTHON, BaseEntry
from searchlab.core.errors import InputError, UsageError
from searchlab.core.instance import Instance
from searchlab.core.options import Options
from searchlab.kinds.generating import Generate
from searchlab.playback.view import View
from searchlab.reading.bundled import split_place
from searchlab.reading.reader import STANDARD_INPUT, Reader
from searchlab.running.family import Family
from searchlab.running.solver import Setup
from searchlab.running.strategy import BaseStrategy

AnyOptions = TypeVar("AnyOptions", bound=Options, covariant=True)
Entry = BaseEntry[Instance]


class Kind(Generic[AnyOptions]):
    """The class is the record, and an object of it holds one command's options.

    Every command loads every record, so what is slow to import is `deferred`.
    """

    name: ClassVar[str]
    """For `--problem`, and the folder of its bundled sets."""
    title: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]] = ()
    """Of the files that imply it."""
    family: ClassVar[type[Family]]
    options_type: ClassVar[type[Options]] = Options
    reader_type: ClassVar[type[Reader]]
    """It is made from the options."""
    generator: ClassVar[Generate | None] = None
    generator_options_type: ClassVar[type[Options]] = Options
    replay_strategies: ClassVar[tuple[str, ...]] = ()
    typing_hint: ClassVar[str] = ""
    default_set: str = STANDARD_INPUT
    """What is compared or replayed when no input is named."""
    default_input: str = STANDARD_INPUT
    """What is solved then."""

    def __init__(self, options: AnyOptions, problems: Sequence[object], asked: str) -> None:
        """`problems` are the objects and classes that it `takes`. `asked` is any `--problem`."""
        self.options, self.problems, self.asked = options, problems, asked

    @cached_property
    def reader(self) -> Reader:
        return cast(Callable[[Options], Reader], self.reader_type)(self.options)

    @classmethod
    def takes(cls, problem: object) -> bool:
        """Whether an object or a class, given in place of a file, says that it is of this kind."""
        return False

    @classmethod
    def suits(cls, value: object) -> bool:
        """Whether it is the default for a value that is no problem yet."""
        return False

    def read(self, source: str) -> Iterator[Entry]:
        """Checks at once that the source is there, then streams it."""
        return self.reader.read(source)

    def entries(self, values: Sequence[object]) -> Iterator[Entry]:
        """From files, bundled names, and values that make an instance."""
        for number, value in enumerate(values, 1):
            if isinstance(value, os.PathLike) or (isinstance(value, str) and self._is_name(value)):
                yield from self.read(os.fspath(value))
                continue
            try:
                is_made = isinstance(value, Instance) and is_built_in(type(value))
                instance = cast(Instance, value) if is_made else self.reader.make(value)
                yield Entry(number, instance, source=FROM_PYTHON)
            except InputError as error:
                yield Entry(number, None, str(error), source=FROM_PYTHON)

    def entry(self, value: object) -> Entry:
        """For the functions that take one instance."""
        return self.first_entry(value)

    def first_entry(self, value: object) -> Entry:
        first, *more = islice(self.entries([value]), 2)
        if more:
            logging.getLogger("searchlab").info("%s has several puzzles: this is the first", value)
        return first

    def setup(
        self, strategies: Sequence[BaseStrategy], budget: Budget, engine: str, seed: int = 0
    ) -> Setup:
        """Refuses a strategy that does not suit this kind."""
        return Setup(self.family(), strategies, budget, engine, seed)

    def solve_in_bulk(
        self, setup: Setup, sources: Sequence[str], jobs: int
    ) -> Generator[str | Entry, None, None] | None:
        """If there is a quicker way: lines of checked answers, and the entries that it leaves."""
        return None

    def view(self) -> View:
        raise UsageError(f"{self.title} cannot be traced or replayed")

    def _is_name(self, text: str) -> bool:
        return os.path.exists(split_place(text)[0]) or not self.reader.is_value(text)
