"""What the reader of each kind of path problem does."""

from abc import abstractmethod
from typing import Any

from searchlab.reading.reader import Reader


class PathReader(Reader):
    @abstractmethod
    def make(self, value: Any) -> Any:
        """A problem from a value that was given in place of a file."""

    def is_value(self, text: str) -> bool:
        """Whether text that names no file is itself a problem."""
        return False
