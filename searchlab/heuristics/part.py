"""A part is a plain function over the board, registered under a name by a decorator."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar, overload

from searchlab.core.errors import UsageError
from searchlab.engine.sources import is_built_in

Function = TypeVar("Function", bound=Callable[..., Any])

NAME_PATTERN = re.compile(r"\w[\w.-]*")


class Kind(StrEnum):
    CELL = "cell"
    VALUE = "value"
    FILTER = "filter"
    INFERENCE = "inference"
    SETUP = "setup"
    ESTIMATE = "estimate"
    TIES = "ties"


_PARAMETERS = dict.fromkeys((Kind.VALUE, Kind.FILTER), ("board", "cell", "value"))


@dataclass(frozen=True)
class Part:
    name: str
    kind: Kind
    function: Callable[..., Any]
    cost: float
    """Inferences and filters run in order of cost."""
    eliminates: bool
    """Whether it may remove candidates that the grid alone would allow."""

    @property
    def is_built_in(self) -> bool:
        return is_built_in(self.function)


PARTS: dict[str, Part] = {}
REGISTRIES: list[dict[str, Any]] = [PARTS]
# The commands' names; built-in parts and strategies add theirs.
RESERVED_NAMES = {"compare", "count", "generate", "list", "replay", "report"}


def claim_name(name: str) -> None:
    """Take a name from any earlier plug-in. Refuse one that cannot be typed, or is built in."""
    if not NAME_PATTERN.fullmatch(name):
        raise UsageError(f"{name!r} cannot be a name: use letters, digits, '_', '-' and '.'")
    if name in RESERVED_NAMES:
        raise UsageError(f"the name {name!r} is built in: choose another")
    for registry in REGISTRIES:
        registry.pop(name, None)


class Registrar:
    """A decorator, used bare or with arguments, that registers parts of one kind."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind

    @overload
    def __call__(self, function: Function, /) -> Function: ...

    @overload
    def __call__(
        self, /, *, name: str = "", cost: float = 100, eliminates: bool = True
    ) -> Callable[[Function], Function]: ...

    def __call__(
        self, function: Any = None, /, *, name: str = "", cost: float = 100, eliminates: bool = True
    ) -> Any:
        if isinstance(function, str):
            function, name = None, function

        def register(decorated: Function) -> Function:
            removes = eliminates and self._kind in (Kind.INFERENCE, Kind.SETUP)
            plain = getattr(decorated, "py_func", decorated)  # From under a numba.njit.
            if not (name or hasattr(plain, "__name__")):
                raise UsageError(f"{plain!r} has no name: give the decorator name=...")
            _register(Part(name or plain.__name__, self._kind, plain, cost, removes))
            return decorated

        return register if function is None else register(function)


def _register(part: Part) -> None:
    claim_name(part.name)
    if part.is_built_in:
        RESERVED_NAMES.add(part.name)
    else:
        _check_parameters(part)
    PARTS[part.name] = part


def _check_parameters(part: Part) -> None:
    import inspect

    wanted = _PARAMETERS.get(part.kind, ("board",))
    try:
        inspect.signature(part.function).bind(*wanted)
    except TypeError:
        raise UsageError(f"{part.name} must take ({', '.join(wanted)})") from None


cell_order = Registrar(Kind.CELL)
value_order = Registrar(Kind.VALUE)
value_filter = Registrar(Kind.FILTER)
inference = Registrar(Kind.INFERENCE)
setup = Registrar(Kind.SETUP)
estimate = Registrar(Kind.ESTIMATE)
tie_break = Registrar(Kind.TIES)
