"""One strategy on one board and one engine: runs it, times it and checks its answer."""

from collections.abc import Callable
from typing import Any

from searchlab.core.board import Board
from searchlab.core.budget import Budget, Progress, Stop, Supervisor
from searchlab.core.check import find_fault
from searchlab.core.geometry import Geometry
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import FINISHED, Result, Status
from searchlab.engine.choice import COMPILED, Engine
from searchlab.strategies.plugins import describe
from searchlab.strategies.strategy import Binding, Strategy, as_algorithm, users_code

OnProgress = Callable[[Progress], object] | None

NO_SOLUTION = "the search proved that there is no solution"


class Rig:
    """Built once and used for many puzzles, since binding costs more than an easy search."""

    def __init__(
        self, strategy: Strategy, geometry: Geometry, engine: Engine, board: Board | None = None
    ) -> None:
        self._strategy, self._engine = strategy, engine
        self._algorithm = as_algorithm(strategy)
        if self._algorithm:
            self.binding = self._algorithm._bind(engine, geometry)
        else:
            self.binding = Binding(strategy.search, lambda budget: ())
        # Frontiers keep to the memory budget themselves; users' code has to be watched.
        # The strides are the same for both, since each poll is on the clock.
        strides = (256, 1 << 16) if engine is COMPILED else (1, 256)
        self.supervisor = Supervisor(*strides, watch_memory=bool(users_code(strategy)))
        board = board or Board(geometry)
        board._poll = self.supervisor.poll
        self.board = engine.struct(board)
        self._load = engine.function(type(board)._load, self=Board)

    def run(self, puzzle: Puzzle, budget: Budget, seed: int, on_progress: OnProgress) -> Result:
        """Search a puzzle whose givens do not clash."""
        board, supervisor = self.board, self.supervisor
        self._load(board, puzzle.cells, seed % (1 << 32))
        search, arguments = self.binding.function, self.binding.arguments(budget)
        answer: Any = None
        failure: Status | str | None = None
        supervisor.start(board, puzzle, budget, on_progress)
        try:
            answer = search(board, *arguments)
        except Stop:
            pass
        except MemoryError:
            failure = Status.MEMORY_LIMIT
        except (Exception, SystemExit) as error:
            failure = f"{self._culprit()} failed: {describe(error)}"
        seconds = supervisor.seconds()
        if isinstance(supervisor.stopped, BaseException):
            raise supervisor.stopped
        failure = supervisor.stopped or failure
        if failure is None and 0 < budget.timeout < seconds:
            failure = Status.TIMEOUT
        if isinstance(failure, Status):
            result = Result(failure, budget.reason(failure))
        else:
            result = Result(Status.ERROR, failure) if failure else self._judge(puzzle, answer)
        return self._measured(result, seconds)

    def _culprit(self) -> str:
        part = self.binding.parts and self.binding.parts.running_part()
        return part.name if part and not part.is_built_in else self._strategy.name

    def _judge(self, puzzle: Puzzle, answer: Any) -> Result:
        name = self._strategy.name
        if type(answer).__name__ != "bool":  # NumPy's has the same name.
            wanted = "fill the board and return True, or return False"
            return Result(
                Status.ERROR, f"{name} returned {type(answer).__name__}: it must {wanted}"
            )
        if not answer:
            return Result(Status.UNSOLVABLE, NO_SOLUTION)
        return checked_answer(name, puzzle, self.board._grid)

    def _measured(self, result: Result, seconds: float) -> Result:
        board = self.board
        result.engine, result.seconds = self._engine.name, seconds
        result.steps, result.guesses = int(board.steps), int(board.guesses)
        result.backtracks, result.peak_frontier = board.backtracks, board.peak_frontier
        if not self._algorithm:  # A zero would claim that it had none; it may just not say.
            result.backtracks = result.backtracks or None
            result.peak_frontier = result.peak_frontier or None
        if self.binding.parts:
            result.fired = self.binding.parts.fired()
        if self.binding.solutions_found and result.status in FINISHED:
            result.solutions = self.binding.solutions_found()
        return result


def checked_answer(name: str, puzzle: Puzzle, grid: Callable[[], bytes]) -> Result:
    """The only way to `solved`, one puzzle at a time. Even reading a plug-in's grid may fail."""
    try:
        solution = puzzle.with_cells(grid())
        fault = find_fault(puzzle, solution)
    except (ValueError, TypeError) as error:
        fault = str(error)
    if fault:
        return Result(Status.ERROR, f"{name} returned a wrong grid: {fault}")
    return Result(Status.SOLVED, solution=solution)
