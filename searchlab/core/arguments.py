"""Checks arguments where they come in from users' code, whose numbers may be NumPy's."""

import operator
import os
from typing import Any

from searchlab.core.errors import UsageError


def whole_number(name: str, value: Any, least: int | None = 0, most: int | None = None) -> int:
    try:
        number = (
            int(value) if isinstance(value, float) and value % 1 == 0 else operator.index(value)
        )
    except TypeError:
        number = None
    if number is None or (least is not None and number < least):
        bound = "" if least is None else f", {least} or more"
        raise UsageError(f"{name} must be a whole number{bound}; got {value!r}")
    if most is not None and number > most:
        raise UsageError(f"{name} may be at most {most:,}; got {number:,}")
    return number


def path_of(name: str, value: Any) -> str:
    if not isinstance(value, str | os.PathLike) or "\0" in os.fsdecode(value):
        raise UsageError(f"{name} must be a path; got {value!r:.60}")
    return os.fsdecode(value)


def has_moves(value: object) -> bool:
    """Whether a user's object or class is meant as a problem to search, by its methods."""
    return callable(getattr(value, "successors", None)) or callable(getattr(value, "actions", None))


class Default(str):
    """An argument's default, which can be told from the same word given on purpose."""
