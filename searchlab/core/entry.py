"""What a reader produces."""

from dataclasses import dataclass
from typing import Generic, TypeVar

Instance = TypeVar("Instance")


@dataclass(slots=True)
class BaseEntry(Generic[Instance]):
    """A place in the input that holds an instance of a problem, or should."""

    line: int
    instance: Instance | None
    reason: str = ""
    """Why there is no instance."""
    name: str = ""
    source: str = ""
    doubt: str = ""
    """What had to be assumed in reading it."""

    @property
    def place(self) -> str:
        return f"{self.source}:{self.line}"
