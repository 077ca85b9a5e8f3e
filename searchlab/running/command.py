"""A user's command: split into words, checked before anything runs, and digested."""

import hashlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from searchlab.core.errors import UsageError

CommandLike = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_SHELL_WORD = re.compile(r"\|\|?|&&?|<|\d?>>?(&\d|/dev/null)?")
_SCRIPT = re.compile(r"[^;()=\n]+\.(py|js|mjs|ts|jar|java|rb|pl|php|sh|lua|jl|r|hs|exe|dll)", re.I)


class Command:
    """It runs in the folder in which it was made, so relative paths keep their meaning."""

    def __init__(self, given: CommandLike) -> None:
        self.words, self.folder = _words_of(given), os.getcwd()
        self.arguments = [_executable(self.words[0]), *self.words[1:]]
        script = next((word for word in self.words[1:] if not word.startswith("-")), "")
        if _SCRIPT.fullmatch(script) and not os.path.exists(script):
            raise UsageError(f"there is no file {script}")

    def digest(self) -> bytes:
        """Of the words, the executable, and every file that an argument names."""
        digest = hashlib.sha256(ascii(self.words).encode())
        for word in self.arguments:
            path = Path(self.folder, word.partition("=")[2] if word.startswith("-") else word)
            with suppress(OSError):
                if path.is_file():
                    with path.open("rb") as file:
                        digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.digest()


def _words_of(given: CommandLike) -> list[str]:
    items = _split(given) if isinstance(given, str) else given
    items = items if isinstance(items, Sequence) else [items]
    words = [os.fspath(item) if isinstance(item, os.PathLike) else item for item in items]
    if not all(isinstance(word, str) and "\0" not in word for word in words):
        raise UsageError(f"a command is text, or a list of words; got {given!r:.60}")
    if not words or not words[0]:
        raise UsageError("the command is empty")
    if isinstance(given, os.PathLike) and not os.path.dirname(words[0]):
        return [os.path.join(os.curdir, words[0])]  # A Path drops its "./".
    return words


def _split(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if sys.platform == "win32" else lexer.escape
    try:
        words = list(lexer)
    except ValueError as error:
        raise UsageError(f"cannot split the command: {str(error).lower()}") from None
    for word in filter(_SHELL_WORD.fullmatch, words):
        raise UsageError(f"no shell runs the command, so {word} means nothing: put it in a script")
    return [os.path.expanduser(word) for word in words]


def _executable(word: str) -> str:
    if found := shutil.which(word):
        _check_first_line(found)
        return os.path.abspath(found)  # Not resolved: a virtual environment's python is a link.
    if os.path.isdir(word):
        raise UsageError(f"{word} is a folder: name the program in it")
    if not os.path.exists(word):
        where = "file" if os.path.dirname(word) else "command"
        raise UsageError(f"there is no {where} {word}")
    if shutil.which(local := os.path.join(os.curdir, word)):
        raise UsageError(f"{word} is not on the PATH: write {local}")
    raise UsageError(f"{word} is not executable: put its interpreter first, or use chmod +x")


def _check_first_line(path: str) -> None:
    """The system's own words for these faults, such as "no such file", would mislead."""
    if sys.platform == "win32" or not os.access(path, os.R_OK):
        return
    with open(path, "rb") as file:
        head = file.read(256)
    line, cure = head.partition(b"\n")[0], "put its interpreter first in the command"
    if not line.startswith(b"#!"):
        if b"\0" not in head:
            raise UsageError(f"{path} has no #! line: {cure}")
    elif line.endswith(b"\r"):
        raise UsageError(f"{path} has Windows line ends, which spoil its #! line: {cure}")
    elif not os.path.exists(interpreter := os.fsdecode(b"".join(line[2:].split()[:1]))):
        raise UsageError(f"{path} asks for {interpreter!r}, which is not there: {cure}")
