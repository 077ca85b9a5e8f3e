"""Gathers rows into grids, without ever borrowing a row from a neighbour.

Rows come in *paragraphs*, parted by *gaps*: rules, empty lines or comments. Paragraphs join while
they fit in one grid, grids part at the widest gap, and a long paragraph must divide into whole
grids.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from searchlab.sudoku.formats.cells import PENCIL_MARKS, entry_of, fits, is_4x4, repeats_a_value
from searchlab.sudoku.formats.entry import Block, Entry, ReadOptions
from searchlab.sudoku.formats.rows import Row
from searchlab.sudoku.formats.tidy import tidy, width_of
from searchlab.sudoku.geometry import MAX_SIZE, geometry_of_box

RULE, EMPTY_LINE = 1, 2
"""How much each widens a gap."""

_LONGEST_PARAGRAPH = 3600  # Divisible by every common size.
_MOST_PARAGRAPHS = 2 * MAX_SIZE + 1  # Every row, and a rule on each side of it.


@dataclass
class Grid:
    entry: Entry
    rows: int = 0
    missing_rows: int = 0


Found = Grid | Entry | Block | Row | None
"""A grid, puzzles on lines of their own, a line that may be a title, or a pause in the input."""


class GridFinder:
    def __init__(self, options: ReadOptions) -> None:
        self.options, self._gap = options, 0
        self._held: list[list[Row]] = []
        self._open: list[Row] = []

    @property
    def is_empty(self) -> bool:
        return not (self._held or self._open)

    @property
    def holds_large_grid(self) -> bool:
        return any(
            not fits(row.cells, 4) for row in self._rows(*self._held) + self._open[:MAX_SIZE]
        )

    def may_own(self, row: Row) -> bool:
        """Whether numbers that could be a header are rather a row of a sheet, or like the last."""
        if "" in row.cells:
            numbers = [int(cell) for cell in row.cells if cell.isdecimal()]
            is_legal = max(numbers, default=0) <= len(row.cells) and not repeats_a_value(row.cells)
            return len(numbers) < 3 or is_legal
        return bool(self._open) and len(self._open[-1].cells) == len(row.cells)

    def add(self, row: Row) -> Iterator[Found]:
        row.gap, self._gap = self._gap, 0
        self._open.append(row)
        if len(self._open) == 2 * _LONGEST_PARAGRAPH:
            yield from self._release()
            rows = self._rows(self._open)
            whole = _LONGEST_PARAGRAPH - _LONGEST_PARAGRAPH % max(width_of(rows), 1)
            self._open = rows[whole:]
            yield from _split(rows[:whole], self.options)

    def gap(self, width: int) -> Iterator[Found]:
        yield from self._close_paragraph()
        self._gap += width
        # After a narrower gap than one inside them, the last rows may yet start the next grid.
        widest = max((paragraph[0].gap for paragraph in self._held[1:]), default=0)
        if self._gap - width <= widest <= self._gap and (rows := self._rows(*self._held)):
            is_title = len(rows) == 1 and rows[0].is_decorated
            yield from self._release() if is_title or len(rows) >= width_of(rows) else ()

    def idle(self) -> Iterator[Found]:
        """Nothing more is coming for now, so a whole grid need not wait for its gap."""
        rows = self._rows(*self._held, self._open)
        is_line = len(rows) == 1 and is_4x4(rows[0].cells) and len(set(rows[0].cells)) > 2
        yield from self.finish() if is_line or 0 < len(rows) == width_of(rows) else ()
        yield from [None] if self.is_empty else ()

    def finish(self) -> Iterator[Found]:
        yield from self._close_paragraph()
        yield from self._release()

    def _rows(self, *paragraphs: list[Row]) -> list[Row]:
        return tidy([row for paragraph in paragraphs for row in paragraph], self.options.sizes)

    def _close_paragraph(self) -> Iterator[Found]:
        new, self._open = self._open, []
        if not new:
            return
        # With rules inside grids and nothing between them, a last band runs into a first.
        band, bands = len(new) // 2, [2 * len(paragraph) for paragraph in self._held]
        if bands and new[0].gap == RULE and bands == [len(new)] * (new[0].box_width - 1):
            self._held.append(new[:band])
            yield from self._release()
            new = new[band:]
        while self._held and not self._has_room_for(new):
            gaps = [paragraph[0].gap for paragraph in [*self._held[1:], new]]
            yield from self._release(len(gaps) - gaps[::-1].index(max(gaps)))
        self._held.append(new)

    def _has_room_for(self, new: list[Row]) -> bool:
        paragraphs, own = [*self._held, new], self._rows(new)
        is_unlike = abs(width_of(self._rows(*self._held)) - width_of(own)) > 1
        is_ruled = all(row.may_be_rule for row in own)
        if len(paragraphs) > _MOST_PARAGRAPHS or (is_unlike and not is_ruled):
            return False
        rows = self._rows(*paragraphs)
        may_have_extra_row = min(map(len, paragraphs)) * len(paragraphs) == width_of(rows)
        return len(rows) <= width_of(rows) + may_have_extra_row

    def _release(self, count: int = _MOST_PARAGRAPHS) -> Iterable[Found]:
        held, self._held = self._held[:count], self._held[count:]
        return _split(self._rows(*held), self.options) if held else ()


def _split(rows: list[Row], options: ReadOptions) -> Iterator[Found]:
    """Part the rows at titles that look like rows, such as dates."""
    width, start = width_of(rows), 0
    for index, row in enumerate(rows):
        excess, at_edge = abs(len(row.cells) - width), (index - start) % width == 0
        spoils_count = (len(rows) - start) % width != 0
        if at_edge and row.is_decorated:
            below = [other.is_decorated for other in rows[index + 1 : index + 1 + width]]
            excess += width * (below in ([], [False] * width))
        if (at_edge and excess > 2) or (spoils_count and excess > (0 if at_edge else 2)):
            yield from _grids(rows[start:index], options)
            yield row
            start = index + 1
    yield from _grids(rows[start:], options)


def _grids(rows: list[Row], options: ReadOptions) -> Iterator[Found]:
    width = width_of(rows)
    if len(rows) != width and all(row.may_be_rule or not any(row.cells) for row in rows):
        return
    if are_4x4_puzzles(rows, options):
        yield from (entry_of(row.cells, row.line, options) for row in rows)
    elif len(rows) <= 1 or (width not in options.sizes and len(rows) < width / 2):
        yield from rows
    elif width not in options.sizes or len(rows) % width:
        yield Grid(grid_entry(rows, options), len(rows), width - len(rows))
    else:
        for start in range(0, len(rows), width):
            yield Grid(grid_entry(rows[start : start + width], options))


def are_4x4_puzzles(rows: list[Row], options: ReadOptions) -> bool:
    """Rather than the rows of a 16x16 one."""
    if 4 not in options.sizes or abs(width_of(rows) - 16) > 2:
        return False
    may_be_grid = len(rows) == 16 and 16 in options.sizes
    return all(fits(row.cells, 4) for row in rows) and (
        not may_be_grid or any(repeats_a_value(row.cells) for row in rows)
    )


def grid_entry(rows: list[Row], options: ReadOptions) -> Entry:
    size = len(rows)
    if size not in options.sizes or width_of(rows) != size:
        return Entry(rows[0].line, None, _wrong_shape(rows, options))
    for number, row in enumerate(rows, 1):
        if len(row.cells) != size:
            return Entry(row.line, None, f"row {number} has {len(row.cells)} cells, not {size}")
    box_width = rows[0].box_width
    is_drawn = box_width and all(row.box_width == box_width for row in rows)
    box = geometry_of_box(size // box_width, box_width) if is_drawn else None
    cells = [cell for row in rows for cell in row.cells]
    marks = {cell for cell in cells if len(set(cell)) == len(cell) > 1}
    if size == 9 and len(marks) > 1 and all(cell and not cell.strip("123456789") for cell in cells):
        givens = [cell if len(cell) == 1 else "." for cell in cells]
        return replace(entry_of(givens, rows[0].line, options), doubt=PENCIL_MARKS)
    return entry_of(cells, rows[0].line, options, box=box)


def _wrong_shape(rows: list[Row], options: ReadOptions) -> str:
    width = width_of(rows)
    if len(rows) > 9 and all(sum(map(bool, row.cells)) == 3 for row in rows):
        return "these look like triples of row, column and value: write the puzzle as a grid"
    size = min(options.sizes, key=lambda size: abs(size - width))
    hint = "; for other sizes, give --box" if len(rows) == width and not options.box else ""
    if len(rows) > width and not any(rows[0].cells):
        hint = "; if some empty rows are not part of it, delete them"
    return f"{len(rows)} rows of {width} cells, but a {size}x{size} grid has {size} of {size}{hint}"
