"""Seeded choices that are the same on every version of Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Element = TypeVar("Element")


def permuted(random: Random, items: Sequence[Element]) -> list[Element]:
    # Not `shuffle`: Python keeps only `random()` the same from version to version.
    return sorted(items, key=lambda _: random.random())
