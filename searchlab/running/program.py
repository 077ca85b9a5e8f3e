"""An outside program as a strategy: what the harness knows of one, whatever it solves."""

from typing import NoReturn

from searchlab.core.errors import UsageError
from searchlab.engine.choice import Engine
from searchlab.running.catalogue import NAME, BaseStrategy
from searchlab.running.command import Command, CommandLike

WRONG = "printed a wrong answer"
"""Follows the name in a run's reason, so that a report can tell such an error from a crash."""


class _Outside(Engine):
    name = "program"


OUTSIDE = _Outside()
"""What a program's rows have for an engine. Their times are of the whole process."""


class BaseProgram(BaseStrategy):
    def __init__(self, name: str, command: CommandLike) -> None:
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise UsageError(f"{name!r} cannot name a program: use letters, digits, '_', '-', '.'")
        try:
            self.name, self._command = name, Command(command)
        except UsageError as error:
            raise UsageError(f"cannot run the program {name}: {error}") from None

    def _refuse(self) -> NoReturn:
        raise UsageError(f"{self.name} is a program, so it cannot be traced or built on")

    def __repr__(self) -> str:
        return f"searchlab.Program({self.name!r}, {self._command.words!r})"
