"""Machine code on disk. Does not import Numba.

Not Numba's own cache: that loads a damaged file, numbers its files without a lock, and ignores most
of its settings. Here each function has a file named for all that its code depends on.
"""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import llvmlite
from llvmlite import binding
from platformdirs import user_cache_path

from searchlab.core.files import read_cached, write_cached

_NEVER_COMPILED = {"api", "cli", "experiment", "formats", "playback", "reading", "report", "view"}


def load(name: str, signature: str) -> bytes | None:
    return read_cached(*_place(name, signature))


def save(name: str, signature: str, code: bytes) -> None:
    write_cached(*_place(name, signature), code)


def _place(name: str, signature: str) -> tuple[Path, bytes]:
    key = ascii((name, signature, _setting())).encode()
    file = f"{name.rpartition('.')[2]}-{hashlib.sha256(key).hexdigest()[:16]}.nbc"
    return user_cache_path("searchlab") / _package_fingerprint() / file, key


@cache
def _setting() -> object:
    numba = Path(getattr(find_spec("numba"), "origin", None) or ".")
    files = [numba.parent / "_version.py", Path(".numba_config.yaml")]
    return (
        *(sys.implementation.cache_tag, llvmlite.__version__, binding.get_process_triple()),
        *(binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten()),
        sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_")),
        [file.read_bytes() for file in files if file.is_file()],
    )


@cache
def _package_fingerprint() -> str:
    """Of all the sources that may be compiled, since a function inlines those that it calls."""
    root = Path(__file__).parent.parent
    files = sorted(file for file in root.rglob("*.py") if file.parent.name not in _NEVER_COMPILED)
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:16]
