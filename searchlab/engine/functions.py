"""Compiles a plain function, and the plain functions that it calls."""

from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any

from numba.core import types
from numba.core.registry import CPUDispatcher

from searchlab.core.authors import is_built_in, is_library
from searchlab.engine.inlining import InliningPipeline
from searchlab.engine.intrinsics import REPLACEMENTS
from searchlab.engine.sources import names_used

Function = Callable[..., Any]

_built_in_helpers: dict[Function, "Compiled"] = {}


class Compiled(CPUDispatcher):  # type: ignore[misc]
    """Compiles once for `f(x)` and `f(1)`, where Numba would specialise on the constant."""

    def get_call_template(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
        plain = {name: types.unliteral(value) for name, value in kws.items()}
        return super().get_call_template(tuple(map(types.unliteral, args)), plain)


def helper(function: Function, seen: dict[Function, Compiled] | None = None) -> Compiled:
    """The compiled twin of a function that only compiled code calls."""
    # Users' functions are compiled anew each time: a notebook may have changed what they call.
    known = _built_in_helpers if is_built_in(function) else {} if seen is None else seen
    if function not in known:
        recursive = function.__name__ in function.__code__.co_names and "." not in (
            function.__qualname__
        )
        known[function] = _twin(function, no_cpython_wrapper=True, forceinline=not recursive)
        _link(known[function].py_func, known)
    return known[function]


def entry(function: Function, **options: bool) -> Compiled:
    """The compiled twin of a function that is called from Python or through its address."""
    compiled = _twin(function, nogil=True, **options)
    _link(compiled.py_func, {})
    return compiled


def _twin(function: Any, **options: bool) -> Compiled:
    closure = tuple(CellType(cell.cell_contents) for cell in function.__closure__ or ())
    copy = FunctionType(
        function.__code__, dict(function.__globals__), None, function.__defaults__, closure
    )
    copy.__qualname__ = function.__qualname__
    options |= {
        "nopython": True,
        "no_cfunc_wrapper": True,
        "boundscheck": not is_built_in(function),
    }
    return Compiled(copy, targetoptions=options, pipeline_class=InliningPipeline)


def _link(copy: Any, seen: dict[Function, Compiled]) -> None:
    """Point a copied function at the compiled twins of the functions that it names."""

    def twin_of(value: Any) -> Any:
        if callable(value) and any(value is plain for plain in REPLACEMENTS):
            return REPLACEMENTS[value]
        if isinstance(value, FunctionType) and not is_library(value):
            return helper(value, seen)
        return value

    for name in names_used(copy.__code__) & copy.__globals__.keys():
        copy.__globals__[name] = twin_of(copy.__globals__[name])
    for cell in copy.__closure__ or ():
        cell.cell_contents = twin_of(cell.cell_contents)
