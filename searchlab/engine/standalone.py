"""Loads cached machine code without importing Numba, which would take longer than a bulk solve.

Only for functions of a struct and two integers that return an integer, never raise, and call
nothing in Python or in Numba's runtime.
"""

import ctypes
import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import llvmlite
from llvmlite import binding

from searchlab.engine.sources import cache_folder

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
    target = binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()
    settings = [os.environ.get(name) for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")]
    key = _digest(f"{module} {llvmlite.__version__} {target} {settings}".encode()).hex()[:16]
    with suppress(OSError):
        stored = (cache_folder() / f"{name}-{key}.o").read_bytes()
        if stored[:32] == _digest(stored[32:]):  # Damaged machine code would crash the process.
            return stored[32:]
    from searchlab.engine.compiler import object_code

    symbol, code = object_code(getattr(import_module(module), name))
    content = symbol.encode() + b"\n" + code
    with suppress(OSError):
        (cache_folder() / f"{name}-{key}.o").write_bytes(_digest(content) + content)
    return content


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
