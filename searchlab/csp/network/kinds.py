"""The kinds of constraint problem."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from searchlab.core.arguments import whole_number
from searchlab.core.authors import is_built_in, is_library
from searchlab.core.budget import Budget
from searchlab.core.deferred import deferred, imported
from searchlab.core.options import Column, Option, Options
from searchlab.csp.network.problem import Problem
from searchlab.kinds.kind import AnyOptions, Kind
from searchlab.paths.graph.options import Form
from searchlab.playback.view import View
from searchlab.reading.reader import Reader
from searchlab.running.solver import Setup
from searchlab.running.strategy import BaseStrategy

_READERS = "searchlab.csp.network.readers"


class ConstraintKind(Kind[AnyOptions]):
    family = deferred("searchlab.csp.network.family:Constraints")
    replay_strategies = ("dfs", "fc", "mrv+fc", "mac")

    def setup(
        self, strategies: Sequence[BaseStrategy], budget: Budget, engine: str, seed: int = 0
    ) -> Setup:
        from searchlab.csp.catalogue import refuse_sudokus_own

        for strategy in strategies:
            parts = (p.name for p in getattr(strategy, "parts", ()) if is_built_in(p.function))
            bases = (
                getattr(base, "name", "") for base in type(strategy).__mro__ if is_built_in(base)
            )
            for name in (*bases, *parts):
                refuse_sudokus_own(name)
        return Setup(self.family(), strategies, budget, engine, seed, self._problem_code())

    def view(self) -> View:
        view: View = imported("searchlab.csp.network.view.replay:ConstraintView")()
        return view

    def _problem_code(self) -> dict[str, object]:
        return {}


class QueensKind(ConstraintKind[Options]):
    name, title, default_set = "queens", "queens", "queens"
    reader_type, typing_hint = deferred(f"{_READERS}:QueensReader"), " (a number of queens a line)"


@dataclass(frozen=True)
class ColouringOptions(Options):
    colours: Annotated[int | None, Option("K", "colouring: how many there are.")] = None
    column: Column = None
    form: Form = None

    def __post_init__(self) -> None:
        if self.colours is not None:
            whole_number("colours", self.colours, 1)


class ColouringKind(ConstraintKind[ColouringOptions]):
    name, title, default_set, suffixes = "colouring", "graph colouring", "colourings", (".col",)
    options_type = ColouringOptions
    reader_type = deferred("searchlab.csp.network.graphs:ColouringReader")


class CryptarithmKind(ConstraintKind[Options]):
    name, title, default_set = "cryptarithm", "cryptarithms", "sums"
    reader_type, typing_hint = deferred(f"{_READERS}:CryptarithmReader"), " (a sum a line)"


class OwnKind(ConstraintKind[Options]):
    """It has no name: `--problem` names the user's problem, or a function that makes one."""

    name, title = "", "your own constraint problems"

    def __init__(self, options: Options, problems: Sequence[object], asked: str) -> None:
        super().__init__(options, problems, asked)
        maker: Any = problems[0]
        self._is_whole = isinstance(maker, Problem) or not inspect.signature(maker).parameters
        if asked and self._is_whole:
            self.default_set = self.default_input = asked

    @classmethod
    def takes(cls, problem: Any) -> bool:
        if inspect.isfunction(problem) and not (is_built_in(problem) or is_library(problem)):
            return problem.__code__.co_argcount - len(problem.__defaults__ or ()) == 1
        return isinstance(problem, Problem) or Problem in getattr(problem, "__mro__", ())

    @cached_property
    def reader(self) -> Reader:
        reader: Reader = imported(f"{_READERS}:OwnReader")(
            self.problems[0], self.asked, self._is_whole
        )
        return reader

    def _problem_code(self) -> dict[str, object]:
        """A test may hang, so it gets a worker. Each instance's identity has the code itself."""
        return {"the problem's tests": None}
