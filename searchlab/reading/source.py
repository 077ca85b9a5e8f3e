"""Bytes to text: compression, file types, encodings and line endings."""

import codecs
import io
import re
import select
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from searchlab.core.errors import InputError

CHUNK_BYTES = 1 << 18
_HEAD_BYTES = 16
_IDLE_SECONDS = 0.25

_TYPE_IT = "type the puzzle as text, with . for blanks"
_IMAGE = f"an image: {_TYPE_IT}"
_UNSUPPORTED = {
    rb"PK\x03\x04": "a zip file, such as .xlsx, .ods or .npz: save the sheet as CSV, or unzip it",
    rb"\xd0\xcf\x11\xe0": "an .xls or .doc file: save it as CSV or plain text",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0": _IMAGE,
    rb"%PDF": f"a PDF: {_TYPE_IT}",
    rb"\{\\rtf": "rich text: save it as plain text",
    rb"PAR1": "a Parquet file: export it as CSV",
    rb"\x80[\x02-\x05]": "a pickle, which could run code: save it as JSON or .npy",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|\x28\xb5\x2f\xfd": "compressed, but not by gzip: unpack it",
}
_ENCODINGS = {
    rb"\xff\xfe\0\0|\0\0\xfe\xff": "utf-32",
    rb"\xff\xfe|\xfe\xff": "utf-16",
    rb"[^\0]\0[^\0]\0": "utf-16-le",
    rb"\0[^\0]\0[^\0]": "utf-16-be",
}
# What word processors and drawing characters stand for.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\x1a", "")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000\f\v", " ")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("│┃║┆┊╎", "|")
    | dict.fromkeys("─━═", "=")
    | {"…": "...", "·": ".", "\u2212": "-", "\u2013": "-", "“": '"', "”": '"'}
    | {chr(0xFF10 + digit): str(digit) for digit in range(10)}
)

_STRAYS = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))


class Stream(io.RawIOBase):
    """A byte stream whose start can be looked at, and that never waits to fill a buffer."""

    def __init__(self, inner: Any) -> None:
        self._inner, self.head = inner, b""
        while len(self.head) < _HEAD_BYTES and (more := self._read(CHUNK_BYTES)):
            self.head += more

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self.head = self.head[: len(buffer)], self.head[len(buffer) :]
        data = data or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def is_idle(self) -> bool:
        """Whether a pipe or terminal has gone quiet, perhaps waiting for an answer."""
        with suppress(OSError, ValueError, TypeError):
            return not self.head and not select.select([self._inner], [], [], _IDLE_SECONDS)[0]
        return False

    def _read(self, size: int) -> bytes:
        if self._inner is None:
            return b""
        data: bytes = getattr(self._inner, "read1", self._inner.read)(size)
        if not data:
            self._inner = None  # A terminal would wait for a second end of input.
        return data


def unpacked(raw: Any) -> Stream:
    stream = Stream(raw)
    if stream.head.startswith(b"\x1f\x8b"):
        import gzip

        stream = Stream(gzip.GzipFile(fileobj=stream))
    for magic, what in _UNSUPPORTED.items():
        if re.match(magic, stream.head, re.DOTALL):
            raise InputError(f"this is {what}")
    return stream


def text_chunks(stream: Stream) -> Iterator[str]:
    """The text, with every line ending as \\n. An empty chunk says that the input is idle."""
    marked = (name for mark, name in _ENCODINGS.items() if re.match(mark, stream.head))
    encoding = next(marked, "utf-8")
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder, after_return = codecs.getincrementaldecoder(encoding)(errors), False
    while data := stream.read(CHUNK_BYTES):
        if "\0" in (text := _without_strays(decoder.decode(data))):
            raise InputError("this is binary data, not text: save the puzzles as plain text")
        if text:
            text, after_return = text.removeprefix("\n" * after_return), text.endswith("\r")
            yield from filter(None, [plain_text(text)])
        if stream.is_idle():
            yield ""
    yield from filter(None, [_without_strays(decoder.decode(b"", final=True))])


def plain_text(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    is_plain = text.isascii() and not any(odd in text for odd in "\x1a\f\v")
    return text if is_plain else text.translate(_LOOKALIKES)


def _without_strays(text: str) -> str:
    """Bytes that are not UTF-8 are Windows-1252. They may first come long after the head."""
    return text if text.isascii() else text.translate(_STRAYS)
