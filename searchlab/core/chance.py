"""Seeded choices that are the same on every version of Python."""

import hashlib
from collections.abc import Sequence
from random import Random
from typing import TypeVar

Element = TypeVar("Element")


def permuted(random: Random, items: Sequence[Element]) -> list[Element]:
    # Not `shuffle`: Python keeps only `random()` the same from version to version.
    return sorted(items, key=lambda _: random.random())


def derived_seed(seed: int, *place: int) -> int:
    """An independent seed for each place, small enough for any library or spreadsheet."""
    digest = hashlib.sha256(repr((seed, *place)).encode()).digest()
    return int.from_bytes(digest[:4]) >> 2
