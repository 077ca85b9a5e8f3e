"""What a strategy works out once for many instances, off the clock."""

from typing import NamedTuple


class Preparation(NamedTuple):
    name: str
    key: str
    """Equal for the instances that share it, in any process."""
    seconds: float
    bytes: int
    serves: str = "queries"
    """What those instances are called."""
