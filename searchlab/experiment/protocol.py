"""What a worker process and its parent say to each other: pickles, over pipes."""

import pickle
import sys
from dataclasses import replace
from typing import IO, Any

from searchlab.core.errors import UsageError
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import Result, Status
from searchlab.experiment.plan import Setup
from searchlab.strategies.plugins import LOADED_FILES, describe, run_plugin_source
from searchlab.strategies.strategy import Strategy

Job = tuple[str, Puzzle]
"""A strategy's name, and a puzzle for it."""

# Plain numbers and tuples: a message is sent for every run, and these pickle fastest.
RESULT, BUSY, READY, LOG, PROGRESS, FAILED = range(6)


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def pack_setup(setup: Setup) -> bytes:
    """Plug-in files travel as source, and code from a notebook or a script by value."""
    import cloudpickle

    strategies: list[Any] = [_Remade(s) if s._is_remakable else s for s in setup.strategies]
    try:
        pickled = cloudpickle.dumps(replace(setup, strategies=strategies))
        return pickle.dumps((sys.path, LOADED_FILES, pickled))
    except Exception as error:
        raise UsageError(
            f"a plug-in cannot be sent to a worker ({describe(error)}): "
            "put it in a file, load that with searchlab.load_plugin, and give its name"
        ) from error


class _Remade:
    """Unpickles as a new instance, so that a strategy may hold a lock, a file or a model."""

    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self._strategy), (), {"name": self._strategy.name}


def unpack_setup(packed: bytes) -> Setup:
    folders, files, pickled = pickle.loads(packed)
    sys.path += [folder for folder in folders if folder not in sys.path]
    for path, source in files.items():
        run_plugin_source(path, source)
    setup: Setup = pickle.loads(pickled)
    return setup


def pack_result(result: Result) -> tuple[Any, ...]:
    solution = result.solution and result.solution.cells
    counts = result.steps, result.guesses, result.backtracks, result.peak_frontier
    rest = result.seconds, *counts, result.fired, result.solutions
    return result.status.value, result.reason, result.engine, solution, *rest


def unpack_result(packed: tuple[Any, ...], puzzle: Puzzle) -> Result:
    status, reason, engine, solution, *rest = packed
    return Result(Status(status), reason, engine, solution and puzzle.with_cells(solution), *rest)
