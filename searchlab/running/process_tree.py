"""Ends a process with all that it started, even if whoever started it is killed first.

Run as a script, this file is the *guard*: it hears which trees are running, and ends those that
are left when its input closes. The system closes that however its owner dies.
"""

import atexit
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import IO, Any, cast

import psutil

APART: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
"""For `Popen`: a process group of its own, which holds its orphans too and gets no Ctrl-C."""


class ProcessTree:
    """Of a process that was started `APART`."""

    def __init__(self, pid: int) -> None:
        self._pid, self._members = pid, set[psutil.Process]()
        with suppress(psutil.Error):
            self._members.add(psutil.Process(pid))

    def resident_bytes(self) -> int:
        self._look()
        total = 0
        for member in self._members:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total

    def end(self) -> None:
        self._look()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self._pid, signal.SIGKILL)
        for member in self._members:
            with suppress(psutil.Error):
                member.kill()

    def _look(self) -> None:
        """Members are remembered, since one may leave the group and then lose its parent."""
        found = set[psutil.Process]()
        for member in sorted(self._members, key=lambda member: member.pid):
            with suppress(psutil.Error):
                if member not in found and member.is_running():
                    found |= {member, *member.children(recursive=True)}
        self._members = found


@contextmanager
def guarded(pid: int) -> Iterator[ProcessTree]:
    """The tree ends with the block, or with this process."""
    _tell_guard(pid)
    tree = ProcessTree(pid)
    try:
        yield tree
    finally:
        tree.end()
        _tell_guard(pid)


@cache
def start_guard() -> IO[bytes]:
    """Returns its input, once it is idle and can no longer disturb a timing."""
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    guard = subprocess.Popen(
        [sys.executable, "-P", __file__], 0, stdin=pipe, stdout=pipe, stderr=nowhere, **APART
    )
    with cast(IO[bytes], guard.stdout) as ready:
        ready.read(1)
    inbox = cast(IO[bytes], guard.stdin)
    atexit.register(lambda: (inbox.close(), guard.poll()))
    return inbox


def _tell_guard(pid: int) -> None:
    """Once when a tree starts, and once when it has ended."""
    with suppress(OSError):
        start_guard().write(b"%d\n" % pid)


def _guard() -> None:
    print(flush=True)
    running = set[int]()
    for line in sys.stdin:
        running ^= {int(line)}
    for pid in running:
        ProcessTree(pid).end()


if __name__ == "__main__":
    _guard()
