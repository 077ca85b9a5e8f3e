"""Adjacency lists: on each line a node, then its neighbours, perhaps each with a cost."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from searchlab.core.errors import InputError
from searchlab.paths.graph.arcs import BOTH, FORWARD, Arcs
from searchlab.paths.graph.doubts import settle_names
from searchlab.reading.cells import is_number, number_in
from searchlab.reading.lines import Lines, at_line
from searchlab.reading.tables import END, holds_data

_MARKED = re.compile(r"""\s*("[^"]+"|[^\s:,;{"][^:,;\t{"]{0,200}?)\s*(?::|->|→)""")
_PAIRS = re.compile(r"\s*[^\s,]+((?:\s+[^\s,]+,[\d.]+)*)\s*")
_FIELD = re.compile(r""""[^"]+"|(?:(?!->)[^\s,;:=()\[\]{}"→])+""")


class Neighbours(NamedTuple):
    line: int
    node: str
    fields: list[str]
    gaps: list[str]
    """The marks between the fields."""


def are_lists(head: list[str]) -> bool:
    texts = _texts(head)
    pairs = [len(found[1].split()) for found in map(_PAIRS.fullmatch, texts) if found]
    is_networkx = any(line.startswith("# GMT ") for line in head[:3]) and "{" not in "".join(texts)
    return is_networkx or _are_marked(texts) or (len(pairs) > len(texts) / 2 and max(pairs) > 1)


def _texts(head: list[str]) -> list[str]:
    return [text for text in head if holds_data(text) and not END.fullmatch(text)]


def _are_marked(texts: list[str]) -> bool:
    """A name in an edge list may hold a colon too, but then no space follows it."""
    marked = [found for found in map(_MARKED.match, texts) if found]
    is_spaced = any(found.string[found.end() :][:1] in " \t" for found in marked)
    return is_spaced and len(marked) > len(texts) / 2


def read_lists(lines: Lines) -> Arcs:
    """Bare lists, as networkx writes them, have each edge once, so they go both ways."""
    arcs, head = Arcs(), lines.head()
    is_marked = _are_marked(_texts(head))
    if not (rows := _rows(lines, is_marked)):
        return arcs
    has_costs = _has_costs(rows)
    way = FORWARD if is_marked or has_costs else BOTH
    for row in rows:
        arcs.number(row.node)
    for row in rows:
        with at_line(row.line):
            if not has_costs:
                for name in row.fields:
                    arcs.add(row.node, name, 1, way)
            elif len(row.fields) % 2 or not all(map(is_number, row.fields[1::2])):
                cure = "give every neighbour a cost or none, and quote names that hold spaces"
                raise InputError(f"expected pairs of a neighbour and a cost: {cure}")
            else:
                for name, cost in zip(row.fields[::2], row.fields[1::2], strict=True):
                    arcs.add(row.node, name, number_in(cost, "the cost"), way)
        arcs.place(row.line)
    if is_marked and not has_costs and all(len(row.fields) % 2 == 0 for row in rows):
        cure = "write a cost as in 2(5)"
        if any(is_number(name) for row in rows for name in row.fields):
            lines.notices.assumed(rows[0].line, f"every number is taken as a neighbour: {cure}")
    settle_names(arcs, rows[0].line, lines.notices)
    arcs.note_one_way(rows[0].line, lines.notices)
    return arcs


def _rows(lines: Lines, is_marked: bool) -> list[Neighbours]:
    rows: list[Neighbours] = []
    has_ended = False
    for text in _statements(lines, is_marked):
        node = _MARKED.match(text) if is_marked else _FIELD.search(text)
        if text.lstrip().startswith("#"):
            continue
        if END.fullmatch(text):
            has_ended = True
        elif has_ended or not (node or rows):
            lines.notices.unused_line(lines.number, text)
        elif not node:
            raise InputError("expected a node, a colon and its neighbours", lines.number)
        else:
            found = list(_FIELD.finditer(text, node.end()))
            gaps = [text[one.end() : other.start()].strip() for one, other in pairwise(found)]
            name, fields = node[1 if is_marked else 0], [field[0].strip("\"'") for field in found]
            if is_marked and "(" in text[node.end() : found[0].start() if found else 0]:
                gaps = ["(", *gaps[1:]]
            if " " in name and '"' not in name and "" in gaps and not any(map(is_number, fields)):
                raise InputError("quote the names that hold spaces", lines.number)
            rows.append(Neighbours(lines.number, name.strip("\"'"), fields, gaps))
    return rows


def _statements(lines: Lines, is_marked: bool) -> Iterator[str]:
    """A line may hold several, as in `A: B C; B: C`. In `A: B: 3; C: 4`, the colons mark costs."""
    for line in filter(holds_data, lines):
        pieces = (text := line.partition(" # ")[0]).split(";")
        marks = [piece.count(":") for piece in pieces if piece.strip()]
        is_several = is_marked and set(marks) == {1} and not text.lstrip().startswith("#")
        yield from filter(str.strip, pieces) if is_several else [text]


def _has_costs(rows: list[Neighbours]) -> bool:
    """Marks show which fields are pairs; so do numbers, where the nodes are words."""
    for row in rows:
        if len(set(row.gaps[:2])) == 2 or {"(", ":", "="} & set(row.gaps[:1]):
            return True
    are_words = not any(is_number(row.node) for row in rows)
    return are_words and any(is_number(cost) for row in rows for cost in row.fields[1::2])
