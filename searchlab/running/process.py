"""Runs a command on a line of input, within a budget and a cap on what it prints."""

import subprocess
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from threading import Event, Thread
from time import perf_counter
from typing import Any, NamedTuple

from searchlab.core.budget import Budget
from searchlab.core.result import Status
from searchlab.running.process_tree import ProcessTree
from searchlab.running.servers import APART

MAX_OUTPUT = 128 << 10
_POLL_SECONDS = 0.1
_DRAIN_SECONDS = 0.3


class Job(NamedTuple):
    words: Sequence[str]
    folder: str
    environment: dict[str, str]
    line: str
    budget: Budget


class Exit(NamedTuple):
    seconds: float
    code: int
    """Negative for a signal."""
    limit: Status | None
    output: str
    errors: str
    has_flooded: bool


class _Tail(Thread):
    """Keeps the end of what a pipe gives. A thread, since Windows cannot poll a pipe."""

    def __init__(self, pipe: Any) -> None:
        super().__init__(daemon=True)
        self._pipe, self._kept, self.size = pipe, b"", 0
        self.start()

    def run(self) -> None:
        with self._pipe:
            while chunk := self._pipe.read(MAX_OUTPUT):
                self._kept, self.size = (self._kept + chunk)[-MAX_OUTPUT:], self.size + len(chunk)

    def text(self) -> str:
        self.join(_DRAIN_SECONDS)  # A daemon that got away may hold the pipe for ever.
        return self._kept.decode("utf-8-sig", "replace")


def run_process(job: Job, on_start: Callable[[int], object], abandoned: Event) -> Exit:
    """The run is over when the process itself exits. Raises OSError if it cannot start."""
    pipe, ended, started = subprocess.PIPE, SimpleQueue[float](), perf_counter()
    process: Any = subprocess.Popen(
        job.words,
        0,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        cwd=job.folder,
        env=job.environment,
        **APART,
    )

    def wait() -> None:
        with suppress(OSError), process.stdin:  # It need not read, and a line fits in any pipe.
            process.stdin.write(f"{job.line}\n".encode())
        process.wait()  # With a timeout this would poll, and blur short times.
        ended.put(perf_counter())

    Thread(target=wait, daemon=True).start()
    tree = ProcessTree(process.pid)
    try:
        on_start(process.pid)
        output, errors = _Tail(process.stdout), _Tail(process.stderr)
        seconds, limit = _watch(tree, ended, output, started, job.budget, abandoned)
    finally:
        tree.end()
    texts = output.text(), errors.text()
    return Exit(seconds, process.wait(), limit, *texts, output.size > MAX_OUTPUT)


def _watch(
    tree: ProcessTree,
    ended: SimpleQueue[float],
    output: _Tail,
    started: float,
    budget: Budget,
    abandoned: Event,
) -> tuple[float, Status | None]:
    """Until it exits, floods, is abandoned or meets a limit. Returns its time, and that limit."""
    allowed = budget.timeout or inf
    while (seconds := perf_counter() - started) < allowed:
        with suppress(Empty):
            seconds = ended.get(timeout=min(_POLL_SECONDS, allowed - seconds)) - started
            break
        if output.size > MAX_OUTPUT or abandoned.is_set():
            return perf_counter() - started, None
        if tree.resident_bytes() > budget.memory_bytes:
            return perf_counter() - started, Status.MEMORY_LIMIT
    return seconds, None if seconds < allowed else Status.TIMEOUT
