"""What the named columns of a table of edges hold, in a file or a DataFrame."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import BACKWARD, BOTH, FORWARD
from searchlab.paths.headings import COST, FROM, TO
from searchlab.reading.cells import is_number, normalised
from searchlab.reading.notices import Notices
from searchlab.reading.tables import column_of

NO_COLUMN = "none"
OPTION_CURE = "choose with --column NAME, or give --column none for a cost of 1"

_MEASURE = re.compile(
    r"(?:.*[_(])?(?:cost|weight|wt|dist|distance|length|len|far|km|miles|met(?:er|re)s|time"
    r"|duration|hours|minutes|mins?|seconds|secs?|latency|delay|price|fare|fee|toll)(?:[_(/)].*)?"
)
_LABEL = re.compile(r"|(?:\w+_|osm|edge)?id|index|key|name|label|type|unnamed.*")
_DATE = re.compile(r"(?:\w+_)?(?:year|date|timestamp)|(?:start|end|arrival|departure)_time")
_ONE_WAY = re.compile(r"(?:is_?)?(?:one_?way|directed)")
_TWO_WAY = re.compile(r"(?:is_?)?(?:two_?way|undirected|bidirectional|both_?ways)")
_KIND = re.compile(r"(?:edge_?)?type|direction")

_YES, _NO = ("yes", "y", "true", "t", "1", "1.0"), ("no", "n", "false", "f", "0", "0.0")
_WORDS = (
    dict.fromkeys(("directed", "oneway", "one_way", "one-way", "forward"), FORWARD)
    | dict.fromkeys(("undirected", "mutual", "twoway", "two_way", "two-way", "both"), BOTH)
    | dict.fromkeys(("reverse", "backward"), BACKWARD)
)
_IS_ONE_WAY = dict.fromkeys(_YES, FORWARD) | dict.fromkeys(_NO, BOTH)
_IS_ONE_WAY |= _WORDS | dict.fromkeys(("-1", "-1.0"), BACKWARD)
_IS_TWO_WAY = dict.fromkeys(_YES, BOTH) | dict.fromkeys(_NO, FORWARD)


class Direction(NamedTuple):
    at: int
    name: str
    ways: dict[str, int]

    def way(self, cell: str, unsaid: int) -> int:
        if (way := self.ways.get(cell.lower()) if cell else unsaid) is None:
            words = "yes or no" if "yes" in self.ways else "directed or undirected"
            raise InputError(f"the {self.name} {cell[:40]!r} is no direction: write {words}")
        return way


class Columns(NamedTuple):
    tail: int = 0
    head: int = 1
    cost: int | None = None
    width: int = 2
    """The most fields that a row may have."""
    direction: Direction | None = None
    way: int = BOTH
    """Of an edge that does not say."""


def named_ends(header: Sequence[str]) -> tuple[int, int] | None:
    tail, head = column_of(header, FROM), column_of(header, TO)
    return None if tail is None or head is None else (tail, head)


def columns_named(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    chosen: Sequence[int] | None,
    notices: Notices,
    cure: str = OPTION_CURE,
) -> Columns:
    """`rows` are the first few. `chosen` has the user's column of costs, or is empty for none."""
    names = [normalised(name.partition(" # ")[0]) for name in header]
    cells = [[row[at] for row in rows if at < len(row)] for at in range(len(names))]
    direction = _direction(header, names, cells)
    free = [at for at in range(len(names)) if not (direction and at == direction.at)]
    if not (ends := named_ends(header)):
        plain = [at for at in free if not (is_measure(names[at]) or at in (chosen or ()))]
        places = [at for at in plain if not _is_never_cost(names[at])]
        places = places if len(places) > 1 else [at for at in plain if names[at]]
        ends = (places[0], places[1]) if len(places) > 1 else (0, 1)
    others = [at for at in free if at not in ends]
    is_osmnx = names[:3] == ["u", "v", "key"] and "osmid" in names
    if chosen is None and is_osmnx and costs_its_length(names):
        chosen = [names.index("length")]
    if chosen is None:
        numeric = [at for at in others if any(re.search(r"\d", cell) for cell in cells[at])]
        usable = [at for at in others if at in numeric or COST.fullmatch(names[at])]
        if not named_ends(header) and others == usable == [2] and not _is_never_cost(names[2]):
            chosen = others  # A header in other words: the columns are as with no header.
        else:
            usable = [
                at for at in usable if is_measure(names[at]) or any(map(is_number, cells[at]))
            ]
            name = cost_among([header[at] for at in usable], cure)
            chosen = [at for at in usable if header[at] == name]
    cost = next(iter(chosen), None)
    if cost in ends:
        raise InputError(f"the cost cannot be in the column {header[cost]!r}: it holds nodes")
    if is_osmnx:
        notices.unused(rest_of_osmnx(NO_COLUMN if cost is None else header[cost]))
        # It has a row for each way of a street, unless `to_undirected` added from and to.
        return Columns(*ends, cost, len(header), None, BOTH if "from" in names else FORWARD)
    for at in others:
        if at != cost and (header[at] or any(cells[at])):
            notices.unused(f"the column {header[at] or at + 1!r}")
    return Columns(*ends, cost, len(header), direction)


def costs_its_length(names: Collection[str]) -> bool:
    """For OSMnx's edges, which may have a time too. A user may have added a cost."""
    return "length" in names and "weight" not in names and "cost" not in names


def rest_of_osmnx(cost: str) -> str:
    """It has too many attributes to name."""
    return "OSMnx's attributes" + f" other than {cost!r}" * (cost != NO_COLUMN)


def cost_among(numeric: Sequence[str], cure: str = OPTION_CURE) -> str | None:
    """Of columns or attributes that hold numbers, the one whose name says that it is a cost."""
    names = [name for name in numeric if not _is_never_cost(normalised(name))]
    measures = [name for name in names if is_measure(normalised(name))]
    usual = [name for name in measures if COST.fullmatch(normalised(name))]
    if len(usual) == 1 and normalised(usual[0]).startswith(("cost", "weight")):
        return usual[0]
    if len(measures) == 1:
        return measures[0]
    if names:
        choices = " or ".join(map(repr, measures or names))[:200]
        raise InputError(f"the cost may be {choices}: {cure}")
    return None


def is_measure(name: str) -> bool:
    return bool(COST.fullmatch(name) or _MEASURE.fullmatch(name)) and not _is_never_cost(name)


def _is_never_cost(name: str) -> bool:
    return any(names.fullmatch(name) for names in (_LABEL, _DATE, _ONE_WAY, _TWO_WAY))


def _direction(header: Sequence[str], names: list[str], cells: list[list[str]]) -> Direction | None:
    for pattern, ways in ((_ONE_WAY, _IS_ONE_WAY), (_TWO_WAY, _IS_TWO_WAY), (_KIND, _WORDS)):
        for at, name in enumerate(names):
            # A type may as well be a kind of road.
            if pattern.fullmatch(name) and (
                pattern is not _KIND or any(cell.lower() in ways for cell in cells[at])
            ):
                return Direction(at, header[at], ways)
    return None
