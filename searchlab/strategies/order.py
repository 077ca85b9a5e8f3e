"""A search order, and the rules by which parts combine with it."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from searchlab.core.errors import UsageError
from searchlab.engine.sources import is_built_in
from searchlab.heuristics.part import PARTS, Kind, Part
from searchlab.strategies.names import find_name
from searchlab.strategies.strategy import Algorithm

PartLike = str | Callable[..., Any]

_ADD_UP = (Kind.FILTER, Kind.INFERENCE)
_FOR_BEST_FIRST = (Kind.ESTIMATE, Kind.TIES)


class Order(Algorithm):
    """Takes parts as names or as decorated functions: `DFS("mrv", my_value_order)`."""

    defaults: ClassVar[tuple[str, ...]] = ("first", "ascending")

    def __init__(self, *parts: PartLike) -> None:
        given = list(dict.fromkeys(_find_parts(parts)))
        defaults = [PARTS[name] for name in self.defaults]
        for part in given:
            _check_fit(part, given, defaults)
        overridden = {part.kind for part in given if part.kind not in _ADD_UP}
        kept = [part for part in defaults if part.kind not in overridden and part not in given]
        self.parts = (*kept, *given)
        _check_rescan(self.parts)
        if is_built_in(type(self)):
            self.name = "+".join([self.name, *(part.name for part in given)])


def _find_parts(wanted: Iterable[PartLike]) -> Iterable[Part]:
    for item in wanted:
        if isinstance(item, str):
            yield from (PARTS[find_name(name, PARTS.keys, "part")] for name in item.split("+"))
        elif found := [
            part for part in PARTS.values() if part.function is getattr(item, "py_func", item)
        ]:
            yield found[0]
        else:
            name = getattr(item, "__name__", item)
            raise UsageError(f"{name} is not a part: decorate it, as with @searchlab.cell_order")


def _check_fit(part: Part, given: list[Part], defaults: list[Part]) -> None:
    rivals = [other.name for other in given if other.kind is part.kind]
    if len(rivals) > 1 and part.kind not in _ADD_UP:
        raise UsageError(f"{' and '.join(rivals)} are parts of one kind ({part.kind}): choose one")
    if part.kind in _FOR_BEST_FIRST and all(other.kind is not part.kind for other in defaults):
        raise UsageError(f"{part.name} is for best-first orders: try astar+{part.name}")


def _check_rescan(parts: tuple[Part, ...]) -> None:
    eliminating = [part.name for part in parts if part.eliminates]
    if eliminating and PARTS["rescan"] in parts:
        raise UsageError(
            f"rescan reads only the grid, so it misses what {eliminating[0]} eliminates: use mrv"
        )
