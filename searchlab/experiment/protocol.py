"""What a worker process and its parent say to each other: pickles, over pipes."""

import pickle
import sys
from typing import IO, Any

from searchlab.core.errors import UsageError
from searchlab.core.puzzle import Puzzle
from searchlab.core.result import Result, Status
from searchlab.experiment.plan import Setup
from searchlab.strategies.plugins import LOADED_FILES, describe, run_plugin_source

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

    try:
        return pickle.dumps((sys.path, LOADED_FILES, cloudpickle.dumps(setup)))
    except Exception as error:
        raise UsageError(
            f"a plug-in cannot be sent to a worker ({describe(error)}): "
            "put it in a file, and load that with searchlab.load_plugin"
        ) from error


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
