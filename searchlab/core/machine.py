"""How much memory a search may take before the system would kill it."""

import mmap
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

_PROGRAM_BYTES = 384 << 20  # Python, Numba and pandas, in a parent and its worker.


@cache
def machine_share(root: Path = Path("/")) -> int:
    """Three quarters of the machine's memory, or of what its container has to spare."""
    if not hasattr(os, "sysconf"):
        return sys.maxsize
    spare = [max(limit - _PROGRAM_BYTES, limit // 8) for limit in _container_limits(root)]
    return min([os.sysconf("SC_PHYS_PAGES") * mmap.PAGESIZE, *spare]) * 3 // 4


def is_address_space_limited() -> bool:
    """As by `ulimit -v`. Then memory counts as soon as it is reserved, used or not."""
    if sys.platform == "win32":
        return False
    import resource

    limits = (resource.getrlimit(which)[0] for which in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return any(limit != resource.RLIM_INFINITY for limit in limits)


def resident_bytes() -> int:
    return int(_process(os.getpid()).memory_info().rss)


@cache
def _process(pid: int) -> Any:
    """Making one takes longer than asking it."""
    import psutil

    return psutil.Process(pid)


def _container_limits(root: Path) -> Iterator[int]:
    """Of this process's control group and those above it, in version 2 or 1."""
    listing = root / "proc/self/cgroup"
    for line in listing.read_text().splitlines() if listing.exists() else ():
        _, controller, group = line.split(":", 2)
        if name := {"": "memory.max", "memory": "memory.limit_in_bytes"}.get(controller):
            for folder in (Path(group.lstrip("/")), *Path(group.lstrip("/")).parents):
                with suppress(OSError, ValueError):  # It is missing, or says "max".
                    yield int((root / "sys/fs/cgroup" / controller / folder / name).read_text())
