"""Another solver, as a strategy."""

from typing import NoReturn

from searchlab.core.errors import UsageError
from searchlab.csp.strategy import Strategy
from searchlab.engine.choice import Engine
from searchlab.running.command import CommandLike
from searchlab.running.program import BaseProgram
from searchlab.running.runner import Runner
from searchlab.sudoku.board import Board
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.puzzle import Puzzle


class Program(BaseProgram, Strategy):
    """A command that reads a puzzle's line on standard input, and prints its solution.

    `command` is a list of words, or text that is split as a shell would; but no shell runs it.
    """

    solves = "Sudoku"

    def __init__(self, name: str, command: CommandLike) -> None:
        super().__init__(name, command)
        if name in CATALOGUE.names:
            raise UsageError(f"a strategy or part is named {name!r}: give the program another name")

    def search(self, board: Board) -> NoReturn:
        self.refuse()

    def make_runner(self, instance: Puzzle, engine: Engine) -> Runner:
        from searchlab.sudoku.program_runner import ProgramRunner  # psutil is slow to load.

        return ProgramRunner(self.name, self.command)
