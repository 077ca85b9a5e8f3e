"""For each depth of a search, the earlier depths whose assignments explain its failures."""

from searchlab.core.bits import bit
from searchlab.core.layout import IntBuffer, Struct, zeroed
from searchlab.csp.board import Board


class ConflictSets(Struct):
    """Each set is a row of bits. Depth 0 is what was given, and is never blamed."""

    _words: int
    _sets: IntBuffer
    _depths: IntBuffer
    """At which each cell was filled."""

    def __init__(self, board: Board) -> None:
        self._words = board.cell_count // 64 + 1
        self._sets = zeroed((board.cell_count + 2) * self._words, "Q")
        self._depths = zeroed(board.cell_count)

    def begin(self, board: Board, cell: int, depth: int) -> None:
        """With what took a blank's lost values: for each, the earliest cause."""
        start, self._depths[cell] = depth * self._words, depth
        for word in range(self._words):
            self._sets[start + word] = 0
        for value in range(1, board.size + 1):
            if not board.is_candidate(cell, value):
                for culprit in board._culprits(cell, value, self._depths):
                    own = self._depths[culprit] if culprit != cell else 0
                    self._sets[start + (own >> 6)] |= bit(own & 63)

    def pass_up(self, depth: int) -> bool:
        """Whether the depth's child blames it. If so their sets join; else the child's goes up."""
        own, childs = depth * self._words, (depth + 1) * self._words
        is_blamed = self._sets[childs + (depth >> 6)] & bit(depth & 63) != 0
        for word in range(self._words):
            kept = self._sets[own + word] if is_blamed else 0
            self._sets[own + word] = kept | self._sets[childs + word]
        return is_blamed
