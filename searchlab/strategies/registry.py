"""Turns what a user typed, such as `bfs+mrv`, into a strategy."""

from collections.abc import Iterator
from typing import NamedTuple

from searchlab.core.errors import UsageError
from searchlab.engine.sources import is_built_in
from searchlab.heuristics.part import PARTS, RESERVED_NAMES, Kind
from searchlab.strategies import best_first, bfs, dfs, dlx
from searchlab.strategies.fast.strategy import Fast
from searchlab.strategies.names import find_name
from searchlab.strategies.order import Order
from searchlab.strategies.plugins import describe, load_installed_plugins
from searchlab.strategies.strategy import STRATEGIES, Strategy

StrategyLike = str | Strategy | type[Strategy]

_BUILT_IN: tuple[type[Strategy], ...] = (
    dfs.DFS,
    bfs.BFS,
    best_first.AStar,
    best_first.Greedy,
    dlx.DLX,
    Fast,
)


class Recipe(NamedTuple):
    spelling: str
    description: str


NAMED = {
    "singles-first": Recipe("dfs+presolve", "Fill the naked singles, then backtrack"),
    "prune-fill": Recipe("greedy+mrv+naked+hidden", "Taro Kuriyama's method, after Richard Bird"),
    "propagate": Recipe("mrv+naked+hidden", "Peter Norvig's method"),
    "logic": Recipe("mrv+naked+hidden+locked+subsets+fish", "Guess only when all techniques stall"),
}
RESERVED_NAMES.update(NAMED)


def resolve(wanted: StrategyLike) -> Strategy:
    """A strategy from its spelling, its class or itself. A spelling becomes its name."""
    if isinstance(wanted, Strategy):
        return wanted
    if isinstance(wanted, type) and issubclass(wanted, Strategy):
        return _instantiate(wanted, [])
    if not isinstance(wanted, str):
        raise UsageError(f"{wanted!r} is not a strategy: give a name such as 'mrv', or a Strategy")
    order, parts = _parse(wanted)
    strategy = _instantiate(STRATEGIES[order], parts)
    strategy.name = wanted
    return strategy


def ablations(spelling: str) -> list[str]:
    """A strategy less each of its parts in turn."""
    order, parts = _parse(spelling)
    if not parts:
        raise UsageError(f"{spelling} has no parts to leave out: try mrv+lcv+lookahead")
    defaults = getattr(STRATEGIES[order], "defaults", ())
    spellings = []
    for part in parts:
        rest = [other for other in parts if other != part]
        if part == "mrv" and part in defaults:
            rest.insert(0, "first")  # Left unsaid, it would come back as the default.
        spellings.append("+".join(rest if order == "dfs" and rest else [order, *rest]))
    return spellings


def catalogue() -> Iterator[tuple[str, str, str]]:
    """The kind, name and description of every strategy and part."""
    load_installed_plugins()
    users = [kind for kind in STRATEGIES.values() if not is_built_in(kind)]
    for kind in (*_BUILT_IN, *(kind for kind in users if not kind.__abstractmethods__)):
        is_order = issubclass(kind, Order) and is_built_in(kind)
        yield "order" if is_order else "strategy", kind.name, _summary(kind)
    for name, recipe in NAMED.items():
        yield "strategy", name, f"{recipe.description}: {recipe.spelling}."
    for part in sorted(PARTS.values(), key=lambda part: list(Kind).index(part.kind)):
        yield part.kind, part.name, _summary(part.function)


def _summary(thing: object) -> str:
    return (thing.__doc__ or "A plug-in.").strip().partition("\n")[0]


def _parse(spelling: str) -> tuple[str, list[str]]:
    def known() -> list[str]:
        return [*STRATEGIES, *NAMED, *PARTS]

    if not all(map(str.strip, spelling.split("+"))):
        raise UsageError(f"a name is missing in the strategy {spelling!r}: write it as mrv+lcv")
    typed = [find_name(name, known, "strategy or part") for name in spelling.split("+")]
    overridden = {PARTS[name].kind for name in typed if name in PARTS} - {Kind.INFERENCE}
    names = []
    for name in typed:
        recipe = NAMED[name].spelling.split("+") if name in NAMED else []
        kept = [item for item in recipe if item not in PARTS or PARTS[item].kind not in overridden]
        names += kept if recipe else [name]
    names = list(dict.fromkeys(names))
    orders = [name for name in names if name in STRATEGIES] or ["dfs"]
    if len(orders) > 1:
        raise UsageError(f"{' and '.join(orders)} are both search orders: choose one")
    return orders[0], [name for name in names if name not in STRATEGIES]


def _instantiate(kind: type[Strategy], parts: list[str]) -> Strategy:
    if parts and not issubclass(kind, Order):
        raise UsageError(f"{kind.name} takes no parts, so it cannot take {parts[0]}")
    try:
        strategy = kind(*parts)
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(f"cannot create the strategy {kind.name}: {describe(error)}") from error
    strategy._is_remakable = not parts
    return strategy
