"""Checks numbers where they come in from users' code, which may pass NumPy's."""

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
