"""Checks arguments where they come in from users' code, whose numbers may be NumPy's."""

import operator
from typing import Any

from searchlab.core.errors import UsageError


def whole_number(name: str, value: Any, least: int | None = 0) -> int:
    try:
        number = (
            int(value) if isinstance(value, float) and value % 1 == 0 else operator.index(value)
        )
    except TypeError:
        number = None
    if number is None or (least is not None and number < least):
        bound = "" if least is None else f", {least} or more"
        raise UsageError(f"{name} must be a whole number{bound}; got {value!r}")
    return number


def has_moves(value: object) -> bool:
    """Whether a user's object or class is meant as a problem to search, by its methods."""
    return callable(getattr(value, "successors", None)) or callable(getattr(value, "actions", None))


class Default(str):
    """An argument's default, which can be told from the same word given on purpose."""
