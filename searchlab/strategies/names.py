"""Looks up the name of a strategy or part, among installed plug-ins too."""

from collections.abc import Callable, Iterable

from searchlab.core.errors import UsageError
from searchlab.core.spelling import suggestion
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
