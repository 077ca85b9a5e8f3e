"""Tells whose code a function is: ours, a library's, or a user's."""

import sys
from types import ModuleType

_LIBRARIES = {"numpy", "numba", "scipy", "pandas", *sys.stdlib_module_names} - {"__main__"}


def is_built_in(thing: object) -> bool:
    return _package_of(thing) == "searchlab"


def is_library(thing: object) -> bool:
    return _package_of(thing) in _LIBRARIES


def is_networkx(thing: object) -> bool:
    return _package_of(thing) == "networkx"


def is_users_module(name: str) -> bool:
    return name.partition(".")[0] not in {"searchlab", "cloudpickle", *_LIBRARIES}


def _package_of(thing: object) -> str:
    module = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(module).partition(".")[0]
