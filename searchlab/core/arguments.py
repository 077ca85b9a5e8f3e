"""Checks arguments where they come in from users' code, whose numbers may be NumPy's."""

import operator
import os
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from searchlab.core.errors import UsageError

_KINDS: dict[str, tuple[Any, str]] = {
    **dict.fromkeys(
        ("column", "difficulty", "engine", "kind", "scheduler", "symbols"), (str, "text")
    ),
    **dict.fromkeys(("folder", "nodes", "out", "path", "queries"), (str | os.PathLike, "a path")),
    **dict.fromkeys(("moves", "shape"), (str | int | Sequence, "text or a list")),
    "redo": (str | Sequence, "a strategy's name, or a list of them"),
    "problem": (Hashable, "a name or a class"),
    "directed": (Hashable, "True or False"),
    "on_invalid": (Callable, "a function"),
}
_NEVER_NONE = ("engine", "folder", "kind", "path")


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


def check_types(**given: object) -> None:
    """By their names, which mean the same in every public function."""
    for name, value in given.items():
        kinds, words = _KINDS.get(name, (object, ""))
        if not (isinstance(value, kinds) or (value is None and name not in _NEVER_NONE)):
            raise UsageError(f"{name} must be {words}; got {value!r:.60}")


def has_moves(value: object) -> bool:
    """Whether a user's object or class is meant as a problem to search, by its methods."""
    return callable(getattr(value, "successors", None)) or callable(getattr(value, "actions", None))


class Default(str):
    """An argument's default, which can be told from the same word given on purpose."""
