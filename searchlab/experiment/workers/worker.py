"""The parent's side of a worker process. A run that hangs or crashes costs only itself."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import monotonic
from typing import Any

import psutil

from searchlab.core.budget import MIB
from searchlab.core.errors import UsageError
from searchlab.core.result import OnProgress, Status
from searchlab.experiment.workers import protocol
from searchlab.experiment.workers.protocol import Batch, Packed, PackedSetup
from searchlab.running.process_tree import ProcessTree
from searchlab.running.servers import send, start_server

# How far past its budget a plug-in may go before it is taken to be beyond the supervisor's reach.
_GRACE_SECONDS = 1.0
_LOADING_SECONDS = 5.0
_GRACE_BYTES = 64 * MIB
_WATCH_SECONDS = 0.05
_MOST_SHARED_KEPT = 64

OnLog = Callable[[int, str], object]


class Worker:
    def __init__(self, setup: PackedSetup, on_log: OnLog, on_progress: OnProgress = None) -> None:
        self._setup, self.on_log, self._on_progress = setup, on_log, on_progress
        self._process: Any = None
        self._pid, self.grace_seconds = 0, _GRACE_SECONDS
        self._engines: dict[str, str] = {}
        self._held: list[str] = []  # The digests of the shared data that the process has.
        self._started: float | None = None  # When the plug-in run now being watched began.
        self._is_ready = self._is_killed = self._is_loading = False
        self._unloadable: dict[str, Packed] = {}  # Such code is not waited for twice.
        self._killed_for: Status | None = None
        self._closed, self._changing = threading.Event(), threading.Lock()
        if setup.plugins:
            threading.Thread(target=self._watch, daemon=True).start()

    def run(self, batch: Batch) -> Iterator[Packed]:
        """A result for each run, in order."""
        waiting, retried = deque(batch.runs), False
        while waiting and self._start():
            with suppress(EOFError, OSError, pickle.UnpicklingError):
                runs = list(waiting), self._unloadable
                send(self._process.stdin, (*runs, batch.instances, self._to_hold(batch)))
                while waiting:
                    yield self._await(waiting[0][0])
                    waiting.popleft()
                    retried = False
                return
            result = self._post_mortem(name := waiting[0][0])
            # Built-in code does not crash, so it was killed from outside: try once more.
            retried = not retried and name not in self._setup.plugins
            if not retried and not self._closed.is_set():
                waiting.popleft()
                yield result

    def close(self) -> None:
        with self._changing:
            self._closed.set()
            if self._process:
                self._kill()
                self._process.wait()

    def release(self) -> None:
        """Close, and give back the pipes. Only for the thread that calls `run`."""
        self.close()
        self._close_pipes()

    def _start(self) -> bool:
        with self._changing:
            if self._closed.is_set() or self._process:
                return not self._closed.is_set()
            self._process = start_server(
                "searchlab.experiment.workers.serve",
                stderr=None if sys.__stderr__ else subprocess.DEVNULL,
                # A plug-in that iterates over a set repeats its counts, whatever Dask has set.
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONHASHSEED": "0"},
            )
            self._pid = self._process.pid
        with suppress(OSError):
            send(self._process.stdin, (self._setup.packed, bool(self._on_progress)))
        self._killed_for, self._is_ready, self._is_killed = None, False, False
        self._held = []
        return True

    def _to_hold(self, batch: Batch) -> dict[str, bytes | None]:
        kept = [key for key in self._held if key not in batch.shared][-_MOST_SHARED_KEPT:]
        wanted = {key: None if key in self._held else data for key, data in batch.shared.items()}
        self._held = [*kept, *wanted]
        return dict.fromkeys(kept) | wanted

    def _await(self, name: str) -> Packed:
        is_watched = name in self._setup.plugins
        self._started = monotonic() if is_watched and self._is_ready else None
        while True:
            kind, content = pickle.load(self._process.stdout)
            if kind == protocol.RESULT:
                self._started = None
                return tuple(content)
            if kind == protocol.LOADING:
                self._started, self._is_loading = monotonic() if is_watched else None, True
            elif kind == protocol.CALLING:
                self._started = monotonic() if is_watched else None
            elif kind == protocol.BUSY:
                self._started, self._is_loading = None, False
            elif kind == protocol.READY:
                self._engines[name], self._is_ready = content, True
                self._started = monotonic() if is_watched else None
            elif kind == protocol.LOG:
                self.on_log(*content)
            elif kind == protocol.PROGRESS and self._on_progress:
                if self._on_progress(content) and is_watched:  # It vouches for the run.
                    self._started = monotonic()
            elif kind == protocol.STARTED:
                self._pid = content  # On Windows, a virtual environment's python only launches it.
            elif kind == protocol.FAILED:
                raise UsageError(f"a worker could not start: {content}")

    def _watch(self) -> None:
        budget, watched, ticks = self._setup.budget, None, 0
        memory = memory_at_rest = 0
        while not self._closed.wait(_WATCH_SECONDS):
            with self._changing:
                # Ticks, not the clock: time during which this process was suspended must not count.
                watched, ticks = self._started, ticks + 1 if self._started == watched else 0
                before, memory = memory, self._memory() if self._process else 0
                memory_at_rest = memory_at_rest if ticks else before or memory
                if watched is None or self._process is None:
                    continue
                if self._process.poll() is not None:
                    self._kill()
                elif 0 < budget.timeout < ticks * _WATCH_SECONDS - self._grace():
                    self._killed_for = Status.TIMEOUT
                elif memory - memory_at_rest > budget.memory_bytes + _GRACE_BYTES:
                    self._killed_for = Status.MEMORY_LIMIT
                if self._killed_for:
                    self._kill()

    def _grace(self) -> float:
        return _LOADING_SECONDS if self._is_loading else self.grace_seconds

    def _kill(self) -> None:
        """With its descendants: one that a plug-in started would keep the pipes open."""
        if not self._is_killed:
            ProcessTree(self._process.pid).end()
        self._is_killed = True  # Once it is reaped, its id may go to another process.
        self._process.kill()

    def _memory(self) -> int:
        try:
            return psutil.Process(self._pid).memory_info().rss
        except psutil.Error:
            return 0

    def _post_mortem(self, name: str) -> Packed:
        seconds = monotonic() - self._started if self._started else None
        with self._changing:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            self._kill()
            code = self._process.wait()
            self._close_pipes()
            self._process = self._started = None
        ending = f"signal {-code}" if code < 0 else f"exit status {code}"
        status, reason = Status.ERROR, f"{name} ended its worker ({ending})"
        if self._killed_for:
            status = self._killed_for
            reason = f"{self._setup.budget.reason(status)}: {name} had to be killed"
        was_loading, self._is_loading = self._is_loading, False
        if was_loading and name in self._setup.plugins:
            self._unloadable[name] = status, f"{reason} as it was imported", "python"
            return self._unloadable[name]
        return status, reason, self._engines.get(name, ""), None, seconds

    def _close_pipes(self) -> None:
        for pipe in (self._process.stdin, self._process.stdout) if self._process else ():
            with suppress(OSError):
                pipe.close()
