"""Bytes to text: compression, file types, encodings and line endings."""

import codecs
import io
import re
import select
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from searchlab.core.errors import InputError
from searchlab.reading.lines import Lines
from searchlab.reading.notices import Notices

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


class Stream(io.RawIOBase):
    """A byte stream whose start can be looked at, and that never waits to fill a buffer."""

    def __init__(self, inner: Any) -> None:
        self._inner, self.head, self.notices = inner, b"", Notices()
        while len(self.head) < _HEAD_BYTES and (more := self._read(CHUNK_BYTES)):
            self.head += more

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self.head = self.head[: len(buffer)], self.head[len(buffer) :]
        data = data or self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def is_array(self) -> bool:
        """Whether NumPy saved it."""
        return self.head.startswith(b"\x93NUMPY")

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
    after_return = False
    for text in _decoded(stream):
        if "\0" in text:
            raise InputError(
                "this is binary data, or UTF-16 with no byte-order mark: save it as UTF-8 text"
            )
        if text:
            has_half_ending = after_return and text.startswith("\n")
            after_return = text.endswith("\r")
            yield from filter(None, [plain_text(text[1:] if has_half_ending else text)])
        if stream.is_idle():
            yield ""


def _decoded(stream: Stream) -> Iterator[str]:
    """The first chunk that is not ASCII settles the encoding."""
    while (data := stream.read(CHUNK_BYTES)) and data.isascii():
        yield data.decode()
    if not data:
        return
    from bs4.dammit import UnicodeDammit  # Takes a tenth of a second.

    # It must be shown whole characters: so end on an ASCII byte, and fill the last code unit.
    while data[-1] > 127 and len(data) < 2 * CHUNK_BYTES and (more := stream.read(4)):
        data += more
    sample = data + b" " * (-len(data) % 4)
    # Latin-1 takes any bytes, so no declaration in the text, and no detector, is ever consulted.
    found = UnicodeDammit(sample, user_encodings=["utf-8", "cp1252", "latin-1"])
    chunks = chain([data], iter(lambda: stream.read(CHUNK_BYTES), b""))
    try:
        yield from codecs.iterdecode(chunks, str(found.original_encoding))
    except UnicodeDecodeError as error:
        raise InputError(
            f"the text begins as {found.original_encoding}, but later has the bytes "
            f"{error.object[error.start : error.end].hex(' ')}: save it again as UTF-8"
        ) from None


def plain_text(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    is_plain = text.isascii() and not any(odd in text for odd in "\x1a\f\v")
    return text if is_plain else text.translate(_LOOKALIKES)


def lines_of(stream: Stream) -> Lines:
    return Lines(text_chunks(stream), notices=stream.notices)
