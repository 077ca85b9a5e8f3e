"""Tells whether code has changed. Does not import Numba."""

import hashlib
import re
from collections.abc import Iterator
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from searchlab.core.authors import is_built_in, is_library


def names_used(code: CodeType) -> set[str]:
    nested = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*map(names_used, nested))


def fingerprint(thing: object) -> str:
    """Covers a user's function or class, and the functions and data that it reaches."""
    digest, waiting = hashlib.sha256(), [thing]
    seen: dict[int, tuple[int, object]] = {}
    while waiting:
        item: Any = waiting.pop()
        description: object = item
        if isinstance(item, set | frozenset):
            description = sorted(map(fingerprint, item))
        elif id(item) in seen:
            description = ("as before", seen[id(item)][0])
        elif not isinstance(item, str | bytes | int | float | complex | range | None):
            seen[id(item)] = len(seen), item  # Held, so that its id is not reused.
            pieces = _pieces(item)
            description = getattr(item, "__qualname__", type(item).__qualname__), len(pieces)
            waiting += pieces
        digest.update(f"{description!a}\0".encode())
    return digest.hexdigest()[:16]


def draws_on_chance(thing: object) -> bool:
    """Whether a user's code reaches anything named for it, such as `board.random` or an `rng`."""
    waiting, seen = [thing], dict[int, object]()
    while waiting:
        if id(item := waiting.pop()) in seen:
            continue
        seen[id(item)] = item  # Held, so that its id is not reused.
        owner = type(getattr(item, "__self__", item)).__module__
        text = (
            item
            if isinstance(item, str) and " " not in item
            else getattr(item, "__module__", None) or owner
        )
        if re.search(r"random|(?<![a-z])rng(?![a-z])", f"{text} {owner}", re.IGNORECASE):
            return True
        if not isinstance(
            item, str | bytes | int | float | complex | range | set | frozenset | None
        ):
            waiting += _pieces(item)
    return False


def _pieces(thing: Any) -> list[object]:
    if isinstance(thing, tuple | list):
        return list(thing)
    if isinstance(thing, dict):
        return list(thing.items())
    if type(thing).__module__ == "numpy" and hasattr(thing, "tobytes"):
        return [thing.shape, thing.tolist() if thing.dtype.hasobject else thing.tobytes()]
    if isinstance(thing, CodeType):
        return [thing.co_code, thing.co_consts, thing.co_names]
    for wrapped in ("py_func", "__wrapped__", "__func__", "fget"):
        if hasattr(type(thing), wrapped) or wrapped in getattr(thing, "__dict__", ()):
            return [getattr(thing, wrapped)]
    if isinstance(thing, ModuleType | BuiltinFunctionType):
        return []  # What a function takes from a module is listed with the function.
    if isinstance(thing, FunctionType | type) and is_library(thing):
        return []
    if is_library(type(thing)) and not isinstance(thing, FunctionType | type):
        return _contents(thing)
    if isinstance(thing, FunctionType):
        return [] if is_built_in(thing) else _function_pieces(thing)
    if isinstance(thing, type):
        own = [item for item in vars(thing).items() if not item[0].startswith(("__", "_abc"))]
        return [] if is_built_in(thing) else [*thing.__bases__, vars(thing).get("__init__"), *own]
    return [type(thing), getattr(thing, "__dict__", None)]


def _contents(thing: Any) -> list[object]:
    """What pickling would keep of a library's object, such as a partial or a DataFrame."""
    if "random" in type(thing).__module__.split("."):
        return []  # An unseeded generator differs in every process.
    try:
        recipe = thing.__reduce_ex__(2)
    except Exception:
        return []
    return [list(piece) if isinstance(piece, Iterator) else piece for piece in recipe]


def _function_pieces(function: FunctionType) -> list[object]:
    names = sorted(names_used(function.__code__))
    reached = [function.__globals__[name] for name in names if name in function.__globals__]
    modules = [item for item in reached if isinstance(item, ModuleType) and not is_library(item)]
    reached += [vars(module)[name] for module in modules for name in names if name in vars(module)]
    reached += [cell.cell_contents for cell in function.__closure__ or ()]
    return [function.__code__, function.__defaults__, function.__kwdefaults__, *reached]
