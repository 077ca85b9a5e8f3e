"""A constraint problem as data, which both of its boards read.

A set of values is `words` words, with bit v for the value v. An *arc* leads from a cell to a peer
with which it has constraints of two variables. Its table has a set for each of the cell's values:
the peer's values that may go with it, and all the bits that stand for no value.

A *long* unit is a constraint of three variables or more. Each of its members has a *term* for each
value, and the constraint is a test on the sum of the terms.
"""

from collections.abc import Sequence

from searchlab.core.layout import ByteBuffer, Hook, IntBuffer, Struct, part_of
from searchlab.csp.network.constraints import Domain

EQUAL, AT_MOST, AT_LEAST, UNEQUAL, LISTED, ASKED = range(6)
"""A sum is compared with a target; or it is a place in `allowed`; or Python is asked instead."""


class Lists(Struct):
    """Lists of numbers, end to end."""

    starts: IntBuffer
    items: IntBuffer

    def __init__(self, starts: IntBuffer, items: IntBuffer) -> None:
        self.starts, self.items = starts, items

    def places(self, index: int) -> range:
        return range(self.starts[index], self.starts[index + 1])

    def of(self, index: int) -> Sequence[int]:
        return part_of(self.items, self.starts[index], self.starts[index + 1])


class Network(Struct):
    cell_count: int
    unit_count: int
    size: int
    words: int
    sizes: IntBuffer
    peers: Lists
    units: Lists
    """The long ones first."""
    units_of: Lists

    arcs: Lists
    """For each cell, the peer of each arc."""
    tables: IntBuffer
    """For each arc, where its table begins in `supports`."""
    supports: IntBuffer
    reaches: IntBuffer
    """For each cell, the most candidates with which it can still fail to support a peer's."""

    has_bounds: bool
    long_units_of: Lists
    tests: IntBuffer
    targets: IntBuffer
    term_starts: IntBuffer
    """For each place among the long units' members."""
    terms: IntBuffer
    allowed: ByteBuffer
    question: IntBuffer
    """A unit and its members' values. `ask` puts the answer in the unit's place."""
    ask: Hook

    def __init__(self, domains: list[Domain]) -> None:
        self.domains, self.cell_count = domains, len(domains)
        self.size = max(*map(len, domains), 1)
        self.words = self.size // 64 + 1

    def supports_pair(self, arc: int, value: int, other: int) -> bool:
        word = self.supports[self.tables[arc] + value * self.words + (other >> 6)]
        return word >> (other & 63) & 1 == 1

    def term(self, place: int, value: int) -> int:
        return self.terms[self.term_starts[place] + value]

    def last_blank(self, unit: int, values: IntBuffer, ignored: int) -> int:
        """Its one blank other than that cell; or -1 if it has none, and -2 if it has several."""
        found = -1
        for place in self.units.places(unit):
            cell = self.units.items[place]
            if values[cell] == 0 and cell != ignored:
                found = cell if found == -1 else -2
        return found

    def allows(self, unit: int, values: IntBuffer, cell: int, value: int) -> bool:
        """Whether a long unit holds with that value in the cell. Its other cells are filled."""
        test, target, total = self.tests[unit], self.targets[unit], 0
        for place in self.units.places(unit):
            own = value if self.units.items[place] == cell else values[self.units.items[place]]
            if test == ASKED:
                self.question[1 + place - self.units.starts[unit]] = own
            else:
                total += self.term(place, own)
        if test == ASKED:
            self.question[0] = unit
            self.ask()
            return self.question[0] != 0
        if test == LISTED:
            return self.allowed[target + total] != 0
        if test == UNEQUAL:
            return total != target
        return (test == AT_MOST or total >= target) and (test == AT_LEAST or total <= target)
