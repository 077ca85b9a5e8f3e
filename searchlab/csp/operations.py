"""A strategy's parts, bound into the few operations that every search order needs."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from searchlab.core.bits import bit, count, lowest, members
from searchlab.core.errors import UsageError
from searchlab.core.layout import FloatBuffer, IntBuffer, Struct, fail, zeroed
from searchlab.csp.board import MAX_PARTS, Board
from searchlab.csp.heuristics.cells import first
from searchlab.csp.heuristics.consistency import forward_checking
from searchlab.csp.heuristics.values import ascending
from searchlab.csp.part import (
    ROLES_THAT_ADD_UP,
    LearningPart,
    Part,
    Role,
    listener_of,
    state_size,
)

MAX_OF_A_ROLE = 16

# Each part has a slot. The board notes the one called last, to find its state or to blame it.
_CELL, _VALUE, _SETUP, _ESTIMATE, _TIES, _FILTERS = range(6)
_INFERENCES, _LISTENERS = _FILTERS + MAX_OF_A_ROLE, _FILTERS + 2 * MAX_OF_A_ROLE
_SINGLE_ROLES = (Role.CELL, Role.VALUE, Role.SETUP, Role.ESTIMATE, Role.TIES)


def _no_setup(board: Board) -> None:
    pass


def _no_rank(board: Board) -> float:
    return 0


class Parts(Struct):
    """Compiled, its functions take one class of board: see `parts_for`."""

    restarts: int
    wanted: int
    """How many solutions end depth-first search. 0 is all of them."""
    found: int
    _cell_order: Callable[[Board], int]
    _value_order: Callable[[Board, int, int], float]
    _setup: Callable[[Board], None]
    _estimate: Callable[[Board], float]
    _tie_break: Callable[[Board], float]
    # The default cell and value orders need no call, which makes plain search a tenth faster.
    _in_reading_order: bool
    _ranks_values: bool
    _is_restarting: bool
    _listener_count: int
    _states: FloatBuffer
    _filter_count: int
    _inference_count: int
    _filters: Annotated[list[Callable[[Board, int, int], bool]], MAX_OF_A_ROLE]
    _inferences: Annotated[list[Callable[[Board], None]], MAX_OF_A_ROLE]
    _listeners: Annotated[list[Callable[[Board, int, int], None]], MAX_PARTS]
    _listener_slots: Annotated[list[int], MAX_PARTS]
    _state_starts: Annotated[list[int], MAX_PARTS + 1]
    _fired: Annotated[list[int], MAX_OF_A_ROLE]
    # A path branches on a cell only once, so each cell can keep its values' ranks here.
    _ranks: FloatBuffer
    _size: int

    def __init__(self, parts: Sequence[Part], board: Board) -> None:
        single = {part.role: part for part in parts}
        by_cost = sorted(parts, key=lambda part: (part.cost, part.name))
        filters, inferences, listeners = (
            [part for part in by_cost if part.role is role] for role in ROLES_THAT_ADD_UP
        )
        if max(len(filters), len(inferences), len(listeners)) > MAX_OF_A_ROLE:
            raise UsageError(f"a strategy takes at most {MAX_OF_A_ROLE} parts of one kind")
        self._slots = {i: single[role] for i, role in enumerate(_SINGLE_ROLES) if role in single}
        self._slots |= dict(enumerate(filters, _FILTERS)) | dict(enumerate(inferences, _INFERENCES))
        self._slots |= dict(enumerate(listeners, _LISTENERS))
        self._bind_learning(board)
        functions = {role: part.function for role, part in single.items()}
        self._cell_order, self._value_order = functions[Role.CELL], functions[Role.VALUE]
        self._setup = functions.get(Role.SETUP, _no_setup)
        self._estimate = functions.get(Role.ESTIMATE, _no_rank)
        self._tie_break = functions.get(Role.TIES, _no_rank)
        self._in_reading_order = self._cell_order is first
        self._ranks_values = self._value_order is not ascending
        self._filters, self._filter_count = [part.function for part in filters], len(filters)
        self._inferences = [part.function for part in inferences]
        self._inference_count = len(inferences)
        self._fired = [0] * len(inferences)
        self._ranks, self._size = zeroed(board.cell_count * board.size + 1, "d"), board.size
        self.wanted, self.found = 1, 0

    def _bind_learning(self, board: Board) -> None:
        listeners = {slot: f for slot, part in self._slots.items() if (f := listener_of(part))}
        self._listener_slots, self._listeners = list(listeners), list(listeners.values())
        self._listener_count, self.restarts, self._is_restarting = len(listeners), 0, False
        learners = {s: part for s, part in self._slots.items() if isinstance(part, LearningPart)}
        sizes = {slot: state_size(part, board) for slot, part in learners.items()}
        self._state_starts = [0, *accumulate(sizes.get(slot, 0) for slot in range(MAX_PARTS))]
        self._states = zeroed(self._state_starts[-1], "d")

    def running_part(self, board: Board) -> Part | None:
        return self._slots.get(board._running)

    def fired(self) -> dict[str, int]:
        fired = {
            part.name: self._fired[slot - _INFERENCES]
            for slot, part in self._slots.items()
            # Forward checking changes nothing: its work shows as backtracks.
            if part.role is Role.INFERENCE and part.function is not forward_checking
        }
        return fired | {"restarts": self.restarts} if self.restarts else fired

    def start(self, board: Board, may_restart: bool = False) -> bool:
        """Prepare the root, and say whether it is worth searching."""
        for index in range(self._inference_count):
            self._fired[index] = 0
        self._lend_states(board)
        self.found = 0
        board._may_restart, board._wants_restart = may_restart, False
        self.restarts, self._is_restarting, backtracks = 0, False, board.backtracks
        self._enter(board, _SETUP, True)
        self._setup(board)
        self._leave(board)
        if board.backtracks > backtracks:
            self._tell_listeners(board)
        return board.backtracks == backtracks and self.infer(board)

    def descents(self, board: Board) -> Iterator[int]:
        """One for each time that depth-first search is to set out from the root."""
        steps = -1
        while steps < 0 or (self._is_restarting and board.steps > steps):  # Else it had no child.
            self.restarts += self._is_restarting
            steps, self._is_restarting, board._wants_restart = board.steps, False, False
            yield self.restarts

    def has_enough_solutions(self) -> bool:
        """Counts one more."""
        self.found += 1
        return self.found == self.wanted

    def dead_end(self, board: Board, cell: int) -> None:
        board.dead_end(cell)
        self._tell_listeners(board)

    def infer(self, board: Board) -> bool:
        """Run the inferences to a fixed point, and say whether the node is still alive."""
        index = 0
        while index < self._inference_count and board.blank_count > 0:
            mark, steps, backtracks = board.mark(), board.steps, board.backtracks
            self._enter(board, _INFERENCES + index, True)
            self._inferences[index](board)
            self._leave(board)
            changed = board.mark() > mark
            if changed:
                self._fired[index] += max(board.steps - steps, 1)
            if board.backtracks > backtracks:
                board.backtracks = backtracks + 1  # However often it said so, this is one node.
                self._tell_listeners(board)
                return False
            index = 0 if changed else index + 1
        return True

    def choose_cell(self, board: Board) -> int:
        if self._in_reading_order:
            return board.first_blank()
        self._enter(board, _CELL, False)
        cell = self._cell_order(board)
        self._leave(board)
        if not board.is_blank(cell):
            fail("it chose cell %d, which is filled", cell)
        return cell

    def options(self, board: Board, cell: int) -> int:
        """The set of a cell's candidates that pass every filter, ranked. 0 is a dead end."""
        options = self._candidates(board, cell)
        for index in range(self._filter_count):
            self._enter(board, _FILTERS + index, False)
            for value in self._members(cell, options):
                if not self._filters[index](board, cell, value):
                    options = self._without(cell, options, value)
            self._leave(board)
        if options == 0:
            self.dead_end(board, cell)
        elif self._ranks_values and self.count(options) > 1:
            self._enter(board, _VALUE, False)
            for value in self._members(cell, options):
                rank = self._value_order(board, cell, value)
                self._ranks[cell * self._size + value] = _checked(rank)
            self._leave(board)
        return options

    def in_order(self, cell: int, untried: int) -> Iterable[int]:
        """A cell's options, lowest rank first; ties ascending. A restart cuts them short."""
        while untried and not self._is_restarting:
            best, start = self._lowest(cell, untried), cell * self._size
            if self._ranks_values:
                for value in self._members(cell, untried):
                    if self._ranks[start + value] < self._ranks[start + best]:
                        best = value
            untried = self._without(cell, untried, best)
            yield best

    def children(self, board: Board) -> Iterator[Board]:
        """The board as each child that survives the inferences, in turn."""
        cell = self.choose_cell(board)
        options, parent = self.options(board, cell), board.mark()
        for value in self.in_order(cell, options):
            board.place(cell, value, self.count(options))
            if self.infer(board):
                yield board
            board.rewind(parent)

    def estimate(self, board: Board) -> float:
        self._enter(board, _ESTIMATE, False)
        rank = self._estimate(board)
        self._leave(board)
        return _checked(rank)

    def tie_break(self, board: Board) -> float:
        self._enter(board, _TIES, False)
        rank = self._tie_break(board)
        self._leave(board)
        return _checked(rank)

    # A set of options is a mask.

    def count(self, options: int) -> int:
        return count(options)

    def _candidates(self, board: Board, cell: int) -> int:
        return board.candidate_mask(cell)

    def _members(self, cell: int, options: int) -> Iterable[int]:
        return members(options)

    def _lowest(self, cell: int, options: int) -> int:
        return lowest(options)

    def _without(self, cell: int, options: int, value: int) -> int:
        return options ^ bit(value)

    def _lend_states(self, board: Board) -> None:
        board._states = self._states
        for index in range(self._state_starts[MAX_PARTS]):
            self._states[index] = 0.0
        for slot in range(MAX_PARTS + 1):
            board._state_starts[slot] = self._state_starts[slot]

    def _tell_listeners(self, board: Board) -> None:
        for index in range(self._listener_count):
            self._enter(board, self._listener_slots[index], False)
            self._listeners[index](board, board._dead_cell, board._dead_unit)
            self._leave(board)
        self._is_restarting = board._wants_restart

    def _enter(self, board: Board, slot: int, infers: bool) -> None:
        board._running, board._inferring, board._floor = slot, infers, board.mark()

    def _leave(self, board: Board) -> None:
        board._inferring, board._floor = False, 0


class DefaultParts(Parts):
    """The first blank, ascending values and nothing else: a third faster for knowing it."""

    def has_enough_solutions(self) -> bool:
        return True  # Counting uses `mrv`.

    def infer(self, board: Board) -> bool:
        return True

    def choose_cell(self, board: Board) -> int:
        return board.first_blank()

    def options(self, board: Board, cell: int) -> int:
        options = board.candidate_mask(cell)
        if options == 0:
            board._count_dead_end(cell, -1)  # No part listens.
        return options

    def in_order(self, cell: int, untried: int) -> Iterable[int]:
        return members(untried)


class WideParts(Parts):
    """A set of options is their number. Its words are kept here, for each cell."""

    _words: int
    _options: IntBuffer

    def __init__(self, parts: Sequence[Part], board: Board) -> None:
        super().__init__(parts, board)
        self._words = board.size // 64 + 1
        self._options = zeroed(board.cell_count * self._words, "Q")

    def count(self, options: int) -> int:
        return options

    def _candidates(self, board: Any, cell: int) -> Any:
        for word in range(cell * self._words, (cell + 1) * self._words):
            self._options[word] = board._domains[word]
        return board.candidate_count(cell)

    def _members(self, cell: int, options: int) -> Iterable[int]:
        for word in range(self._words):
            for place in members(self._options[cell * self._words + word]):
                yield 64 * word + place

    def _lowest(self, cell: int, options: int) -> int:
        word = 0
        while self._options[cell * self._words + word] == 0:
            word += 1
        return 64 * word + lowest(self._options[cell * self._words + word])

    def _without(self, cell: int, options: int, value: int) -> int:
        self._options[cell * self._words + (value >> 6)] ^= bit(value & 63)
        return options - 1


@cache
def parts_for(plain: Any, board: Any) -> type[Parts]:
    """A subclass whose functions take that class of board."""

    def narrowed(hint: Any) -> Any:
        if not (arguments := get_args(hint)):
            return (
                [narrowed(own) for own in hint]
                if isinstance(hint, list)
                else board
                if hint is Board
                else hint
            )
        return get_origin(hint)[tuple(map(narrowed, arguments))]

    hints = get_type_hints(plain, include_extras=True)
    own = {"__module__": __name__, "__annotations__": {n: narrowed(h) for n, h in hints.items()}}
    return type(f"{plain.__name__}For{board.__name__}", (plain,), own)


def _checked(rank: float) -> float:
    if isinstance(rank, tuple):
        fail("it must return one number, not a tuple")
    if not (rank <= 0 or rank > 0):
        fail("it returned NaN")
    return rank
