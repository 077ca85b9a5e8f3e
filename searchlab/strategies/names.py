"""Looks a name up, with the nearest valid one as the cure for a mistyped one."""

from collections.abc import Callable, Iterable

from searchlab.core.errors import UsageError
from searchlab.strategies.plugins import load_installed_plugins

_OTHER_SPELLINGS = {"a*": "astar", "a-star": "astar", "look-ahead": "lookahead"}


def find_name(typed: str, known: Callable[[], Iterable[str]], what: str) -> str:
    name = typed.strip()
    if name not in known():
        load_installed_plugins()
    for spelling in (name, name.lower(), _OTHER_SPELLINGS.get(name.lower(), name)):
        if spelling in known():
            return spelling
    raise UsageError(f"unknown {what} {name!r}{suggestion(name, known())} (see `searchlab list`)")


def suggestion(typed: str, known: Iterable[str], cutoff: float = 0.3) -> str:
    from difflib import SequenceMatcher

    def likeness(name: str) -> float:
        # Comparing the sorted letters too lets swapped ones count as near.
        pairs = ((typed.lower(), name.lower()), (sorted(typed.lower()), sorted(name.lower())))
        return sum(SequenceMatcher(None, *pair).ratio() for pair in pairs) / len(pairs)

    nearest = max(known, key=likeness, default="")
    return f": did you mean {nearest!r}?" if typed and likeness(nearest) >= cutoff else ""
