"""One strategy on Sudoku's board: loads each puzzle, and checks its answer."""

from collections.abc import Callable

from searchlab.core.result import Status
from searchlab.csp.runner import BoardRunner
from searchlab.csp.strategy import Strategy
from searchlab.engine.choice import Engine
from searchlab.sudoku.board import Board
from searchlab.sudoku.check import find_fault
from searchlab.sudoku.local_board import LocalBoard
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.result import Progress, Result


class GridRunner(BoardRunner):
    """Built once and used for many puzzles, since binding costs more than an easy search."""

    result_type = Result

    def __init__(self, strategy: Strategy, board: Board | LocalBoard, engine: Engine) -> None:
        super().__init__(strategy, board, engine)
        self._load_cells = engine.function(type(board)._load, self=type(board))

    def _load(self, instance: Puzzle, seed: int) -> None:
        self._load_cells(self._board, instance.cells, seed)

    def _checked(self, instance: Puzzle) -> Result:
        return checked_answer(self._name, instance, self._board._grid)

    def _progress(self, instance: Puzzle, seconds: float) -> Progress:
        board = self._board
        counts = board.steps, board.frontier_size, board.candidates_left()
        grid, conflicts = instance.with_cells(board._grid()), getattr(board, "conflicts", None)
        return Progress(seconds, *counts, grid, conflicts)


def runner_for(strategy: Strategy, puzzle: Puzzle, engine: Engine) -> GridRunner:
    return GridRunner(
        strategy, (LocalBoard if strategy.is_local else Board)(puzzle.geometry), engine
    )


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
