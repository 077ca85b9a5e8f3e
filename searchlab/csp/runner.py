"""One strategy on one board and one engine: runs it and checks its answer."""

from abc import abstractmethod
from typing import Any, ClassVar

from searchlab.core.arguments import whole_number
from searchlab.core.authors import is_built_in
from searchlab.core.budget import Budget
from searchlab.core.counters import NEVER
from searchlab.core.result import FINISHED, BaseProgress, OnProgress, Status
from searchlab.core.room import set_aside
from searchlab.csp.base_board import BaseBoard
from searchlab.csp.local_board import LocalBoard
from searchlab.csp.result import COUNTERS, BoardResult
from searchlab.csp.strategy import Strategy
from searchlab.engine.choice import Engine
from searchlab.running.runner import NO_SOLUTION, Runner
from searchlab.running.supervisor import NO_ANSWER, Ending, Supervisor


class BoardRunner(Runner):
    result_type: ClassVar[type[BoardResult]]

    def __init__(self, strategy: Strategy, board: BaseBoard, engine: Engine) -> None:
        self._name, self.search, self._engine = (
            strategy.name,
            strategy.bound_to(board, engine),
            engine,
        )
        self._is_local = isinstance(board, LocalBoard)
        self.supervisor = Supervisor(board, engine, watch_memory=bool(strategy.users_code()))
        self._board: Any = self.supervisor.counters

    @abstractmethod
    def _load(self, instance: Any, seed: int) -> None: ...

    @abstractmethod
    def _checked(self, instance: Any) -> BoardResult:
        """The answer on the board. This is the only way to `solved`."""

    def _progress(self, instance: Any, seconds: float) -> BaseProgress:
        return BaseProgress(seconds, self._board.steps, self._board.frontier_size)

    def run(
        self, instance: Any, /, budget: Budget, seed: int, on_progress: OnProgress
    ) -> BoardResult:
        board, search = self._board, self.search

        def report(seconds: float) -> object:
            return on_progress and on_progress(self._progress(instance, seconds))

        self._load(instance, seed % (1 << 32))
        arguments, room = set_aside(search.arguments, budget.memory_bytes)
        ending = self.supervisor.run(
            budget, search.function, *arguments, report=on_progress and report, room=room
        )
        result = self._judge(instance, ending)
        result.engine, result.seconds = self._engine.name, ending.seconds
        # A plug-in may have reported a float, or worse.
        for name in ("steps",) if self._is_local else COUNTERS:
            try:
                setattr(
                    result, name, whole_number(name, round(getattr(board, name)), 0, NEVER >> 3)
                )
            except (ValueError, TypeError, OverflowError):
                result.status, result.solution = Status.ERROR, None
                result.reason = f"{self._name} failed: its {name} is not a count"
        if search.is_method:  # A zero would claim that it had none; it may just not say.
            result.backtracks = result.backtracks or None
            result.peak_frontier = result.peak_frontier or None
        if search.parts:
            result.fired = search.parts.fired()
        if search.solutions_found and result.status in FINISHED:
            result.solutions = search.solutions_found()
        return result

    def _judge(self, instance: Any, ending: Ending) -> BoardResult:
        name, returned = self._name, type(ending.answer).__name__
        if ending.status is Status.ERROR:
            part = self.search.parts and self.search.parts.running_part(self._board)
            name = part.name if part and not is_built_in(part.function) else name
            return self.result_type(Status.ERROR, f"{name} failed: {ending.reason}")
        if ending.status:
            return self.result_type(ending.status, ending.reason)
        if returned != "bool":  # NumPy's has the same name.
            wanted = "fill the board and return True, or return False"
            return self.result_type(Status.ERROR, f"{name} returned {returned}: it must {wanted}")
        if not ending.answer and self._is_local:
            return self.result_type(Status.GAVE_UP, NO_ANSWER)
        if not ending.answer:
            return self.result_type(Status.UNSOLVABLE, NO_SOLUTION)
        return self._checked(instance)
