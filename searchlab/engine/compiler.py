"""The compiled engine's front door: native functions, and native copies of structs."""

import ctypes
import inspect
import logging
import re
import tempfile
import warnings
from array import array
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, cast, get_type_hints

import numba
import platformdirs
from numba.core.caching import NullCache

from searchlab.core.errors import CannotCompileError
from searchlab.core.layout import Hook, Struct, Table
from searchlab.engine.choice import AnyFunction, AnyStruct
from searchlab.engine.functions import Compiled, Function, entry
from searchlab.engine.sources import fingerprint, is_built_in, package_fingerprint
from searchlab.engine.structs import fields_of, native_class, numba_type, slot_of

_log = logging.getLogger("searchlab")
_compiled: dict[tuple[object, ...], Any] = {}


def native_function(function: AnyFunction, parameter_types: dict[str, type]) -> AnyFunction:
    """Compile a function for the given types, and elsewhere for those in its annotations."""
    hints = get_type_hints(function, include_extras=True) | parameter_types
    parameters = [numba_type(hints[name]) for name in inspect.signature(function).parameters]
    signature = numba_type(hints["return"])(*parameters)
    return cast(AnyFunction, _compile(function, signature).entry_point)


def native_struct(plain: AnyStruct) -> AnyStruct:
    """A copy of a struct that compiled functions accept. The functions it holds get compiled."""
    kind: type = type(plain)
    layout = native_class(kind)
    native = layout.from_buffer(bytearray(ctypes.sizeof(layout)))
    native.address, native.buffers = ctypes.addressof(native), []
    fields = fields_of(kind)
    for name, value in vars(plain).items():
        field = fields.get(name)
        if field and field.length:
            items = value if field.is_number else [_address(native, field.hint, v) for v in value]
            getattr(native, slot_of(name, field))[: len(items)] = items
        elif field and not field.is_number:
            if isinstance(value, Struct):
                value = native_struct(value)
            setattr(native, slot_of(name, field), _address(native, field.hint, value))
        if not (field and field.length and field.is_number):
            setattr(native, name, value)
    return cast(AnyStruct, native)


def _address(owner: Any, hint: Any, value: Any) -> int:
    if hint == Hook:
        return id(value)
    if hint == Table:
        owner.buffers.append(array("q", [len(value[0]), *chain.from_iterable(value)]))
        return int(owner.buffers[-1].buffer_info()[0])
    if isinstance(value, memoryview):
        return ctypes.addressof(ctypes.c_char.from_buffer(value))
    if isinstance(value, Struct):
        return ctypes.addressof(cast(Any, value))
    pointer = numba_type(hint)
    result = _compile(value, pointer.returns(*pointer.parameters))
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _compile(function: Function, signature: Any) -> Any:
    built_in = is_built_in(function)
    key = (function if built_in else fingerprint(function), signature)
    if key not in _compiled:
        _compiled[key] = (_compile_ours if built_in else _compile_users)(function, signature)
    return _compiled[key].overloads[signature.args]


def _compile_ours(function: Function, signature: Any) -> Compiled:
    compiled = entry(function)
    with suppress(OSError, RuntimeError):  # With nowhere to write, every process compiles.
        _enable_cache(compiled)
    try:
        with numba.core.event.install_listener("numba:compile", _Announcer()):
            compiled.compile(signature)
    except numba.core.errors.NumbaError:
        raise
    except Exception:  # A damaged or full cache must not stop the search.
        with suppress(OSError):
            compiled._cache.flush()
        compiled._cache = NullCache()
        compiled.compile(signature)
    return compiled


def _compile_users(function: Function, signature: Any) -> Compiled:
    # Never cached on disk, so no edit can leave stale code behind.
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            returns_nothing = signature.return_type == numba.types.none
            compiled = entry(_without_result(function) if returns_nothing else function)
            compiled.compile(signature)
    except Exception as error:
        name = getattr(function, "__name__", function)
        raise CannotCompileError(f"{name} cannot be compiled ({_first_cause(error)})") from error
    return compiled


def _without_result(function: Function) -> Function:
    """The interpreter ignores what an inference returns, so compiled code must too."""

    def call(board: Any) -> None:
        function(board)

    call.__module__ = function.__module__
    return call


def _first_cause(error: Exception) -> str:
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    lines = (line.strip() for line in text.splitlines())
    cause = next((line for line in lines if line and not line.startswith("Failed in")), "")
    place = re.search(r'File "([^"]+)", line (\d+)', text)
    where = f"{Path(place[1]).name}:{place[2]}: " if place else ""
    return where + (cause[:160].rstrip(":. ") or type(error).__name__)


def _enable_cache(compiled: Compiled) -> None:
    # Numba watches only the file that defines a function, so the folder is named for all of them.
    folder = Path(platformdirs.user_cache_dir("searchlab"), package_fingerprint())
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled.enable_caching()
    finally:
        numba.config.CACHE_DIR = previous


class _Announcer(numba.core.event.Listener):  # type: ignore[misc]
    def on_start(self, event: object) -> None:
        _announce()

    def on_end(self, event: object) -> None:
        pass


@cache
def _announce() -> None:
    _log.info("compiling the search; this takes a few seconds, and is cached for next time")
