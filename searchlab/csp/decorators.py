"""The decorators that register users' parts."""

from collections.abc import Callable
from typing import Any, overload

from searchlab.core.deferred import imported
from searchlab.core.errors import UsageError
from searchlab.core.layout import AnyFunction
from searchlab.csp.part import LearningPart, Part, Role, state_size
from searchlab.csp.strategy import ALL_NAMES
from searchlab.running.catalogue import plain_function

_PARAMETERS = {
    Role.VALUE: ("board", "cell", "value"),
    Role.FILTER: ("board", "cell", "value"),
    Role.LISTENER: ("board", "cell", "unit"),
}


class Registrar:
    """A decorator, used bare or with arguments, that registers parts of one kind."""

    def __init__(self, role: Role) -> None:
        self._role = role

    @overload
    def __call__(self, function: AnyFunction, /) -> AnyFunction: ...

    @overload
    def __call__(
        self,
        /,
        *,
        name: str = "",
        cost: float = 100,
        eliminates: bool = True,
        state: int | Callable[[Any], int] = 0,
        on_dead_end: Callable[[Any, int, int], None] | None = None,
    ) -> Callable[[AnyFunction], AnyFunction]: ...

    def __call__(
        self,
        function: Any = None,
        /,
        *,
        name: str = "",
        cost: float = 100,
        eliminates: bool = True,
        state: int | Callable[[Any], int] = 0,
        on_dead_end: Callable[[Any, int, int], None] | None = None,
    ) -> Any:
        if isinstance(function, str):
            function, name = None, function

        def register(decorated: AnyFunction) -> AnyFunction:
            removes = eliminates and self._role in (Role.INFERENCE, Role.SETUP)
            key, plain = plain_function(decorated, name, _PARAMETERS.get(self._role, ["board"]))
            part = Part(key, self._role, plain, cost, removes)
            is_plain = isinstance(state, int) and state == 0 and on_dead_end is None
            imported(ALL_NAMES).add(part if is_plain else _learning(part, state, on_dead_end))
            return decorated

        return register if function is None else register(function)


def _learning(part: Part, state: Any, on_dead_end: Any) -> LearningPart:
    if on_dead_end is not None:
        if part.role is Role.LISTENER:
            raise UsageError(f"{part.name} hears of dead ends itself: drop on_dead_end=")
        name = f"the on_dead_end of {part.name}"
        _, on_dead_end = plain_function(on_dead_end, name, _PARAMETERS[Role.LISTENER])
    learning = LearningPart(**vars(part), state=state, on_dead_end=on_dead_end)
    state_size(learning, imported("searchlab.sudoku.board:Board")())  # A mistake shows at once.
    return learning


cell_order = Registrar(Role.CELL)
value_order = Registrar(Role.VALUE)
value_filter = Registrar(Role.FILTER)
inference = Registrar(Role.INFERENCE)
setup = Registrar(Role.SETUP)
estimate = Registrar(Role.ESTIMATE)
tie_break = Registrar(Role.TIES)
listener = Registrar(Role.LISTENER)
