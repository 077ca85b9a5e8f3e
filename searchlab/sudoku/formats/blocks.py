"""Takes runs of plain 9x9 lines whole, with no Python between one and the next."""

import re
from itertools import chain

from searchlab.reading.lines import Lines
from searchlab.sudoku.formats.entry import Block

_PLAIN_LINE = re.compile(r"[0-9.]{81}\n")
_PLAIN_LINES = re.compile(f"(?:{_PLAIN_LINE.pattern})+")
_SHAPES = bytes.maketrans(b"0123456789", b"." * 10)
_PLAIN_SHAPE = b"." * 81 + b"\n"


class BlockLines(Lines):
    def pause(self) -> None:
        """Undo the taking of IDLE."""
        self._chunks = chain([""], self._chunks)

    def take_plain(self) -> Block | None:
        """As many lines as have arrived that hold just a 9x9 puzzle."""
        if not _PLAIN_LINE.match(self._text, self._start):
            return None
        text = b""
        if self._start < 200:  # A new chunk is usually all plain: this test is six times quicker.
            text = self._text[self._start : self._text.rfind("\n") + 1].encode(errors="replace")
        if not text or text.translate(_SHAPES) != _PLAIN_SHAPE * (len(text) // len(_PLAIN_SHAPE)):
            match = _PLAIN_LINES.match(self._text, self._start)
            text = match[0].encode() if match else b""
        block = Block(self.number + 1, text)
        self._start, self.number = self._start + len(text), self.number + len(block)
        return block

    def take_column(self, delimiter: str, column: int) -> Block | None:
        """As many rows as have arrived that have no quotes, and 81 plain cells in that column."""
        mark, puzzles = re.escape(delimiter), []
        before, after = f'(?:[^{mark}"\n#`]*{mark}){{{column}}}', f'(?:{mark}[^"\n]*)?'
        row = re.compile(f"{before}([0-9.]{{81}}){after}\n")
        while delimiter != " " and (match := row.match(self._text, self._start)):
            puzzles.append(match[1])
            self._start = match.end()
        self.number += len(puzzles)
        text = "\n".join([*puzzles, ""]).encode()
        return Block(self.number - len(puzzles) + 1, text) if puzzles else None
