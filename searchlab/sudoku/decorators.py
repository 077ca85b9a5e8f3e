"""The decorators that register users' parts."""

from collections.abc import Callable
from typing import Any, overload

from searchlab.core.layout import AnyFunction
from searchlab.running.catalogue import plain_function
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.part import Kind, Part

_PARAMETERS = dict.fromkeys((Kind.VALUE, Kind.FILTER), ("board", "cell", "value"))


class Registrar:
    """A decorator, used bare or with arguments, that registers parts of one kind."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind

    @overload
    def __call__(self, function: AnyFunction, /) -> AnyFunction: ...

    @overload
    def __call__(
        self, /, *, name: str = "", cost: float = 100, eliminates: bool = True
    ) -> Callable[[AnyFunction], AnyFunction]: ...

    def __call__(
        self, function: Any = None, /, *, name: str = "", cost: float = 100, eliminates: bool = True
    ) -> Any:
        if isinstance(function, str):
            function, name = None, function

        def register(decorated: AnyFunction) -> AnyFunction:
            removes = eliminates and self._kind in (Kind.INFERENCE, Kind.SETUP)
            key, plain = plain_function(decorated, name, _PARAMETERS.get(self._kind, ["board"]))
            CATALOGUE.add(Part(key, self._kind, plain, cost, removes))
            return decorated

        return register if function is None else register(function)


cell_order = Registrar(Kind.CELL)
value_order = Registrar(Kind.VALUE)
value_filter = Registrar(Kind.FILTER)
inference = Registrar(Kind.INFERENCE)
setup = Registrar(Kind.SETUP)
estimate = Registrar(Kind.ESTIMATE)
tie_break = Registrar(Kind.TIES)
