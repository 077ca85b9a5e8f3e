"""Keeps what a user's test meant when it was stated, and tells which tests are alike."""

import builtins
import dis
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

from searchlab.csp.network.constraints import Apart, Linear, Test


class Reading(NamedTuple):
    """Of a function's code."""

    globals: tuple[str, ...]
    assigned: frozenset[str]
    """Its `nonlocal` variables."""
    returns_nothing: bool


class Statements:
    """Lambdas in a loop share its variables, so each gets a copy of them."""

    def __init__(self) -> None:
        self._undefined: list[tuple[dict[str, Any], str, dict[str, Any]]] = []

    def fixed(self, test: Test, within: tuple[FunctionType, ...] = ()) -> Test:
        """The functions of its own file that it calls may read the loop's variables too."""
        is_near = isinstance(test, FunctionType) and test not in within
        if not is_near or (within and test.__globals__ is not within[0].__globals__):
            return test
        code, reading, within = test.__code__, reading_of(test.__code__), (*within, test)
        known, cells = {"__name__": test.__module__}, list(test.__closure__ or ())
        for name in reading.globals:
            if name in test.__globals__:
                known[name] = self.fixed(test.__globals__[name], within)
            elif name not in vars(builtins):
                self._undefined.append((known, name, test.__globals__))
        for place, name in enumerate(code.co_freevars):
            if name not in reading.assigned:
                with suppress(ValueError):  # It is not defined yet.
                    cells[place] = CellType(self.fixed(cells[place].cell_contents, within))
        fixed = FunctionType(code, known, test.__name__, test.__defaults__, tuple(cells))
        fixed.__kwdefaults__ = test.__kwdefaults__
        return fixed

    def complete(self) -> None:
        """With the globals that were defined after the tests that name them."""
        for known, name, module in self._undefined:
            if name in module:
                known[name] = module[name]


def likeness(test: Any, within: tuple[FunctionType, ...] = ()) -> Any:
    """Equal for tests that must agree, as one lambda made twice does, so they share a table."""
    if type(test) in (int, bool, float, str):
        return type(test), test
    if type(test) in (tuple, Apart, Linear):
        return type(test), *(likeness(item, within) for item in test)
    if isinstance(test, FunctionType) and test not in within and "__spec__" not in test.__globals__:
        with suppress(ValueError):
            cells = (cell.cell_contents for cell in test.__closure__ or ())
            named = map(test.__globals__.get, reading_of(test.__code__).globals)
            read = test.__defaults__, *(test.__kwdefaults__ or {}).values(), *cells, *named
            return id(test.__code__), likeness(read, (*within, test))
    return id(test)


@lru_cache(maxsize=256)
def reading_of(code: CodeType) -> Reading:
    steps, own = list(_steps(code)), list(dis.get_instructions(code))
    returned = (
        step if step.opname == "RETURN_CONST" else before
        for before, step in pairwise(own)
        if step.opname in ("RETURN_CONST", "RETURN_VALUE")
    )
    are_none = [step.argrepr == "None" for step in returned]
    return Reading(
        tuple(dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL")),
        frozenset(step.argval for step in steps if step.opname == "STORE_DEREF"),
        bool(are_none)
        and all(are_none)
        and not any(s.is_jump_target and s.opname == "RETURN_VALUE" for s in own),
    )


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)
