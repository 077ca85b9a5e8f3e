"""Gathers rows into grids, without ever borrowing a row from a neighbour.

Rows come in *paragraphs*, parted by empty lines or rules. Paragraphs join while they fit in one
grid, and a long one must divide into whole grids.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from searchlab.core.geometry import geometry_of_box
from searchlab.formats.cells import entry_of, fits
from searchlab.formats.entry import Entry, ReadOptions
from searchlab.formats.rows import Row
from searchlab.formats.tidy import tidy, width_of

_LONGEST_PARAGRAPH = 3600  # Divisible by every common size.


@dataclass
class Grid:
    entry: Entry


Found = Grid | Entry | Row
"""A grid, a 4x4 puzzle on a line of its own, or a stray row that may be a title."""


class Gatherer:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._held: list[Row] = []
        self._paragraph: list[Row] = []
        self._gap = self._widest_gap = 0

    @property
    def is_empty(self) -> bool:
        return not (self._held or self._paragraph)

    @property
    def holds_large_grid(self) -> bool:
        return any(not fits(row.cells, 4) for row in self._held + self._paragraph[:25])

    def add(self, row: Row) -> Iterator[Found]:
        if self._held and not self._paragraph:
            rows = self._tidy(self._held)
            if len(rows) == width_of(rows) - 1 and self._gap > self._widest_gap > 0:
                yield from self.finish()  # One row short, and the next grid is starting.
            self._widest_gap = max(self._widest_gap, self._gap) if self._held else 0
        self._gap = 0
        self._paragraph.append(row)
        if len(self._paragraph) == 2 * _LONGEST_PARAGRAPH:
            rows = self._tidy(self._paragraph)
            whole = _LONGEST_PARAGRAPH - _LONGEST_PARAGRAPH % max(width_of(rows), 1)
            self._paragraph = rows[whole:]
            yield from self._split(self._held + rows[:whole])
            self._held = []

    def gap(self) -> Iterator[Found]:
        self._gap += 1
        paragraph, self._paragraph = self._paragraph, []
        if self._held and paragraph and not self._belong_together(paragraph):
            yield from self._release()
        self._held += paragraph
        if paragraph and len(rows := self._tidy(self._held)) >= width_of(rows):
            yield from self._release()

    def idle(self) -> Iterator[Found]:
        """Nothing more is coming for now, so a whole grid need not wait for its gap."""
        rows = self._tidy(self._held + self._paragraph)
        if rows and (len(rows) == width_of(rows) or (len(rows) == 1 and _is_4x4(rows[0]))):
            yield from self.finish()

    def finish(self) -> Iterator[Found]:
        yield from self.gap()
        yield from self._release()

    def _tidy(self, rows: list[Row]) -> list[Row]:
        return tidy(rows, self._options.sizes)

    def _belong_together(self, paragraph: list[Row]) -> bool:
        rows = self._tidy(self._held + paragraph)
        width, own = width_of(rows), self._tidy(paragraph)
        if (
            any(not row.may_be_rule for row in own)
            and abs(width_of(self._held) - width_of(own)) > 1
        ):
            return False
        return len(rows) <= width + (len(own) <= width / 2)

    def _release(self) -> Iterator[Found]:
        rows, self._held, self._widest_gap = self._tidy(self._held), [], 0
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
            has_repeats = any(map(repeats_a_value, rows))
            if has_repeats or len(rows) != 16 or 16 not in options.sizes:
                yield from (entry_of(row.cells, row.line, options) for row in rows)
                return
        if len(rows) == 1:
            yield rows[0]
        elif width not in options.sizes or len(rows) % width:
            yield Grid(Entry(rows[0].line, None, _wrong_shape(rows, options)))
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


def repeats_a_value(row: Row) -> bool:
    values = [cell for cell in row.cells if cell.isalnum() and cell not in "0xX"]
    return len(set(values)) < len(values)


def _is_4x4(row: Row) -> bool:
    return len(row.cells) == 16 and fits(row.cells, 4) and len(set(row.cells)) > 3


def _wrong_shape(rows: list[Row], options: ReadOptions) -> str:
    width = width_of(rows)
    size = min(options.sizes, key=lambda size: abs(size - width))
    hint = "; for other sizes, give --box" if len(rows) == width and not options.box else ""
    return f"{len(rows)} rows of {width} cells, but a {size}x{size} grid has {size} of {size}{hint}"
