"""Small sets as bit masks: the number n is a member when bit n is set."""

from functools import lru_cache


def bit(number: int) -> int:
    """The set that holds only `number`."""
    return 1 << number


def count(mask: int) -> int:
    return int(mask).bit_count()


def complement(word: int) -> int:
    """Within 64 bits, on both engines."""
    return (~word >> 32 & 0xFFFFFFFF) << 32 | ~word & 0xFFFFFFFF


def product(first: int, second: int) -> int:
    """Right in its low 64 bits, on both engines. Compiled, `*` is undefined if it overflows."""
    return first * second


def lowest(mask: int) -> int:
    """The smallest member of a set that is not empty."""
    return int(mask & -mask).bit_length() - 1


@lru_cache(maxsize=1 << 12)
def members(mask: int) -> tuple[int, ...]:
    """The members, ascending."""
    return tuple(number for number in range(int(mask).bit_length()) if mask >> number & 1)


def unpacked(words: tuple[int, ...], bits: int, length: int) -> tuple[int, ...]:
    """Numbers of that many bits, lowest first, as many from each word as fit in it.

    In compiled code, `bits` and `length` are constants.
    """
    shifts, mask = range(0, 65 - bits, bits), bit(bits) - 1
    return tuple([word >> shift & mask for word in words for shift in shifts][:length])
