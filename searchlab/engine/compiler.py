"""Compiles functions, keeping the built-in ones in a cache on disk."""

import inspect
import logging
import pickle
import re
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast, get_type_hints

import numba
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from searchlab.core.authors import is_built_in
from searchlab.core.errors import CannotCompileError
from searchlab.core.layout import AnyFunction, Struct
from searchlab.engine.cache import load, save
from searchlab.engine.functions import Function, entry
from searchlab.engine.sources import fingerprint
from searchlab.engine.structs import StructType, numba_type

_PLAIN_CAUSES = {
    "yield in a closure": "a generator expression: put [ ] around it",
    "No conversion from Optional": "it must return a value on every path",
    "to float64": "it must return one number",
    "function or_": "`|` and a cell order's result need whole numbers",
    "Cannot capture": "a lambda that uses the board: write a loop",
    "length_of_iterator": "np.array of a comprehension: make the list first",
}

_log = logging.getLogger("searchlab")
_compiled: dict[tuple[object, ...], Any] = {}
known_addresses: dict[tuple[Function, Any], int] = {}
"""Of built-in functions. Finding one again takes as long as a short search."""


def native_function(function: AnyFunction, parameter_types: dict[str, type]) -> AnyFunction:
    """Compile a function for the given types, and elsewhere for those in its annotations."""
    signature = _signature(function, parameter_types)
    return cast(AnyFunction, _compile(function, signature).entry_point)


def native_search(function: Function, types: tuple[type, ...]) -> Callable[..., int]:
    for kind in types:
        if not (kind in (int, float, bool) or issubclass(kind, Struct)):
            raise CannotCompileError(f"a {kind.__name__} is neither a number nor a Struct")
    signature = numba_type(int)(*map(numba_type, types))
    search: Callable[..., int] = _compile(function, signature).entry_point
    return search if _is_ours(function, signature) else lambda *arguments: search(arguments)


def object_code(function: Function) -> tuple[str, bytes]:
    """A function's symbol and machine code, with no wrapper for Python."""
    _announce()
    compiled, signature = entry(function, no_cpython_wrapper=True), _signature(function, {})
    compiled.compile(signature)
    result = compiled.overloads[signature.args]
    return result.fndesc.llvm_func_name, result.library._get_compiled_object()


def _signature(function: Function, parameter_types: dict[str, type]) -> Any:
    hints = get_type_hints(function, include_extras=True) | parameter_types
    parameters = [numba_type(hints[name]) for name in inspect.signature(function).parameters]
    return numba_type(hints["return"])(*parameters)


def function_address(function: Function, hint: Any) -> int:
    """Compile a function for a struct's field, whose annotation is `hint`."""
    pointer = numba_type(hint)
    result = _compile(function, signature := pointer.returns(*pointer.parameters))
    address = int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
    if _is_ours(function, signature):
        known_addresses[function, hint] = address
    return address


def _is_ours(function: Function, signature: Any) -> bool:
    """It inlines the methods of its structs, so those must be ours too."""
    structs = (kind.plain for kind in signature.args if isinstance(kind, StructType))
    return all(map(is_built_in, (function, *structs)))


def _compile(function: Function, signature: Any) -> Any:
    built_in = _is_ours(function, signature)
    key = (function if is_built_in(function) else fingerprint(function), signature)
    if key not in _compiled:
        _compiled[key] = (_compile_ours if built_in else _compile_users)(function, signature)
    return _compiled[key]


def _compile_ours(function: Function, signature: Any) -> Any:
    compiled = entry(function)
    name = f"{function.__module__}.{function.__qualname__}"
    key = str([kind.mangling_args for kind in (signature.return_type, *signature.args)])
    if stored := load(name, key):
        # Not through `compile`, which first spends half a second importing Numba's whole library.
        rtsys.initialize(compiled.targetctx)
        with global_compiler_lock:
            return CompileResult._rebuild(compiled.targetctx, *pickle.loads(stored))
    _announce()
    compiled.compile(signature)
    result = compiled.overloads[signature.args]
    code = serialize.dumps(result._reduce())
    # Globals, and calls between two functions that recurse, are addresses in this process.
    if not (result.library.has_dynamic_globals or b".numba.unresolved$" in code):
        save(name, key, code)
    return result


def _compile_users(function: Function, signature: Any) -> Any:
    from searchlab.engine import conveniences  # noqa: F401  Importing it registers them.

    # Numba passes a tuple as it passes separate arguments, so callers see no difference.
    signature = signature.return_type(numba.types.StarArgTuple.from_types(signature.args))
    # Never cached on disk, so no edit can leave stale code behind.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compiled = entry(_called_as(function, signature))
            compiled.compile(signature)
    except Exception as error:
        name = getattr(function, "__name__", function)
        raise CannotCompileError(f"{name} cannot be compiled ({_first_cause(error)})") from error
    return compiled.overloads[signature.args]


def _called_as(function: Function, signature: Any) -> Function:
    """As the interpreter calls it: defaults filled in, and an unwanted result ignored."""

    def for_effect(*arguments: Any) -> None:
        function(*arguments)

    def for_integer(*arguments: Any) -> Any:
        return function(*arguments) | 0  # Numba would otherwise round a float down.

    def for_value(*arguments: Any) -> Any:
        return function(*arguments)

    if not inspect.isfunction(function):
        raise TypeError("it is not a plain function")
    calls: dict[Any, Function] = {numba.types.none: for_effect, numba.types.int64: for_integer}
    call = calls.get(signature.return_type, for_value)
    call.__module__ = function.__module__
    return call


def _first_cause(error: Exception) -> str:
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    lines = (line.strip() for line in text.splitlines())
    cause = next((line for line in lines if line and not line.startswith("Failed in")), "")
    cause = next((plain for sign, plain in _PLAIN_CAUSES.items() if sign in cause), cause)
    cause = re.sub(r"No implementation of .*function (\w+).*", r"this use of \1", cause)
    place = re.search(r'File "([^"]+)", line (\d+)', text)
    where = f"{Path(place[1]).name}:{place[2]}: " if place else ""
    return where + (cause[:160].rstrip(":. ") or type(error).__name__)


@cache
def _announce() -> None:
    _log.info("compiling the search; this takes a few seconds, and is cached for next time")
