"""The two engines behind one interface. Numba is imported only when it is asked for."""

from collections.abc import Callable
from typing import Any, Literal

from searchlab.core.errors import UsageError
from searchlab.core.layout import AnyFunction, AnyStruct

EngineName = Literal["auto", "compiled", "python"]
ENGINE_NAMES = ("auto", "compiled", "python")


class Engine:
    """The interpreter, which takes functions and structs as they are."""

    name = "python"

    def function(self, function: AnyFunction, /, **parameter_types: type) -> AnyFunction:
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

        return native_function(function, parameter_types)

    def struct(self, plain: AnyStruct) -> AnyStruct:
        from searchlab.engine.native import native_struct

        return native_struct(plain, _function_address)

    def refill(self, struct: AnyStruct, plain: AnyStruct) -> None:
        from searchlab.engine.native import refill

        refill(struct, plain, _function_address)


def _function_address(function: Callable[..., Any], hint: Any) -> int:
    from searchlab.engine.compiler import function_address

    return function_address(function, hint)


INTERPRETED = Engine()
COMPILED = CompiledEngine()


def check_engine(name: str) -> None:
    if name not in ENGINE_NAMES:
        raise UsageError(f"unknown engine {name!r}: choose from {', '.join(ENGINE_NAMES)}")
