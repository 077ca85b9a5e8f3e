"""Pickles from release 1.0.0 name classes by the modules that held them then."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def moved(module: str, *names: str) -> Callable[[str], Any]:
    """Makes a module's `__getattr__`."""

    def find(name: str) -> Any:
        if name not in names:
            raise AttributeError(name)
        return getattr(import_module(module), name)

    return find
