"""A worker process: makes the runs that its parent sends, and reports each as it ends."""

import logging
import os
import pickle
import random
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import IO, Any

from searchlab.experiment.preparing import shared_by
from searchlab.experiment.workers import protocol
from searchlab.running.plugins import describe
from searchlab.running.servers import send


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides when to stop.
    # The pipes move aside, so that a plug-in's print() or input() cannot disturb them.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    messages: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, messages), daemon=True).start()
    log = logging.getLogger("searchlab")
    log.addHandler(logging.NullHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        _work(messages, outbox)
    except BrokenPipeError:
        os._exit(0)


def _listen(inbox: IO[bytes], messages: SimpleQueue[Any]) -> None:
    """Ends the process once the parent is gone, even in the middle of a search."""
    try:
        while True:
            messages.put(pickle.load(inbox))
    finally:
        if hasattr(os, "killpg") and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)  # With whatever a plug-in started.
        os._exit(0)


def _work(messages: SimpleQueue[Any], outbox: IO[bytes]) -> None:
    def report(progress: object) -> None:
        send(outbox, (protocol.PROGRESS, progress))

    @contextmanager
    def calling() -> Iterator[None]:
        """The time limit holds for users' code, though the run has not begun."""
        send(outbox, (protocol.CALLING, None))
        try:
            yield
        finally:
            send(outbox, (protocol.BUSY, None))

    send(outbox, (protocol.STARTED, os.getpid()))
    packed, wants_progress = messages.get()
    try:
        setup = protocol.unpack_setup(packed)
        solvers = {strategy.name: setup.solver(strategy) for strategy in setup.strategies}
    except Exception as error:
        send(outbox, (protocol.FAILED, describe(error)))
        return
    # Only now: the parent has given the notices that come of loading plug-ins.
    logging.getLogger("searchlab").addHandler(_Forwarder(outbox))
    while True:
        runs, unloadable, *batch = messages.get()
        instances = protocol.unpack_instances(*batch)
        # After a crash, only the last runs of a batch are still to be made.
        for (name, seed), instance in zip(runs, instances[-len(runs) :], strict=True):
            solver = solvers[name]
            if name in unloadable:
                send(outbox, (protocol.RESULT, unloadable[name]))
                continue
            if not solver.is_prepared(instance):
                send(outbox, (protocol.LOADING, None))
                solver.strategy.load_code()
                send(outbox, (protocol.BUSY, None))
                instance.build_tables(calling)
                send(outbox, (protocol.READY, solver.prepare(instance)))
            if solver.is_plugin:
                if any(data.is_news(f"tables of {name}") for data in shared_by(instance).values()):
                    send(outbox, (protocol.BUSY, None))  # Each map's are outside the time limit.
                    solver.strategy.build_tables(instance)
                    send(outbox, (protocol.CALLING, None))
                _seed_libraries(seed)
            result = solver.search(instance, report if wants_progress else None, seed)
            if solver.is_in_doubt(result):
                send(outbox, (protocol.BUSY, None))
                result = solver.checked(instance, result)
            send(outbox, (protocol.RESULT, result.packed()))


def _seed_libraries(seed: int) -> None:
    """So that a plug-in that draws on `random` or `numpy.random` repeats its counts."""
    seed %= 1 << 32
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
    if compiled := sys.modules.get("searchlab.engine.conveniences"):
        compiled.seed_compiled_code(seed)


class _Forwarder(logging.Handler):
    def __init__(self, outbox: IO[bytes]) -> None:
        super().__init__()
        self._outbox = outbox

    def emit(self, record: logging.LogRecord) -> None:
        send(self._outbox, (protocol.LOG, (record.levelno, record.getMessage())))
