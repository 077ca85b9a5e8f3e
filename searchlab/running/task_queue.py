"""Work on a stream of tasks in threads, reading only a little ahead."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import Any

LARGEST_BATCH = 256
_BATCH_SECONDS = 0.05
_WAIT_SECONDS = 0.1  # On Windows, Ctrl-C does not end a wait.
_FINISHED = object()

Consumer = Callable[[Iterator[list[Any]]], Iterable[Any]]
"""Takes batches of tasks, and yields one result for each task."""


def next_batch_size(size: int, seconds: float) -> int:
    """Quick runs travel together, to save on messages; slow ones alone, to share work evenly."""
    return max(1, min(2 * size, int(size * _BATCH_SECONDS / max(seconds, 1e-6)), LARGEST_BATCH))


class TaskQueue:
    """One thread puts tasks in, each consumer has a thread, and the caller takes the results."""

    def __init__(self, consumers: Sequence[Consumer], largest_batch: int = LARGEST_BATCH) -> None:
        self._threads = [Thread(target=self._consume, args=(c,), daemon=True) for c in consumers]
        self._todo, self._done, self._room = (SimpleQueue[Any]() for _ in range(3))
        for position in range(4 * largest_batch * len(consumers)):
            self._room.put(position)
        self._largest_batch, self._count, self._is_stopped = largest_batch, 0, False
        self._input_error: BaseException | None = None

    def put(self, task: object) -> None:
        """Waits for room. Raises InterruptedError once nobody wants the results."""
        if self._is_stopped or self._room.get() is _FINISHED:
            raise InterruptedError
        self._todo.put((self._count, task))
        self._count += 1

    def put_all(self, tasks: Iterable[object]) -> None:
        for task in tasks:
            self.put(task)

    def results(
        self,
        produce: Callable[[], object],
        in_order: bool = True,
        on_stop: Callable[[], object] = tuple,
    ) -> Generator[Any, None, None]:
        """`produce` calls `put`. `on_stop` makes the consumers give up what they are doing."""
        for thread in (Thread(target=self._produce, args=(produce,), daemon=True), *self._threads):
            thread.start()
        early: dict[int, object] = {}
        due, running = 0, len(self._threads)
        try:
            while running:
                try:
                    item = self._done.get(timeout=_WAIT_SECONDS)
                except Empty:
                    continue
                if isinstance(item, Exception):
                    raise item
                if item is _FINISHED:
                    running -= 1
                    continue
                early[item[0] if in_order else due] = item[1]
                while due in early:
                    yield early.pop(due)
                    self._room.put(due)
                    due += 1
        finally:
            self._is_stopped = True
            self._room.put(_FINISHED)
            self._todo.put(_FINISHED)
            on_stop()
            for thread in self._threads:  # Compiled code must not outlive the interpreter.
                thread.join(1)
        if self._input_error:
            raise self._input_error

    def _produce(self, produce: Callable[[], object]) -> None:
        try:
            produce()
        except BaseException as error:
            self._input_error = error  # Raised once the results before it are out.
        self._todo.put(_FINISHED)

    def _consume(self, consumer: Consumer) -> None:
        positions: deque[int] = deque()

        def batches() -> Iterator[list[Any]]:
            size = 1
            while batch := self._take(min(size, self._largest_batch)):
                started = monotonic()
                positions.extend(position for position, _ in batch)
                yield [task for _, task in batch]
                size = next_batch_size(len(batch), monotonic() - started)

        try:
            for result in consumer(batches()):
                self._done.put((positions.popleft(), result))
            self._done.put(_FINISHED)
        except Exception as error:
            self._done.put(error)

    def _take(self, most: int) -> list[tuple[int, Any]]:
        """Waits for one task, but not for more: the input may be waiting for its answer."""
        batch: list[tuple[int, Any]] = []
        while len(batch) < most and not self._is_stopped:
            try:
                item = self._todo.get(block=not batch)
            except Empty:
                break
            if item is _FINISHED:
                self._todo.put(item)  # For the other consumers.
                break
            batch.append(item)
        return batch
