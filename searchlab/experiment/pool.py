"""Spreads runs over worker processes on this machine."""

import logging
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from searchlab.core.result import Result, Status
from searchlab.experiment.plan import Setup, Task
from searchlab.experiment.worker import Briefing, OnLog, Worker
from searchlab.strategies.rig import OnProgress

Outcome = tuple[Task, Result]

_LARGEST_BATCH = 256
_BATCH_SECONDS = 0.05
_FINISHED = object()


def run_in_pool(
    setup: Setup,
    tasks: Iterable[Task],
    jobs: int,
    in_order: bool = False,
    on_progress: OnProgress = None,
) -> Generator[Outcome, None, None]:
    """Each task with its result, as they finish or in order. Reads only a little ahead."""
    briefing, on_log = Briefing.of(setup), log_once()
    workers = [Worker(briefing, on_log, on_progress) for _ in range(jobs)]
    line = _Line(room=4 * _LARGEST_BATCH * jobs)
    threading.Thread(target=line.feed, args=(tasks,), daemon=True).start()
    for worker in workers:
        threading.Thread(target=line.drive, args=(worker,), daemon=True).start()
    try:
        yield from line.outcomes(jobs, in_order)
    finally:
        line.stop()
        for worker in workers:
            worker.close()


def run_batch(worker: Worker, tasks: Sequence[Task]) -> Iterator[Result]:
    results = worker.run([(task.strategy, task.puzzle) for task in tasks if task.puzzle])
    for task in tasks:
        result = next(results, None) if task.puzzle else Result(Status.INVALID, task.entry.reason)
        if result is None:
            return  # The worker was closed.
        yield result


def next_batch_size(size: int, seconds: float) -> int:
    """Quick runs travel together, to save on messages; slow ones alone, to share work evenly."""
    return max(1, min(2 * size, int(size * _BATCH_SECONDS / max(seconds, 1e-6)), _LARGEST_BATCH))


def log_once() -> OnLog:
    """Every worker has the same things to say."""
    seen: set[str] = set()

    def log(level: int, message: str) -> None:
        if message not in seen:
            seen.add(message)
            logging.getLogger("searchlab").log(level, "%s", message)

    return log


class _Line:
    """One thread feeds tasks in, one drives each worker, and the caller takes the outcomes."""

    def __init__(self, room: int) -> None:
        self._todo: SimpleQueue[Any] = SimpleQueue()
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._room: SimpleQueue[bool] = SimpleQueue()
        for _ in range(room):
            self._room.put(True)
        self._is_stopped = False
        self._input_error: BaseException | None = None

    def feed(self, tasks: Iterable[Task]) -> None:
        try:
            for item in enumerate(tasks):
                self._room.get()
                if self._is_stopped:
                    break
                self._todo.put(item)
        except Exception as error:
            self._input_error = error  # Raised once the runs before it are in.
        self._todo.put(_FINISHED)

    def drive(self, worker: Worker) -> None:
        size = 1
        try:
            while batch := self._take(size):
                started = monotonic()
                results = run_batch(worker, [task for _, task in batch])
                for (position, task), result in zip(batch, results, strict=False):
                    self._done.put((position, task, result))
                size = next_batch_size(len(batch), monotonic() - started)
            self._done.put(_FINISHED)
        except Exception as error:
            self._done.put(error)
        finally:
            worker.release()

    def outcomes(self, drivers: int, in_order: bool) -> Iterator[Outcome]:
        early: dict[int, Outcome] = {}
        due = 0
        while drivers:
            item = self._done.get()
            if isinstance(item, Exception):
                raise item
            if item is _FINISHED:
                drivers -= 1
                continue
            early[item[0] if in_order else due] = item[1:]
            while due in early:
                yield early.pop(due)
                self._room.put(True)
                due += 1
        if self._input_error:
            raise self._input_error

    def stop(self) -> None:
        self._is_stopped = True
        self._room.put(True)
        self._todo.put(_FINISHED)

    def _take(self, most: int) -> list[tuple[int, Task]]:
        """Waits for one task, but not for more: the input may be waiting for its answer."""
        batch: list[tuple[int, Task]] = []
        while len(batch) < most and not self._is_stopped:
            try:
                item = self._todo.get(block=not batch)
            except Empty:
                break
            if item is _FINISHED:
                self._todo.put(item)  # For the other drivers.
                break
            batch.append(item)
        return batch
