"""What a worker process and its parent say to each other: pickles, over pipes."""

import io
import linecache
import marshal
import pickle
import sys
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType
from typing import Any, NamedTuple, cast

import cloudpickle

from searchlab.core.budget import Budget
from searchlab.core.errors import UsageError
from searchlab.core.result import BaseResult, Status
from searchlab.core.shared import Shared, derived
from searchlab.experiment.plan import Task
from searchlab.running.plugins import LOADED_FILES, describe, run_plugin_source
from searchlab.running.program import BaseProgram
from searchlab.running.solver import Setup
from searchlab.running.strategy import BaseStrategy

Packed = tuple[Any, ...]
"""A result's arguments."""
Outcome = tuple[Task, BaseResult]

# Plain numbers and tuples: a message is sent for every run, and these pickle fastest.
RESULT, BUSY, READY, LOG, PROGRESS, FAILED, STARTED, LOADING, CALLING = range(9)

_held: dict[str, Shared] = {}


class PackedSetup(NamedTuple):
    """Plug-in files travel as source, and code from a notebook or a script by value."""

    packed: bytes
    budget: Budget
    plugins: frozenset[str]
    """The strategies that call users' code in the worker. A program has a watchdog instead."""

    @classmethod
    def of(cls, setup: Setup) -> "PackedSetup":
        strategies = [_Remade(s) if s.is_remakable else s for s in setup.strategies]
        pickled = _pickled((type(setup), vars(setup) | {"strategies": strategies}))
        inside = (s for s in setup.strategies if not isinstance(s, BaseProgram))
        plugins = frozenset(s.name for s in inside if setup.users_code(s))
        # A notebook's cells are in no file, and its problems are compiled from their source.
        cells = {name: own for name, own in linecache.cache.items() if own[1:2] == (None,)}
        return cls(pickle.dumps((sys.path, LOADED_FILES, cells, pickled)), setup.budget, plugins)


class _Remade:
    """Unpickles as a new instance, so that a strategy may hold a lock, a file or a model."""

    def __init__(self, strategy: BaseStrategy) -> None:
        self._strategy = strategy

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self._strategy), (), {"name": self._strategy.name}


def unpack_setup(packed: bytes) -> Setup:
    folders, files, cells, pickled = pickle.loads(packed)
    linecache.cache.update(cells)
    sys.path += [folder for folder in folders if folder not in sys.path]
    for path, source in files.items():
        run_plugin_source(path, source)
    setup_type, fields = pickle.loads(pickled)
    return cast(Setup, setup_type(**fields))


class Batch(NamedTuple):
    """Runs, packed so that whoever only passes them on never loads a user's class."""

    runs: list[tuple[str, int]]
    """Each one's strategy and seed."""
    instances: bytes
    shared: dict[str, bytes]
    """The maps and the like that the instances use, by digest. Each stays packed apart."""

    @classmethod
    def of(cls, tasks: Sequence[Task]) -> "Batch":
        valid = [task for task in tasks if task.instance is not None]
        shared: dict[str, bytes] = {}
        instances = _pickled([task.instance for task in valid], shared)
        return cls([(task.strategy, task.seed) for task in valid], instances, shared)


def unpack_instances(instances: bytes, shared: dict[str, bytes | None]) -> list[Any]:
    """`shared` lists all that this process is to hold, with None for what it has already."""
    held = {key: _held[key] if data is None else pickle.loads(data) for key, data in shared.items()}
    _held.clear()
    _held.update(held)
    return list(pickle.loads(instances))


def _held_as(digest: str) -> Shared:
    return _held[digest]


@derived
def _packed_once(shared: Shared) -> bytes:
    return _pickled(shared)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    shared: dict[str, bytes] | None

    def reducer_override(self, thing: object) -> Any:
        if isinstance(thing, CodeType):  # cloudpickle would drop the name of its file.
            return marshal.loads, (marshal.dumps(thing),)
        if self.shared is None or not isinstance(thing, Shared):
            return super().reducer_override(thing)
        self.shared[thing.digest] = _packed_once(thing)
        return _held_as, (thing.digest,)


def outcomes(setup: Setup, tasks: Sequence[Task], answers: Iterable[Packed]) -> Iterator[Outcome]:
    """Each task of a batch with its result, for as long as the worker answers."""
    answers = iter(answers)
    for task in tasks:
        packed = ("invalid", task.entry.reason) if task.instance is None else next(answers, None)
        if packed is None:
            return
        yield task, setup.family.result(Status(packed[0]), *packed[1:])


def _pickled(thing: object, shared: dict[str, bytes] | None = None) -> bytes:
    pickler = _Pickler(file := io.BytesIO())
    pickler.shared = shared
    try:
        pickler.dump(thing)
        return file.getvalue()
    except Exception as error:
        raise UsageError(
            f"a plug-in cannot be sent to a worker ({describe(error)}): "
            "put it in a file, load that with searchlab.load_plugin, and give its name"
        ) from error
