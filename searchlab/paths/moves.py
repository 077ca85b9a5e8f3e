"""The directions, costs and orders of moves."""

import re
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from searchlab.core.chance import permuted
from searchlab.core.errors import UsageError

STRAIGHT = ("U", "L", "R", "D")
DIAGONAL = ("UL", "UR", "DL", "DR")
OFFSETS = {
    move: (("R" in move) - ("L" in move), ("D" in move) - ("U" in move))
    for move in STRAIGHT + DIAGONAL
}
"""How each changes the column and the row."""
DIAGONAL_COST = round(2**0.5 * 2**30) / 2**30
"""Rounded, so that sums are exact and ties are real."""
MAX_COST = 1e100
ROUNDING = 1 + 1e-9
"""Sums of the same costs differ this little when their order does."""

MovesLike = str | int | Sequence[str] | None

_WORDS = {"UP": "U", "LEFT": "L", "RIGHT": "R", "DOWN": "D"}


def parse_moves(
    given: MovesLike, allowed: tuple[str, ...], default: tuple[str, ...]
) -> tuple[str, ...]:
    """From `U,D,L,R`, `UDLR`, a list of names, or the number of ways."""
    if given is None:
        return default
    text = (",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)).upper()
    if text in ("4", str(len(allowed))):
        return allowed[: int(text)]
    words = list(text) if re.fullmatch("[ULRD]{3,}", text) else re.findall(r"[^\s,;]+", text)
    moves = tuple(_WORDS.get(word, word) for word in words)
    if not moves or len(set(moves)) < len(moves) or not set(moves) <= set(allowed):
        raise UsageError(
            f"{given!r} is not an order of moves: name each once, from {','.join(allowed)}"
        )
    return moves


def plain_number(number: float) -> float:
    """Without a needless `.0`."""
    return int(number) if number % 1 == 0 and number < 2**53 else number


def cost_fault(cost: float) -> str:
    """The end of a sentence on a cost that is out of range."""
    fault = f"is negative ({cost:g})" if cost < 0 else f"is {cost:g}"
    return f"{fault}: it must be from 0 to {MAX_COST:g}"


@lru_cache(maxsize=4096)
def order_of(count: int, seed: float) -> list[int]:
    """For shuffling moves that have no fixed names: an order for any `count` of them."""
    return permuted(Random(f"{seed} {count}"), range(count))


def opposites(moves: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(move.translate(str.maketrans("ULRD", "DRLU")) for move in moves)
