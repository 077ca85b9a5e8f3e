"""Why candidates were removed, or a node is dead, in a player's words.

A cause is found again from the board and the removals, so the techniques need no code for it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

from searchlab.core.bits import members
from searchlab.csp.view.causes import Cause, Explainer, Names, Removal
from searchlab.report.numbers import listed
from searchlab.sudoku.board import Board
from searchlab.sudoku.puzzle import Puzzle


def names_of(puzzle: Puzzle) -> Names:
    cells = [puzzle.geometry.cell_name(cell) for cell in range(puzzle.geometry.cell_count)]
    return Names(cells, [puzzle.symbols] * len(cells))


class GridExplainer(Explainer):
    board: Board

    def cause(self, technique: str, removals: Sequence[Removal]) -> Cause | None:
        finders: dict[str, Callable[[set[int], set[int]], Iterator[Cause]]] = {
            "locked": self._locked,
            "subsets": self._subsets,
            "fish": self._fish,
            "mac": self._arcs,
            "ac3": self._arcs,
        }
        cells, values = map(set, zip(*removals, strict=True))
        return next(finders[technique](cells, values), None) if technique in finders else None

    def only_place(self, cell: int, value: int) -> Cause | None:
        for unit in self.board.units_of(cell):
            if len(self._places([unit], [value])) == 1:
                return Cause(f"hidden single in {self._where([unit])}", (unit,))
        return None

    def _unit_at_fault(self, unit: int) -> Cause | None:
        board = self.board
        for own in [unit] if unit >= 0 else range(board.unit_count):
            for value in members(board.missing_mask(own)):
                if not self._places([own], [value]):
                    return Cause(
                        f"{self._said([value])} has no place in {self._where([own])}", (own,)
                    )
        return None

    def _locked(self, losers: set[int], lost: set[int]) -> Iterator[Cause]:
        for crossing in self._units_with(losers):
            inside = set(self.board.unit(crossing))
            for unit in range(self.board.unit_count):
                places = self._places([unit], lost)
                if len(places) > 1 and places <= inside and places.isdisjoint(losers):
                    text = f"{self._said(lost)} fits only in {self._where([crossing])}"
                    yield self._pattern("Locked candidates", [unit], text, places, lost)

    def _subsets(self, losers: set[int], lost: set[int]) -> Iterator[Cause]:
        board = self.board
        for size, name in ((2, "pair"), (3, "triple")):
            for unit in self._units_with(losers):
                others = [c for c in board.unit(unit) if c not in losers and board.candidates(c)]
                for cells in combinations(others, size):
                    held = {value for cell in cells for value in board.candidates(cell)}
                    if len(held) == size and lost <= held:
                        text = f"{self._named(cells)} hold only {self._said(held)}"
                        yield self._pattern(f"Naked {name}", [unit], text, cells, held)
                kept = [value for value in members(board.missing_mask(unit)) if value not in lost]
                for values in combinations([v for v in kept if self._places([unit], [v])], size):
                    places = self._places([unit], values)
                    if len(places) == size and losers <= places:
                        text = f"the values {self._said(values)} fit only in {self._named(places)}"
                        yield self._pattern(f"Hidden {name}", [unit], text, places, values)

    def _fish(self, losers: set[int], lost: set[int]) -> Iterator[Cause]:
        board = self.board
        for size, name in ((2, "X-Wing"), (3, "Swordfish")):
            for along, across in ((0, 1), (1, 0)):  # Rows, then the same with columns.
                lines = range(along * board.size, (along + 1) * board.size)
                for base in combinations([u for u in lines if self._places([u], lost)], size):
                    places = self._places(base, lost)
                    cover = {board.units_of(cell)[across] for cell in places}
                    is_covered = all(board.units_of(cell)[across] in cover for cell in losers)
                    if len(cover) == size and is_covered and places.isdisjoint(losers):
                        text = f"{self._said(lost)} fits only in {self._where(cover)}"
                        yield self._pattern(name, base, text, places, lost)

    def _arcs(self, losers: set[int], lost: set[int]) -> Iterator[Cause]:
        board = self.board
        for cell in board.peers(min(losers)):
            is_last = board.candidate_count(cell) == 1 and set(board.candidates(cell)) == lost
            if is_last and losers <= set(board.peers(cell)):
                text = f"Arc consistency: {self._named([cell])} can only be {self._said(lost)}"
                yield Cause(text, (), (cell,), tuple(lost))

    def _pattern(
        self,
        name: str,
        units: Sequence[int],
        text: str,
        cells: Iterable[int],
        values: Iterable[int],
    ) -> Cause:
        words = f"{name}: in {self._where(units)}, {text}"
        return Cause(words, tuple(units), tuple(sorted(cells)), tuple(sorted(values)))

    def _places(self, units: Iterable[int], values: Iterable[int]) -> set[int]:
        board, mask = self.board, sum(1 << value for value in values)
        return {c for unit in units for c in board.unit(unit) if board.candidate_mask(c) & mask}

    def _units_with(self, cells: set[int]) -> list[int]:
        return sorted(set.intersection(*(set(self.board.units_of(cell)) for cell in cells)))

    def _said(self, values: Iterable[int]) -> str:
        return listed([self.names.values[0][value - 1] for value in sorted(values)])

    def _named(self, cells: Iterable[int]) -> str:
        return listed([self.names.cells[cell] for cell in sorted(cells)])

    def _where(self, units: Iterable[int]) -> str:
        kinds, numbers = zip(
            *(self.board.geometry.unit_name(u).split() for u in sorted(units)), strict=True
        )
        return f"{kinds[0]}{'s' * (len(kinds) > 1)} {listed(list(numbers))}"
