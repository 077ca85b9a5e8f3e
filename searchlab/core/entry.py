"""What a reader produces."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from searchlab.core.errors import InputError
from searchlab.core.instance import Instance

AnyInstance = TypeVar("AnyInstance", bound=Instance, covariant=True)

AT_RANDOM = "<random>"
"""The source of the instances that `--random` makes. It follows the place of a map in a file."""
FROM_PYTHON = "puzzles"
"""The source of an instance that was given as a value."""


@dataclass(slots=True)
class BaseEntry(Generic[AnyInstance]):
    """A place in the input that holds an instance of a problem, or should."""

    line: int
    instance: AnyInstance | None
    reason: str = ""
    """Why there is no instance."""
    name: str = ""
    source: str = ""

    @property
    def place(self) -> str:
        return f"{self.source}:{self.line}"

    def valid(self) -> AnyInstance:
        """Its instance; or raises InputError."""
        if self.instance is not None and not self.instance.why_invalid():
            return self.instance
        reason = self.instance.why_invalid() if self.instance else self.reason
        place = "" if self.source in ("", FROM_PYTHON) else f"{self.place}: "
        raise InputError(f"{place}{reason}", self.line)
