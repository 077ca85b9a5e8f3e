"""Tells whose code a function is, and whether it has changed. Does not import Numba."""

import hashlib
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

_COMPILED_PACKAGES = ("core", "engine", "heuristics", "strategies")
_LIBRARIES = {"numpy", "numba", "scipy", "pandas", *sys.stdlib_module_names} - {"__main__"}


def is_built_in(thing: object) -> bool:
    return _package_of(thing) == "searchlab"


def is_library(thing: object) -> bool:
    return _package_of(thing) in _LIBRARIES


def _package_of(thing: object) -> str:
    module = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(module).partition(".")[0]


def names_used(code: CodeType) -> set[str]:
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*map(names_used, nested))


def cache_folder() -> Path:
    """Named for all the compiled sources, since Numba watches only a function's own file."""
    from platformdirs import user_cache_path

    folder = user_cache_path("searchlab") / _package_fingerprint()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _package_fingerprint() -> str:
    root = Path(__file__).parent.parent
    files = sorted(file for name in _COMPILED_PACKAGES for file in (root / name).rglob("*.py"))
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:16]


def fingerprint(thing: object) -> str:
    """Covers a user's function or class, and the functions and data that it reaches."""
    description = "\0".join(_describe(thing, {}))
    return hashlib.sha256(description.encode(errors="replace")).hexdigest()[:16]


def _describe(thing: Any, seen: dict[int, object]) -> Iterator[str]:
    if isinstance(thing, str | bytes | int | float | complex | range | None):
        yield repr(thing)
    elif hasattr(thing, "tobytes") and not isinstance(thing, type | ModuleType):
        yield f"{getattr(thing, 'shape', '')}{hashlib.sha256(thing.tobytes()).hexdigest()}"
    elif isinstance(thing, set | frozenset):
        yield from sorted(map(fingerprint, thing))
    elif id(thing) not in seen:
        seen[id(thing)] = thing  # Held, so that its id is not reused.
        yield getattr(thing, "__qualname__", type(thing).__qualname__)
        for piece in _pieces(thing):
            yield from _describe(piece, seen)


def _pieces(thing: Any) -> list[object]:
    if isinstance(thing, tuple | list):
        return list(thing)
    if isinstance(thing, dict):
        return list(thing.items())
    if isinstance(thing, CodeType):
        return [thing.co_code, thing.co_consts, thing.co_names]
    for wrapped in ("py_func", "__wrapped__", "__func__", "fget"):
        if hasattr(type(thing), wrapped) or wrapped in getattr(thing, "__dict__", ()):
            return [getattr(thing, wrapped)]
    if isinstance(thing, ModuleType) or is_library(thing):
        return []
    if isinstance(thing, FunctionType):
        return [] if is_built_in(thing) else _function_pieces(thing)
    if isinstance(thing, type):
        own = [item for item in vars(thing).items() if not item[0].startswith(("__", "_abc"))]
        return [] if is_built_in(thing) else [*thing.__bases__, vars(thing).get("__init__"), *own]
    return [type(thing), getattr(thing, "__dict__", None)]


def _function_pieces(function: FunctionType) -> list[object]:
    names = sorted(names_used(function.__code__))
    reached = [function.__globals__[name] for name in names if name in function.__globals__]
    modules = [item for item in reached if isinstance(item, ModuleType) and not is_library(item)]
    reached += [vars(module)[name] for module in modules for name in names if name in vars(module)]
    reached += [cell.cell_contents for cell in function.__closure__ or ()]
    return [function.__code__, function.__defaults__, function.__kwdefaults__, *reached]
