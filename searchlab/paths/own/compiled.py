"""A user's problem as compiled searches see it. A state's code is the state, packed."""

from array import array
from collections.abc import Iterator, Sequence
from math import inf
from typing import Any, Self, cast

from searchlab.core.errors import CannotCompileError
from searchlab.core.layout import WORD_BYTES, Hook, IntBuffer, reserve
from searchlab.engine.translation.packing import STATES, WORDS, packed, unpacked
from searchlab.engine.translation.program import MOST_ROWS, Subject
from searchlab.engine.translation.routine import Code, Routine
from searchlab.paths.moves import order_of
from searchlab.paths.own.entries import is_goal
from searchlab.paths.own.space import ObjectSpace
from searchlab.paths.problem import State
from searchlab.paths.sample import hold_to_python, place_of
from searchlab.paths.space import FARTHEST, Space, UsersHeuristic, zero

_NOWHERE = (0, 0, 0, 0, -1)
_UNSHUFFLED = memoryview(array("q", [0]))


class CompiledSpace(Space):
    """It drains each generator into a stack of rows, since a search may recurse in mid-loop."""

    words = WORDS

    start: Code  # type: ignore[assignment]
    goal: Code  # type: ignore[assignment]
    nowhere: Code  # type: ignore[assignment]
    _moves: Routine
    _goal_test: Routine
    _h: Routine
    _free: int
    """The first row that no loop is using."""
    _drained: Code
    _drained_rows: tuple[int, int]
    """The moves made last are kept, since a tree asks for them twice."""
    _is_shuffled: bool
    _orders: IntBuffer
    """A count that lacks an order; for each count, where its order begins; then those orders."""
    _add_order: Hook

    def __init__(self, plain: ObjectSpace, heuristic: UsersHeuristic) -> None:
        self._is_tuple, rules = isinstance(plain.start, tuple), cast(Any, plain.rules)
        own = rules.translated_moves()[1]
        self._place = place_of(getattr(own, "result", own))
        super().__init__(plain.problem, _NOWHERE, _NOWHERE, zero)  # type: ignore[arg-type]
        self.nowhere, self._free, self._drained_rows = _NOWHERE, 0, (0, 0)
        self._follow(plain)
        self._goal_test = self._routine(is_goal, rules.plain_is_goal())
        self._h = self._routine(heuristic, plain.problem)

    def neighbours(self, state: Any, parent: Any) -> Iterator[tuple[Any, float]]:
        first, end = self._free, self._drain(state)
        self._free, count = end, end - first
        if self._is_shuffled and self._orders[1 + count] == 0:
            self._orders[0] = count
            self._add_order()
        for turn in range(count):
            row = first + (
                self._orders[self._orders[1 + count] + turn] if self._is_shuffled else turn
            )
            if self._moves.numbers[row] != inf:
                yield self._moves.states[row], self._moves.numbers[row]
        self._free = first

    def _drain(self, state: Code) -> int:
        if state != self._drained or self._drained_rows[0] != self._free:
            self._drained_rows = self._free, self._moves.run(state, self._free)
            self._drained = state
        return self._drained_rows[1]

    def is_goal(self, state: Any) -> bool:
        return self._goal_test.value(state) != 0

    def h(self, state: Any) -> float:
        return min(self._h.value(state), FARTHEST)

    def _routine(self, function: UsersHeuristic, owner: object) -> Routine:
        return Routine(Subject(function, owner, self._place), self._is_tuple)

    def _follow(self, plain: ObjectSpace) -> None:
        rules: Any = plain.rules
        self._plain, self.start, self._drained = plain, self.encode(plain.start), _NOWHERE
        self._moves, seed = self._routine(*rules.translated_moves()), rules.order_seed
        self._is_shuffled, self._orders, self._add_order = False, _UNSHUFFLED, lambda: None
        if seed is not None:
            self._orders = reserve(8 * WORD_BYTES * MOST_ROWS).cast("q")
            self._is_shuffled, self._add_order = True, _Orders(self._orders, seed)

    def encode(self, state: State) -> Any:
        if (code := packed(state)) is None or isinstance(state, tuple) != self._is_tuple:
            cure = f"to compile, make each state {STATES}"
            raise CannotCompileError(f"{self._place}: a state is {state!r:.40}: {cure}")
        return code

    def decode(self, code: Any) -> State:
        return unpacked(code) if self._is_tuple else code[0]

    def path_of(self, codes: list[Any]) -> list[State]:
        """As the user's code makes them, in which a 1 may be True."""
        states = [self._plain.start]
        for state in map(self.decode, codes[1:]):
            children = (child for _, child, _ in self._plain.rules.successors(states[-1]))
            states.append(next((child for child in children if child == state), state))
        return states

    def reversed(self) -> Self:
        back = super().reversed()
        back._follow(self._plain.reversed())
        return back

    def check_translation(self) -> None:
        hold_to_python(self, self._plain, self._place)
        self._free, self._drained = 0, _NOWHERE
        for routine in (self._moves, self._goal_test, self._h):
            routine.forget_fault()

    def report_fault(self) -> None:
        for routine in (self._moves, self._goal_test, self._h):
            routine.report_fault()

    def picture(self, path: Sequence[State]) -> str:
        return self._plain.picture(path)


class _Orders:
    def __init__(self, table: IntBuffer, seed: float) -> None:
        self._table, self._seed, self._end = table, seed, MOST_ROWS + 2

    def __call__(self) -> None:
        count, start = self._table[0], self._end
        self._table[1 + count], self._end = start, start + count
        self._table[start : self._end] = memoryview(array("q", order_of(count, self._seed)))
