"""Rows and columns, as people write them."""

import re

from searchlab.core.errors import UsageError


def sides_of(given: object) -> tuple[int, int]:
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    sides = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX*,\N{MULTIPLICATION SIGN}]\s*([0-9]{1,9})\s*", text)
    if not sides:
        raise UsageError(f"{text!r} is not a shape: give rows x columns, such as 3x4")
    return int(sides[1]), int(sides[2])
