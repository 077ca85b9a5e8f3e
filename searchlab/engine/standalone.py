"""Loads cached machine code without importing Numba, which would take longer than a bulk solve.

Only for functions of a struct and two integers that return an integer, never raise, and call
nothing in Python or in Numba's runtime.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from llvmlite import binding

from searchlab.engine.cache import load, save

# Numba's calling convention: a place for the result, a place for an exception, the arguments.
_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 3, ctypes.c_int64, ctypes.c_int64)
_Result = ctypes.c_int64 * 1

_engines: list[Any] = []  # The code lives as long as they do.


@cache
def standalone_function(module: str, name: str) -> Callable[[Any, int, int], int]:
    """The module is imported only if the function has to be compiled."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    symbol, _, code = _cached(module, name).partition(b"\n")
    machine = binding.Target.from_default_triple().create_target_machine()
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    function = _FUNCTION(engine.get_function_address(symbol.decode()))

    def call(struct: Any, first: int, second: int) -> int:
        result = _Result()
        function(result, None, struct.address, first, second)
        return int(result[0])

    return call


def _cached(module: str, name: str) -> bytes:
    if stored := load(f"{module}.{name}", "standalone"):
        return stored
    from searchlab.engine.compiler import object_code

    symbol, code = object_code(getattr(import_module(module), name))
    save(f"{module}.{name}", "standalone", content := symbol.encode() + b"\n" + code)
    return content
