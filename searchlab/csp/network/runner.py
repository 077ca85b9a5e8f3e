"""One strategy on a constraint problem: builds its board, and checks its answer."""

from contextlib import suppress
from typing import Any

from searchlab.core.budget import Budget
from searchlab.core.errors import InputError
from searchlab.core.result import OnProgress, Status
from searchlab.csp.board import Board
from searchlab.csp.network.board import NetworkBoard
from searchlab.csp.network.local_board import LocalNetworkBoard
from searchlab.csp.network.model import Model, PredicateError
from searchlab.csp.network.result import Result
from searchlab.csp.result import BoardResult
from searchlab.csp.runner import BoardRunner
from searchlab.csp.strategy import Strategy
from searchlab.engine.choice import Engine
from searchlab.running.plugins import describe
from searchlab.running.runner import Runner


class NetworkRunner(BoardRunner):
    """For one run, on a fresh board."""

    result_type = Result

    def _load(self, instance: Model, seed: int) -> None:
        board = self._board
        (board._start_search if isinstance(board, Board) else board._start_run)(seed)

    def _checked(self, instance: Model) -> Result:
        try:
            values = self._values(instance)
            broken = next(instance.broken(values), None)
        except Exception as error:
            return Result(Status.ERROR, f"{self._name} returned a wrong answer: {describe(error)}")
        if broken:
            fault = f"it breaks a constraint on {instance.named(broken)}"
            return Result(Status.ERROR, f"{self._name} returned a wrong answer: {fault}")
        solution = dict(zip(instance.variables, values, strict=True))
        return Result(
            Status.SOLVED,
            solution=solution,
            picture=_picture(instance, solution) if self.draws else "",
        )

    def _values(self, model: Model) -> list[Any]:
        """In the order declared."""
        values: list[Any] = [None] * len(model.order)
        for cell, variable in enumerate(model.order):
            if (value := self._board._values[cell]) < 1:
                raise ValueError(f"{model.named([variable])} has no value")
            values[variable] = model.network.domains[cell][value - 1]
        return values


class ModelRunner(Runner):
    """It keeps nothing, since a model's tables may be large."""

    def __init__(self, strategy: Strategy, model: Model, engine: Engine) -> None:
        self._strategy, self._engine = strategy, engine
        with suppress(InputError):  # Each run reports it.
            self._runner(model)

    def _runner(self, model: Model) -> NetworkRunner:
        board = (LocalNetworkBoard if self._strategy.is_local else NetworkBoard)(model.network)
        return NetworkRunner(self._strategy, board, self._engine)

    def run(
        self, model: Model, /, budget: Budget, seed: int, on_progress: OnProgress
    ) -> BoardResult:
        try:
            runner = self._runner(model)
        except InputError as error:
            status = Status.ERROR if isinstance(error, PredicateError) else Status.INVALID
            return Result(status, str(error))
        runner.draws = self.draws
        return runner.run(model, budget, seed, on_progress)


def _picture(model: Model, solution: dict[Any, Any]) -> str:
    if model.picture == "queens":
        columns = range(1, len(solution) + 1)
        return "\n".join(" ".join(".Q"[c == own] for c in columns) for own in solution.values())
    return "\n".join(f"{variable} = {value}" for variable, value in solution.items())
