"""Commands as the user's shell takes them."""

import re
import shlex
import sys
from collections.abc import Iterable


def command_line(words: Iterable[str]) -> str:
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(
        word if re.fullmatch(r"[\w+:./\\-]+", word) else _quoted(word) for word in words
    )


def _quoted(word: str) -> str:
    """For cmd.exe, which knows only double quotes, and expands %NAME% even inside them."""
    word = re.sub(r'(\\*)("|%|\Z)', lambda end: end[1] * 2 + end[2].replace('"', '""'), word)
    return '"' + word.replace("%", '"^%"') + '"'
