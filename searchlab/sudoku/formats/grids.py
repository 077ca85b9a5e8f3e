"""Gathers rows into grids, without ever borrowing a row from a neighbour.

Rows come in *paragraphs*, parted by *gaps*: rules, empty lines or comments. Paragraphs join while
they fit in one grid, grids part at the widest gap, and a long paragraph must divide into whole
grids.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from searchlab.sudoku.formats.cells import entry_of, fits, repeats_a_value
from searchlab.sudoku.formats.entry import Entry, ReadOptions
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
    row_count: int = 0
    missing_rows: int = 0


@dataclass
class _Paragraph:
    gap: int
    """The width of the gap above."""
    rows: list[Row]


Found = Grid | Entry | Row
"""A grid, a 4x4 puzzle on a line of its own, or a stray row that may be a title."""


class GridFinder:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._held: list[_Paragraph] = []
        self._open: list[Row] = []
        self._gap = 0

    @property
    def is_empty(self) -> bool:
        return not (self._held or self._open)

    @property
    def holds_large_grid(self) -> bool:
        rows = self._rows(self._held) + self._open[:MAX_SIZE]
        return any(not fits(row.cells, 4) for row in rows)

    def add(self, row: Row) -> Iterator[Found]:
        self._open.append(row)
        if len(self._open) == 2 * _LONGEST_PARAGRAPH:
            yield from self._release(len(self._held))
            rows = self._tidy(self._open)
            whole = _LONGEST_PARAGRAPH - _LONGEST_PARAGRAPH % max(width_of(rows), 1)
            self._open = rows[whole:]
            yield from self._split(rows[:whole])

    def gap(self, width: int) -> Iterator[Found]:
        if self._open:
            yield from self._close_paragraph()
        self._gap += width
        # After a narrower gap than one inside them, the last rows may yet start the next grid.
        if self._held and self._gap - width <= self._widest_gap() <= self._gap:
            rows = self._rows(self._held)
            if len(rows) >= width_of(rows):
                yield from self._release(len(self._held))

    def idle(self) -> Iterator[Found]:
        """Nothing more is coming for now, so a whole grid need not wait for its gap."""
        rows = self._rows([*self._held, _Paragraph(self._gap, self._open)])
        if rows and (len(rows) == width_of(rows) or (len(rows) == 1 and _is_4x4(rows[0]))):
            yield from self.finish()

    def finish(self) -> Iterator[Found]:
        if self._open:
            yield from self._close_paragraph()
        if self._held:
            yield from self._release(len(self._held))

    def _tidy(self, rows: list[Row]) -> list[Row]:
        return tidy(rows, self._options.sizes)

    def _rows(self, paragraphs: list[_Paragraph]) -> list[Row]:
        return self._tidy([row for paragraph in paragraphs for row in paragraph.rows])

    def _widest_gap(self) -> int:
        return max((paragraph.gap for paragraph in self._held[1:]), default=0)

    def _close_paragraph(self) -> Iterator[Found]:
        new = _Paragraph(self._gap, self._open)
        self._open, self._gap = [], 0
        if self._joins_two_grids(new):
            band = len(new.rows) // 2
            self._held.append(_Paragraph(new.gap, new.rows[:band]))
            yield from self._release(len(self._held))
            new.rows = new.rows[band:]
        while self._held and not self._has_room_for(new):
            gaps = [paragraph.gap for paragraph in [*self._held[1:], new]]
            yield from self._release(len(gaps) - gaps[::-1].index(max(gaps)))
        self._held.append(new)

    def _joins_two_grids(self, new: _Paragraph) -> bool:
        """With rules inside grids and nothing between them, a last band runs into a first."""
        if not self._held or new.gap != RULE or not new.rows[0].box_width:
            return False
        band = len(self._held[0].rows)
        bands = [len(paragraph.rows) for paragraph in self._held]
        return bands == [band] * (new.rows[0].box_width - 1) and len(new.rows) == 2 * band

    def _has_room_for(self, new: _Paragraph) -> bool:
        paragraphs, own = [*self._held, new], self._tidy(new.rows)
        if len(paragraphs) > _MOST_PARAGRAPHS:
            return False
        is_unlike = abs(width_of(self._rows(self._held)) - width_of(own)) > 1
        if is_unlike and not all(row.may_be_rule for row in own):
            return False
        rows = self._rows(paragraphs)
        band = min(len(paragraph.rows) for paragraph in paragraphs)
        may_have_extra_row = band * len(paragraphs) == width_of(rows)
        return len(rows) <= width_of(rows) + may_have_extra_row

    def _release(self, count: int) -> Iterator[Found]:
        rows, self._held = self._rows(self._held[:count]), self._held[count:]
        return self._split(rows)

    def _split(self, rows: list[Row]) -> Iterator[Found]:
        """Part the rows at titles that look like rows, such as dates."""
        width, start = width_of(rows), 0
        for index, row in enumerate(rows):
            excess = abs(len(row.cells) - width)
            at_edge = (index - start) % width == 0
            spoils_count = (len(rows) - start) % width != 0
            if (at_edge and excess > 2) or (spoils_count and excess > (0 if at_edge else 2)):
                yield from self._grids(rows[start:index])
                yield row
                start = index + 1
        yield from self._grids(rows[start:])

    def _grids(self, rows: list[Row]) -> Iterator[Found]:
        width, options = width_of(rows), self._options
        is_empty = all(row.may_be_rule or not any(row.cells) for row in rows)
        if not rows or (is_empty and len(rows) != width):
            return
        if 4 in options.sizes and abs(width - 16) <= 2 and all(fits(r.cells, 4) for r in rows):
            has_repeats = any(repeats_a_value(row.cells) for row in rows)
            if has_repeats or len(rows) != 16 or 16 not in options.sizes:
                yield from (entry_of(row.cells, row.line, options) for row in rows)
                return
        if len(rows) == 1 or (width not in options.sizes and len(rows) < width / 2):
            yield from rows
        elif width not in options.sizes or len(rows) % width:
            entry = Entry(rows[0].line, None, _wrong_shape(rows, options))
            yield Grid(entry, len(rows), width - len(rows))
        else:
            for start in range(0, len(rows), width):
                yield Grid(grid_entry(rows[start : start + width], options))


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
    return entry_of([cell for row in rows for cell in row.cells], rows[0].line, options, box=box)


def _is_4x4(row: Row) -> bool:
    return len(row.cells) == 16 and fits(row.cells, 4) and len(set(row.cells)) > 2


def _wrong_shape(rows: list[Row], options: ReadOptions) -> str:
    width = width_of(rows)
    size = min(options.sizes, key=lambda size: abs(size - width))
    hint = "; for other sizes, give --box" if len(rows) == width and not options.box else ""
    if len(rows) > width and not any(rows[0].cells):
        hint = "; if some empty rows are not part of it, delete them"
    return f"{len(rows)} rows of {width} cells, but a {size}x{size} grid has {size} of {size}{hint}"
