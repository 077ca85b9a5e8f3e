"""Small sets as bit masks: the number n is a member when bit n is set."""

from functools import lru_cache


def bit(number: int) -> int:
    """The set that holds only `number`."""
    return 1 << number


def count(mask: int) -> int:
    return int(mask).bit_count()


def lowest(mask: int) -> int:
    """The smallest member of a set that is not empty."""
    return int(mask & -mask).bit_length() - 1


@lru_cache(maxsize=1 << 12)
def members(mask: int) -> tuple[int, ...]:
    """The members, ascending."""
    return tuple(number for number in range(int(mask).bit_length()) if mask >> number & 1)


def nibbles(word: int, length: int) -> tuple[int, ...]:
    """A word's four-bit numbers, lowest first. In compiled code, `length` is a constant."""
    return tuple([word >> shift & 15 for shift in range(0, 4 * length, 4)])
