"""The rows and fields of delimited text."""

import csv
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from searchlab.reading.lines import MAX_LINE, Lines

DELIMITERS = "\t,;|"
_MOST_LINES_IN_A_FIELD = 200
_lock = threading.RLock()


@contextmanager
def long_fields() -> Iterator[None]:
    """The csv module's limit belongs to the whole process, so it is put back."""
    with _lock:
        before = csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
        try:
            yield
        finally:
            csv.field_size_limit(before)


def normalised(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.strip(" \t\"'").lower())


def next_record(
    lines: Lines, delimiter: str, is_rule: Callable[[str], bool]
) -> tuple[int, list[str], list[str]] | None:
    """The next row's line number, its fields, and every line that was taken to get it."""
    taken: list[str] = []
    while (line := lines.take_checked()) is not None:
        taken = [*taken[-_MOST_LINES_IN_A_FIELD:], line]
        if not line.strip(f' \t"{delimiter}') or line.lstrip().startswith(("#", "```")):
            continue
        if delimiter == "|" and is_rule(line.strip()):
            continue
        number = lines.number
        more = _rest_of_quoted_field(line, lines, delimiter) if line.count('"') % 2 else []
        return number, split_fields("\n".join([line, *more]), delimiter), taken + more
    return None


def _rest_of_quoted_field(line: str, lines: Lines, delimiter: str) -> list[str]:
    """The lines that a quoted field runs on to. A stray quote takes none."""
    more: list[str] = []
    while len(more) < _MOST_LINES_IN_A_FIELD and (following := lines.take_checked()) is not None:
        more.append(following)
        if sum(map(len, more)) > MAX_LINE:
            break
        if following.count('"') % 2:
            with suppress(csv.Error), long_fields():
                whole = [f"{text}\n" for text in (line, *more)]
                if len(list(csv.reader(whole, delimiter=delimiter, strict=True))) == 1:
                    return more
            break
    lines.put_back(*more)
    return []


def split_fields(text: str, delimiter: str) -> list[str]:
    if '"' in text and (text.count('"') % 2 == 0 or "\n" in text):
        with suppress(csv.Error), long_fields():
            fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            return [field.strip() for field in fields]
    return [field.strip(' \t"') for field in text.split(delimiter.strip(" ") or None)]
