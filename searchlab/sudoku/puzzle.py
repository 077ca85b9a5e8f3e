"""An immutable grid: a puzzle, or its solution."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar

from searchlab.core.errors import InputError
from searchlab.core.instance import Instance
from searchlab.sudoku.geometry import STANDARD, Geometry
from searchlab.sudoku.rules import find_clash
from searchlab.sudoku.shuffle import shuffled_cells

DEFAULT_SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
LINE_BYTES = 82
"""A 9x9 puzzle as text, with its newline."""


@dataclass(frozen=True, repr=False, slots=True)
class Puzzle(Instance):
    """`cells` holds a value for each cell in reading order, 0 for a blank.

    `symbols[value - 1]` is how a value is written.
    """

    cells: bytes
    geometry: Geometry = STANDARD
    symbols: str = field(default=DEFAULT_SYMBOLS, compare=False)
    name: str = field(default="", compare=False)

    runner_maker: ClassVar[str] = "searchlab.sudoku.runner:runner_for"

    def __post_init__(self) -> None:
        if not isinstance(self.cells, bytes):
            raise InputError("Puzzle takes bytes; searchlab.puzzle() reads text, lists and arrays")
        size = self.geometry.size
        if len(self.cells) != size * size or self.cells.translate(None, _values_up_to(size)):
            raise InputError(f"a {size}x{size} grid has {size * size} values from 0 to {size}")

    @property
    def blank_count(self) -> int:
        return self.cells.count(0)

    @property
    def line(self) -> str:
        """The grid on one line, with `.` for blanks."""
        return self.cells.translate(_spelling(self.symbols)).decode()

    @property
    def rows(self) -> list[list[int]]:
        size = self.geometry.size
        return [list(self.cells[start : start + size]) for start in range(0, size * size, size)]

    def with_cells(self, cells: bytes) -> "Puzzle":
        return Puzzle(cells, self.geometry, self.symbols, self.name)

    def text(self) -> str:
        return self.line

    def details(self) -> tuple[str]:
        return (str(self.geometry),)

    def identity(self) -> str:
        return f"{self.geometry} {self.line}"

    def why_invalid(self) -> str | None:
        return find_clash(self.cells, self.geometry, self.symbols)

    def shuffled(self, seed: int, number: int) -> "Puzzle":
        return self.with_cells(shuffled_cells(self.cells, self.geometry, seed, number))

    def runner_key(self) -> Geometry:
        return self.geometry

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy

        return numpy.array(self.rows, dtype)

    def __str__(self) -> str:
        """The grid in rows, with rules between the boxes."""
        height, width = self.geometry.box_height, self.geometry.box_width
        line, size = self.line, self.geometry.size
        pieces = [" ".join(line[start : start + width]) for start in range(0, len(line), width)]
        rows = [" | ".join(pieces[row * height : (row + 1) * height]) for row in range(size)]
        bands = ["\n".join(rows[start : start + height]) for start in range(0, size, height)]
        rule = "-+-".join(["-" * len(pieces[0])] * height)
        return f"\n{rule}\n".join(bands)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name + ' ' if self.name else ''}{self.line}>"

    def _repr_html_(self) -> str:
        """How a notebook draws the grid."""
        from html import escape

        size, height, width = self.geometry.size, self.geometry.box_height, self.geometry.box_width
        rows = [""] * size
        for cell, symbol in enumerate(self.line):
            row, column = divmod(cell, size)
            rows[row] += (
                '<td style="width:1.8em;height:1.8em;padding:0;text-align:center;'
                f"border:1px solid #999;{'' if row % height else 'border-top:2px solid;'}"
                f'{"" if column % width else "border-left:2px solid"}">'
                f"{escape(symbol.strip('.'))}</td>"
            )
        body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
        return f'<table style="border-collapse:collapse;border:2px solid">{body}</table>'


@cache
def _values_up_to(size: int) -> bytes:
    return bytes(range(size + 1))


@cache
def _spelling(symbols: str) -> bytes:
    return f".{symbols}".encode().ljust(256, b"?")
