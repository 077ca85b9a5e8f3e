"""A process with all that it started: their memory, and ending them."""

import os
import signal
from contextlib import suppress

import psutil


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
