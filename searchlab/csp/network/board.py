"""The board of any constraint problem. Filling a cell updates the candidates of each peer."""

from collections.abc import Iterator, Sequence

from searchlab.core.bits import bit, count, members
from searchlab.core.counters import NEVER
from searchlab.core.layout import IntBuffer, fail, frozen, part_of, zeroed
from searchlab.csp.board import MAX_PARTS, Board
from searchlab.csp.network.base_board import OnNetwork
from searchlab.csp.network.network import AT_LEAST, AT_MOST, UNEQUAL, Network

_LARGEST_MASK = 62


class NetworkBoard(OnNetwork, Board):
    _words: int
    _domains: IntBuffer
    """Each cell's candidates."""
    # A stack of the words of those that placements have changed, and where each word belongs.
    _old_words: IntBuffer
    _old_places: IntBuffer
    _top: int
    _tops: IntBuffer
    """For each filled cell, the stack's height before."""
    _lost: IntBuffer
    _next: IntBuffer
    _previous: IntBuffer
    _trail: IntBuffer
    _queue: IntBuffer

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self.has_bounds, self._words, self._top = network.has_bounds, network.words, 0
        self.is_wide = self.size > _LARGEST_MASK
        full = (
            (bit(len(own) + 1) - 2).to_bytes(8 * self._words, "little") for own in network.domains
        )
        self._domains = memoryview(bytearray().join(full)).cast("Q")
        changes = sum(network.sizes) + self.cell_count + 1  # Each takes at least one candidate.
        self._old_words, self._old_places, self._trail, self._queue = (
            zeroed(changes, code) for code in "Qqqq"
        )
        self._tops, self._lost, self._next, self._previous = (
            zeroed(self.cell_count + 1) for _ in range(4)
        )
        self._state_starts = [0] * (MAX_PARTS + 1)
        self._make_all_blank()
        self._start_search(0)

    def candidate_mask(self, cell: int) -> int:
        self._check_cell(cell)
        if self.size > _LARGEST_MASK:
            fail(
                "a mask holds %d values, and there are %d: use candidates", _LARGEST_MASK, self.size
            )
        return self._domains[cell]

    def candidates(self, cell: int) -> Sequence[int]:
        self._check_cell(cell)
        return frozen([value for value in self._each_candidate(cell)])  # noqa: C416

    def candidate_count(self, cell: int) -> int:
        self._check_cell(cell)
        if self._words == 1:
            return count(self._domains[cell])
        total = 0
        for place in range(cell * self._words, (cell + 1) * self._words):
            total += count(self._domains[place])
        return total

    def is_candidate(self, cell: int, value: int) -> bool:
        self._check_value(value)
        self._check_cell(cell)
        return self._domains[cell * self._words + (value >> 6)] & bit(value & 63) != 0

    def ruled_out(self, cell: int, value: int) -> int:
        self._count_losses(cell, value)
        total = 0
        for peer in self.peers(cell):
            total += self._lost[peer]
        return total

    def _each_candidate(self, cell: int) -> Iterator[int]:
        for word in range(self._words):
            for place in members(self._domains[cell * self._words + word]):
                yield 64 * word + place

    def _toggle(self, cell: int, value: int) -> None:
        self._domains[cell * self._words + (value >> 6)] ^= bit(value & 63)

    def _narrow(self, cell: int, value: int) -> None:
        self._values[cell] = value
        self._tops[cell], network = self._top, self._network
        if self._words == 1:  # The usual case is compiled with no inner loop.
            self._narrow_by_arcs(cell, value, 1)
        else:
            self._narrow_by_arcs(cell, value, self._words)
        for place in network.long_units_of.places(cell):
            unit = network.long_units_of.items[place]
            last = network.last_blank(unit, self._values, -1)
            if last >= 0:
                for other in self._each_candidate(last):
                    if not network.allows(unit, self._values, last, other):
                        word = last * self._words + (other >> 6)
                        self._top = self._keep(self._top, word, ~bit(other & 63))

    def _narrow_by_arcs(self, cell: int, value: int, words: int) -> None:
        network, top = self._network, self._top
        peers, tables, supports = network.arcs.items, network.tables, network.supports
        for word in range(words):
            top = self._keep(top, cell * words + word, 0)
        for arc in network.arcs.places(cell):
            start, row = peers[arc] * words, tables[arc] + value * words
            for word in range(words):
                top = self._keep(top, start + word, supports[row + word])
        self._top = top

    def _keep(self, top: int, place: int, mask: int) -> int:
        """Gives the stack's new height. It has no branch, since none could be predicted."""
        old = self._domains[place]
        self._old_words[top], self._old_places[top], self._domains[place] = old, place, old & mask
        return top + (old & mask != old)

    def _widen(self, cell: int, value: int) -> None:
        domains, words, places, top = self._domains, self._old_words, self._old_places, self._top
        self._top = bottom = self._tops[cell]
        while top > bottom:
            top -= 1
            domains[places[top]] = words[top]
        self._values[cell] = 0

    def _starves(self, cell: int, value: int) -> bool:
        self._count_losses(cell, value)
        for peer in self.peers(cell):
            if 0 < self._lost[peer] == self.candidate_count(peer):
                return True
        return False

    def _count_losses(self, cell: int, value: int) -> None:
        """By trying it."""
        if not self.is_candidate(cell, value):
            fail("%d is not a candidate of cell %d", value, cell)
        for peer in self.peers(cell):
            self._lost[peer] = self.candidate_count(peer)
        self._narrow(cell, value)
        for peer in self.peers(cell):
            self._lost[peer] -= self.candidate_count(peer)
        self._widen(cell, value)

    def _is_narrow(self, cell: int) -> bool:
        return self.candidate_count(cell) <= self._network.reaches[cell]

    def _revise(self, cell: int) -> Iterator[int]:
        network = self._network
        for arc in network.arcs.places(cell):
            if self._revise_arc(cell, arc):
                yield network.arcs.items[arc]
        for own in network.long_units_of.places(cell):
            unit = network.long_units_of.items[own]
            if network.tests[unit] < UNEQUAL:
                low, high = self._bounds(unit)
                for place in network.units.places(unit):
                    if low <= high and self._revise_term(unit, place, low, high):
                        yield network.units.items[place]

    def _revise_arc(self, cell: int, arc: int) -> bool:
        network, has_changed = self._network, False
        peer = network.arcs.items[arc]
        for word in range(self._words):
            unsupported = self._domains[peer * self._words + word]
            for value in self._each_candidate(cell):
                if unsupported == 0:
                    break
                unsupported &= ~network.supports[network.tables[arc] + value * self._words + word]
            for place in members(unsupported):
                has_changed |= self.eliminate(peer, 64 * word + place)
        return has_changed

    def _bounds(self, unit: int) -> tuple[int, int]:
        """Of a linear constraint's sum. With a cell that has no value left, they are crossed."""
        low = high = 0
        for place in self._network.units.places(unit):
            least, most = self._term_bounds(place)
            if least > most:
                return least, most
            low, high = low + least, high + most
        return low, high

    def _term_bounds(self, place: int) -> tuple[int, int]:
        network, least, most = self._network, NEVER, -NEVER
        cell = network.units.items[place]
        if self._values[cell]:
            least = most = network.term(place, self._values[cell])
        for value in self._each_candidate(cell):
            least, most = (
                min(least, network.term(place, value)),
                max(most, network.term(place, value)),
            )
        return least, most

    def _revise_term(self, unit: int, place: int, low: int, high: int) -> bool:
        network, has_changed = self._network, False
        cell, test, target = network.units.items[place], network.tests[unit], network.targets[unit]
        least, most = self._term_bounds(place)
        for value in self._each_candidate(cell):
            term = network.term(place, value)
            is_over = test != AT_LEAST and low - least + term > target
            if is_over or (test != AT_MOST and high - most + term < target):
                has_changed |= self.eliminate(cell, value)
        return has_changed

    def _culprits(self, cell: int, value: int, depths: IntBuffer) -> Sequence[int]:
        network, values, earliest = self._network, self._values, NEVER
        culprits = part_of(values, 0, 0)
        if value > network.sizes[cell]:
            return culprits
        for arc in network.arcs.places(cell):
            peer = network.arcs.items[arc]
            is_earlier = values[peer] != 0 and depths[peer] < earliest
            if is_earlier and not network.supports_pair(arc, value, values[peer]):
                culprits, earliest = part_of(network.arcs.items, arc, arc + 1), depths[peer]
        for unit in network.long_units_of.of(cell):
            if network.last_blank(unit, values, cell) == -1:
                depth = 0
                for other in network.units.of(unit):
                    depth = max(depth, depths[other] if other != cell else 0)
                if depth < earliest and not network.allows(unit, values, cell, value):
                    culprits, earliest = network.units.of(unit), depth
        return culprits
