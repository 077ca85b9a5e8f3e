"""A family's names, and how a spelling such as `bfs+mrv` becomes a strategy."""

import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, cast

from searchlab.core.authors import is_built_in
from searchlab.core.errors import UsageError
from searchlab.core.spelling import suggestion
from searchlab.running.plugins import describe, load_installed_plugins

NAME = re.compile(r"\w[\w.-]*")
_RELEASED_COMMANDS = ("compare", "count", "generate", "list", "replay", "report")
_OTHER_SPELLINGS = {
    "a*": "astar",
    "a-star": "astar",
    "look-ahead": "lookahead",
    "forward-checking": "fc",
    "ac-3": "ac3",
    "simulated-annealing": "anneal",
    "annealing": "anneal",
    "sa": "anneal",
    "arc-consistency": "ac3",
    "minconflicts": "min-conflicts",
    "dom/wdeg": "wdeg",
}


class BaseStrategy:
    name: str = ""
    _takes_parts = False
    _is_remakable = False  # Whether it is just its class, called with no arguments.


@dataclass(frozen=True)
class BasePart:
    name: str
    kind: str
    function: Any

    @property
    def summary(self) -> str:
        return _summary(self.function)


class Recipe(NamedTuple):
    name: str
    spelling: str
    description: str


StrategyLike = str | BaseStrategy | type[BaseStrategy]
Named = type[BaseStrategy] | BasePart | Recipe


class Catalogue(ABC):
    """Only the names of release 1.0.0 are reserved: users may have taken any that came later."""

    base: ClassVar[type[BaseStrategy]]
    reserved: ClassVar[Collection[str]]
    default_order: ClassVar[str]
    example: ClassVar[str]
    hint: ClassVar[str]
    """Where to find the names."""
    kinds_that_add_up: ClassVar[Collection[str]] = ()
    refinements: ClassVar[Mapping[str, str]] = {}
    """The parts that include another, which therefore cannot be left out alone."""

    def __init__(self, *built_in: Named) -> None:
        self.built_in = {thing.name: thing for thing in built_in}
        self.plugins: dict[str, Named] = {}

    @property
    def names(self) -> dict[str, Any]:
        return {**self.built_in, **self.plugins}

    def add(self, thing: Named) -> None:
        """Take a name from any earlier plug-in. Refuse one that cannot be typed, or is reserved."""
        if not NAME.fullmatch(name := thing.name):
            raise UsageError(f"{name!r} cannot be a name: use letters, digits, '_', '-' and '.'")
        if name in self.reserved or name in _RELEASED_COMMANDS:
            raise UsageError(f"the name {name!r} is built in: choose another")
        if self.plugins.pop(name, None) is None and name in self.built_in:
            logging.getLogger("searchlab").warning("your %s is used, not the built-in one", name)
        self.plugins[name] = thing

    def find(self, typed: str, what: str, among: type = object) -> str:
        name = typed.strip()
        if name not in self.reserved and name not in self.plugins:
            load_installed_plugins()
        names, usual = self.names, name.lower().replace("_", "-").replace(" ", "-")
        for spelling in (name, name.lower(), usual, _OTHER_SPELLINGS.get(usual, name)):
            if spelling in names and isinstance(names[spelling], among):
                return spelling
        known = [key for key in (*self.reserved, *names) if isinstance(names[key], among)]
        known += [other for other, usual in _OTHER_SPELLINGS.items() if usual in known]
        raise UsageError(f"unknown {what} {name!r}{suggestion(name, known)} ({self.hint})")

    def part(self, name: str) -> Any:
        return self.names[name]

    def parts(self, wanted: Iterable[object], decorator: str) -> Iterator[Any]:
        """From spellings and decorated functions."""
        parts = [part for part in self.names.values() if isinstance(part, BasePart)]
        for item in wanted:
            function = getattr(item, "py_func", item)  # From under a numba.njit.
            if isinstance(item, str):
                yield from (self.part(self.find(n, "part", BasePart)) for n in item.split("+"))
            elif found := [p for p in parts if p.function and p.function is function]:
                yield found[0]
            else:
                name = getattr(item, "__name__", item)
                raise UsageError(f"{name} is not a part: decorate it, as with @{decorator}")

    def resolve(self, wanted: object) -> Any:
        """A strategy from its spelling, its class or itself. A spelling becomes its name."""
        if isinstance(wanted, self.base):
            return wanted
        if isinstance(wanted, type) and issubclass(wanted, self.base):
            return _instantiate(wanted, [])
        if isinstance(wanted, BaseStrategy) or BaseStrategy in getattr(wanted, "__mro__", ()):
            name = cast(BaseStrategy, wanted).name
            raise UsageError(f"this {name} is for another kind of problem: give its name instead")
        if not isinstance(wanted, str):
            cure = f"give a name such as {self.example.partition('+')[0]!r}, or a Strategy"
            raise UsageError(f"{wanted!r} is not a strategy: {cure}")
        order, parts = self._parse(wanted)
        strategy = _instantiate(self.names[order], parts)
        strategy.name = wanted
        return strategy

    def ablations(self, spelling: str) -> list[str]:
        """A strategy less each of its parts in turn."""
        order, parts = self._parse(spelling)
        if not parts:
            raise UsageError(f"{spelling} has no parts to leave out: try {self.example}")
        rests = (
            [
                *self.instead_of(p, order),
                *(o for o in parts if p not in (o, self.refinements.get(o))),
            ]
            for p in parts
        )
        return [
            "+".join(dict.fromkeys(r if order == self.default_order and r else [order, *r]))
            for r in rests
        ]

    @abstractmethod
    def instead_of(self, part: str, order: str) -> list[str]:
        """What must be named in a part's place, lest it come back as a default."""

    def listing(self) -> Iterator[tuple[str, str, str]]:
        """The kind, name and description of every strategy and part."""
        load_installed_plugins()
        things = self.names.items()
        for name, kind in things:
            if isinstance(kind, type) and not getattr(kind, "__abstractmethods__", None):
                is_order = is_built_in(kind) and cast(BaseStrategy, kind)._takes_parts
                yield "order" if is_order else "strategy", name, _summary(kind)
        for name, recipe in things:
            if isinstance(recipe, Recipe):
                yield "strategy", name, self.explain(name)
        parts = [part for _, part in things if isinstance(part, BasePart)]
        for kind in dict.fromkeys(part.kind for part in parts):
            yield from ((kind, p.name, p.summary) for p in parts if p.kind == kind)

    def explain(self, name: str) -> str:
        thing = self.built_in.get(name) or self.built_in.get(f"{name.partition('=')[0]}=W")
        if isinstance(thing, Recipe):
            return f"{thing.description}: {thing.spelling}."
        return thing.summary if isinstance(thing, BasePart) else _summary(thing) if thing else ""

    def _parse(self, spelling: str) -> tuple[str, list[str]]:
        if not all(map(str.strip, spelling.split("+"))):
            example = "+".join(self.example.split("+")[:2])
            raise UsageError(
                f"a name is missing in the strategy {spelling!r}: write it as {example}"
            )
        typed = [self.find(name, "strategy or part") for name in spelling.split("+")]
        things, names = self.names, []
        kinds = {name: thing.kind for name, thing in things.items() if isinstance(thing, BasePart)}
        overridden = {kinds[name] for name in typed if name in kinds} - {*self.kinds_that_add_up}
        for name in typed:
            if isinstance(recipe := things.get(name), Recipe):
                names += [n for n in recipe.spelling.split("+") if kinds.get(n) not in overridden]
            else:
                names.append(name)
        orders = [name for name in dict.fromkeys(names) if isinstance(things.get(name), type)]
        if len(orders) > 1:
            raise UsageError(f"{' and '.join(orders)} are both search orders: choose one")
        parts = [name for name in dict.fromkeys(names) if name not in orders]
        return (*orders, self.default_order)[0], parts


def plain_function(decorated: Any, name: str, parameters: Sequence[str]) -> tuple[str, Any]:
    """The name and function of a part that is being registered."""
    import inspect

    plain = getattr(decorated, "py_func", decorated)
    if not (name := name or getattr(plain, "__name__", "")):
        raise UsageError(f"{plain!r} has no name: give the decorator name=...")
    try:
        inspect.signature(plain).bind(*parameters)
    except TypeError:
        raise UsageError(f"{name} must take ({', '.join(parameters)})") from None
    return name, plain


def _summary(thing: object) -> str:
    return (thing.__doc__ or "A plug-in.").strip().partition("\n")[0]


def _instantiate(kind: type[BaseStrategy], parts: list[str]) -> BaseStrategy:
    if parts and not kind._takes_parts:
        raise UsageError(f"{kind.name} takes no parts, so it cannot take {parts[0]}")
    try:
        strategy = kind(*parts)
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(f"cannot create the strategy {kind.name}: {describe(error)}") from error
    strategy._is_remakable = not parts
    return strategy
