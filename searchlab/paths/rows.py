"""The rows of a table of edges, nodes or queries, and the numbers in them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from searchlab.core.errors import InputError
from searchlab.reading.lines import Lines
from searchlab.reading.tables import normalised, split_fields

Row = tuple[int, list[str]]
"""A line's number and its fields."""

_HEAD_LINES = 60
_COMMENT = re.compile(r"\s*\"?(?:[#%]+(?:\s|$)|//|```|sep=.$)")
_RULE = re.compile(r"[-+=|: ]*[-=]{3}[-+=|: ]*")
_ATTRIBUTES = re.compile(r"\{(?:'.*)?\}\s*$")
_ATTRIBUTE = re.compile(r"'([^']*)': (?:np\.\w+\()?([-+.\de]+|inf|nan)\)?[,}]")
_SAVED_BY_NUMPY = re.compile(r"\d\.\d{18}e[-+]\d\d")
FROM = re.compile(
    r"(?:from|source|src|start|origin|initial|tail)\w*|u|s|(?:node|city|vertex)_?[1a]"
)
TO = re.compile(r"(?:to_|target|dst|dest|goal|end|head)\w*|to|v|t|(?:node|city|vertex)_?[2b]")
COST = re.compile(r"(?:cost|weight|dist|length|optimal)\w*|km|miles|w|d")


class Rows:
    """Decides on the separator from the first lines. Leaves out empty rows and comments."""

    def __init__(self, lines: Lines, attribute: str | None = None) -> None:
        """`attribute` is the one to take from a line as networkx writes it: A B {'weight': 3}"""
        self._lines, self._attribute = lines, attribute
        texts = [self._plain(text) for text in head_of(lines) if not _is_empty(text)]
        shapes = {mark: _shape(texts, mark) for mark in " \t;,|"}
        # A name may hold spaces, so they separate only where no mark does.
        self.delimiter = max(shapes, key=lambda mark: shapes[mark][0] * (1 if mark == " " else 2))
        _, self.width, self._margin = shapes[self.delimiter]
        """`width` is the usual number of fields."""

    def __iter__(self) -> Iterator[Row]:
        while (line := self._lines.take_checked()) is not None:
            yield from self.rows_in(self._lines.number, [line])

    def rows_in(self, first: int, lines: list[str]) -> Iterator[Row]:
        for number, line in enumerate(lines, first):
            if not _is_empty(line):
                fields = _fields(self._plain(line), self.delimiter)
                fields = fields if any(fields[: self._margin]) else fields[self._margin :]
                # A name may begin with #, but then its line is a whole row.
                if len(fields) == self.width or not line.lstrip().startswith(("#", "%")):
                    yield number, fields

    def _plain(self, line: str) -> str:
        def cost(attributes: re.Match[str]) -> str:
            numbers = dict(_ATTRIBUTE.findall(attributes[0]))
            name = self._attribute or ("weight" if len(numbers) != 1 else next(iter(numbers)))
            return str(numbers.get(name, "/".join(numbers)))

        line = _SAVED_BY_NUMPY.sub(lambda number: f"{float(number[0]):.17g}", line)
        return _ATTRIBUTES.sub(cost, line)

    def number(self, text: str, what: str) -> float:
        """Where fields are parted by semicolons, a comma is the decimal mark."""
        return number_in(text.replace(",", ".", self.delimiter == ";" and "." not in text), what)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.line = number
        raise


def head_of(lines: Lines) -> list[str]:
    """The first lines, which stay to be taken."""
    head: list[str] = []
    while len(head) < _HEAD_LINES and (line := lines.take_checked()) is not None:
        head.append(line)
    lines.put_back(*head)
    return head


def plain_columns(lines: list[str], delimiter: str, width: int) -> list[Sequence[str]] | None:
    """The quick way through a large file. None unless every line is a plain, whole row."""
    text = f"{delimiter}\0{delimiter}".join(lines)  # No text holds a NUL, so it marks a row's end.
    if any(mark in text for mark in ('"', "#", "%", "//", "`", "{", "e+0")):
        return None
    fields = text.split(delimiter.strip(" ") or None)
    ends = fields[width :: width + 1]
    if len(fields) + 1 != len(lines) * (width + 1) or ends.count("\0") != len(ends):
        return None
    if delimiter != " " and (" " in text or "\t" in text):
        fields = [field.strip() for field in fields]
    return [fields[at :: width + 1] for at in range(width)]


def number_in(text: str, what: str) -> float:
    if "," in text:
        if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
            raise InputError(
                f"the comma in {what}, {text}, may mark thousands or decimals: "
                "drop it, or write a point"
            )
        is_grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
        text = text.replace(",", "" if is_grouped else ".")
    with suppress(ValueError):
        return float(text)
    raise InputError(f"{what} {text[:40]!r} is not a number" if text else f"{what} is missing")


def is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?(?:[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?|inf)", text) is not None


def column_of(header: Sequence[str], names: re.Pattern[str]) -> int | None:
    return next(
        (at for at, name in enumerate(header) if names.fullmatch(normalised(name.lstrip("#%")))),
        None,
    )


def _is_empty(line: str) -> bool:
    return not line.strip(' \t,;|"') or bool(_COMMENT.match(line) or _RULE.fullmatch(line))


def _fields(line: str, delimiter: str) -> list[str]:
    fields = split_fields(line if '"' in line else line.partition(" # ")[0], delimiter)
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _shape(texts: list[str], delimiter: str) -> tuple[int, int, int]:
    """How many lines have the usual number of fields; that number; and the empty ones before."""
    rows = [fields for text in texts if len(fields := _fields(text, delimiter)) > 1]
    margin = min((next(at for at, field in enumerate(row) if field) for row in rows), default=0)
    # Of two counts that are as common, the later: a title comes first.
    widths = Counter(len(row) - margin for row in reversed(rows)).most_common(1) or [(1, 0)]
    return widths[0][1], widths[0][0], margin
