"""The two engines behind one interface. Numba is imported only when it is asked for."""

import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal, get_args

from searchlab.core.authors import is_built_in
from searchlab.core.deferred import imported
from searchlab.core.errors import CannotCompileError, UsageError
from searchlab.core.layout import AnyFunction, AnyStruct
from searchlab.engine.interrupts import keeping_interrupts

EngineName = Literal["auto", "compiled", "python"]
ENGINE_NAMES = get_args(EngineName)


class Engine:
    """The interpreter, which takes functions and structs as they are."""

    name = "python"

    def function(self, function: AnyFunction, /, **parameter_types: type) -> AnyFunction:
        return function

    def search(self, function: Callable[..., int], /, *types: type) -> Callable[..., int]:
        """As `function`, for arguments of these types, whatever its annotations say."""
        return function

    def struct(self, plain: AnyStruct) -> AnyStruct:
        return plain

    def refill(self, struct: AnyStruct, plain: AnyStruct) -> None:
        """Give a struct that this engine made the fields of another."""
        vars(struct).update(vars(plain))


class CompiledEngine(Engine):
    name = "compiled"

    def function(self, function: AnyFunction, /, **parameter_types: type) -> AnyFunction:
        from searchlab.engine.compiler import native_function

        with keeping_interrupts():
            return native_function(function, parameter_types)

    def search(self, function: Callable[..., int], /, *types: type) -> Callable[..., int]:
        from searchlab.engine.compiler import native_search

        with keeping_interrupts():
            return native_search(function, types)

    def struct(self, plain: AnyStruct) -> AnyStruct:
        from searchlab.engine.native import native_struct

        try:
            return native_struct(plain, _function_address)
        except (AttributeError, NameError, TypeError) as error:
            if is_built_in(plain):
                raise
            cause = "a field does not hold the int, float or bool of its annotation"
            raise CannotCompileError(
                f"{type(plain).__name__} cannot be compiled ({cause})"
            ) from error

    def refill(self, struct: AnyStruct, plain: AnyStruct) -> None:
        imported("searchlab.engine.native:refill")(struct, plain, _function_address)


def _function_address(function: Callable[..., Any], hint: Any) -> int:
    from searchlab.engine.compiler import function_address, known_addresses

    if is_built_in(function) and (known := known_addresses.get((function, hint))):
        return known
    with keeping_interrupts():
        return function_address(function, hint)


INTERPRETED = Engine()
COMPILED = CompiledEngine()


def check_engine(name: str) -> None:
    if not isinstance(name, str) or name not in ENGINE_NAMES:
        raise UsageError(f"unknown engine {name!r}: choose from {', '.join(ENGINE_NAMES)}")


def lack_of_numba() -> str:
    """Why nothing can be compiled, as far as can be told without the wait for Numba's import."""
    if os.environ.get("NUMBA_DISABLE_JIT", "").strip() not in ("", "0"):
        return "NUMBA_DISABLE_JIT is set"
    with suppress(ImportError, ValueError):
        if sys.modules.get("numba") or find_spec("numba"):
            return ""
    return "Numba is not installed"


def may_compile() -> bool:
    if lack := lack_of_numba():
        _give_notice(lack)
    return not lack


def usable(engine: Engine) -> Engine:
    """That engine or, with one notice, the interpreter."""
    if engine is INTERPRETED or not may_compile():
        return INTERPRETED
    try:
        with keeping_interrupts():
            import_module("numba")
    except (ImportError, OSError) as error:
        _give_notice(f"Numba cannot be loaded ({error})")
        return INTERPRETED
    return engine


@cache
def _give_notice(lack: str) -> None:
    message = "%s, so searches run interpreted: the counts are the same, but it is far slower"
    logging.getLogger("searchlab").warning(message, lack)
