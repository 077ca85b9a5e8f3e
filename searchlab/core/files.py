"""Writes files so that a failure harms none, and reads back only what is undamaged."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_DIGEST_BYTES = 32


@contextmanager
def named_errors(path: object) -> Iterator[None]:
    """An error in writing names no file, or a temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextmanager
def replacing(path: Path, keeps_after: tuple[type[BaseException], ...] = ()) -> Iterator[BinaryIO]:
    """An unbuffered file that takes the path's place, unless an error ends the block.

    After one of `keeps_after` it still does, if anything was written.
    """
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")

    def finish() -> None:
        file.close()
        with named_errors(path):
            with suppress(OSError):
                partial.chmod(target.stat().st_mode)
            partial.replace(target)

    with named_errors(path):
        file = partial.open("xb", buffering=0)
    try:
        file.name = str(path)
        yield file
    except keeps_after:
        if file.tell():
            finish()
        raise
    else:
        finish()
    finally:
        file.close()
        partial.unlink(missing_ok=True)


def write_all(file: BinaryIO, data: bytes) -> None:
    """To an unbuffered file, which may take less at a time."""
    try:
        while data:
            data = data[file.write(data) :]
    except OSError:
        with named_errors(file.name):
            raise


def write_whole(path: Path, data: bytes) -> None:
    """Completely or not at all."""
    with replacing(path) as file:
        write_all(file, data)


def write_cached(path: Path, key: bytes, data: bytes) -> None:
    """A cache that cannot be written only costs time."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, hashlib.sha256(key + data).digest() + data)


def read_cached(path: Path, key: bytes) -> bytes | None:
    """None if the file is missing or damaged, or was written for another key."""
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:_DIGEST_BYTES] == hashlib.sha256(key + stored[_DIGEST_BYTES:]).digest():
            return stored[_DIGEST_BYTES:]
    return None
