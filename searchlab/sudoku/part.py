"""A part is a plain function over the board, with a name and a kind.

Stored digests of users' strategies cover these two classes' names and fields: do not change them.
"""

from dataclasses import dataclass
from enum import StrEnum

from searchlab.running.catalogue import BasePart


class Kind(StrEnum):
    CELL = "cell"
    VALUE = "value"
    FILTER = "filter"
    INFERENCE = "inference"
    SETUP = "setup"
    ESTIMATE = "estimate"
    TIES = "ties"


@dataclass(frozen=True)
class Part(BasePart):
    kind: Kind
    cost: float = 100
    """Inferences and filters run in order of cost."""
    eliminates: bool = False
    """Whether it may remove candidates that the grid alone would allow."""
