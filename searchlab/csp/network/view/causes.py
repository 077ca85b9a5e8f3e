"""A constraint problem's names, and why arc consistency removes a value."""

from collections.abc import Sequence

from searchlab.csp.network.board import NetworkBoard
from searchlab.csp.network.model import Model
from searchlab.csp.view.causes import Cause, Explainer, Names, Removal
from searchlab.report.numbers import listed

_NOUNS = {"queens": ("row ", "column "), "graph": ("node ", "colour ")}


def label(thing: object) -> str:
    text = " ".join(str(thing).split()) or repr(thing)
    return text if len(text) <= 40 else f"{text[:39]}…"


def names_of(model: Model, nouns: bool = True) -> Names:
    """With `nouns`, a bare number says what it counts, where that is known."""
    of_cells, of_values = _NOUNS.get(model.picture * nouns, ("", ""))
    cells = [label(model.variables[variable]) for variable in model.order]
    distinct = {id(domain): domain for domain in model.network.domains}
    values = {key: [of_values + label(v) for v in domain] for key, domain in distinct.items()}
    return Names(
        [of_cells * name.isdecimal() + name for name in cells],
        [values[id(domain)] for domain in model.network.domains],
    )


class NetworkExplainer(Explainer):
    board: NetworkBoard

    def cause(self, technique: str, removals: Sequence[Removal]) -> Cause | None:
        if technique not in ("mac", "ac3"):
            return None
        refusers, names = [self._refusers(*removal) for removal in removals], self.names
        if common := set.intersection(*refusers):
            cell = min(common)
            left = [names.values[cell][value - 1] for value in self.board.candidates(cell)]
            has = f"only {listed(left)}" if len(left) < 5 else "no value to match"
            return Cause(f"Arc consistency: {names.cells[cell]} has {has}", cells=(cell,))
        if not any(refusers) and len(losers := {cell for cell, _ in removals}) == 1:
            return Cause("Bounds: a sum would be out of reach", cells=tuple(losers))
        return None

    def _refusers(self, cell: int, value: int) -> set[int]:
        """The blank peers that have no candidate to go with a value."""
        network, found = self.board._network, set()
        for arc in network.arcs.places(cell):
            others = self.board.candidates(peer := network.arcs.items[arc])
            if others and not any(network.supports_pair(arc, value, other) for other in others):
                found.add(peer)
        return found
