"""Reads graphs to colour: DIMACS's `.col` files, and every form that a path's graph may take."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import InputError, TooLargeError, UsageError
from searchlab.csp.network.classics import colouring
from searchlab.csp.network.kinds import ColouringOptions
from searchlab.csp.network.model import Model
from searchlab.csp.network.problem import MAX_PAIRS, check_count
from searchlab.paths.graph.arcs import ONE_WAY, Arcs
from searchlab.paths.graph.graphml import GraphML, is_xml
from searchlab.paths.graph.options import GraphOptions
from searchlab.paths.graph.reader import arcs_in
from searchlab.paths.graph.values import is_edge
from searchlab.reading.bundled import bundled_sets
from searchlab.reading.lines import HEAD_LINES, Lines, at_line, split_comment
from searchlab.reading.reader import Reader
from searchlab.reading.source import Stream, lines_of
from searchlab.reading.tables import END, holds_data

_PROBLEM = re.compile(r"(?i)\W*p\W+(?:edges?|col)\W+(\d{1,18})\W+(\d{1,18})\W*")
_EDGE = re.compile(r'(?i)\W*e[\s,;|"]+(-?\d+)[\s,;|"]+(-?\d+)[\s,;|"]*')
_COMMENT = re.compile(r"(?i)\W*c\b|\s*#")
_STATED = re.compile(r"(?i)\W*[c#]\W+(?:colou?rs: *(?P<colours>\d{1,9})|name: *(?P<name>.*?))\W*")
_NEEDS_COLOURS = "the graph needs a number of colours: give --colours K"


class ColouringReader(Reader):
    """A comment above a graph may state its `name:` and its `colours:`."""

    def __init__(self, options: ColouringOptions) -> None:
        self._colours = options.colours
        self._options = GraphOptions(column=options.column, form=options.form)

    def make(self, value: Any) -> Model:
        if not self._colours:
            raise UsageError(_NEEDS_COLOURS)
        if not isinstance(value, Iterable):
            raise InputError(f"expected a graph's edges, not {value!r:.40}")
        return Model(colouring(value, self._colours))

    def is_one(self, values: Sequence[Any]) -> bool:
        return is_edge(values[0])

    def sets(self) -> dict[str, Path]:
        return bundled_sets("colouring")

    def nothing_found(self) -> str:
        return "no graph found: expected two nodes on each line, or DIMACS's `p edge NODES EDGES`"

    def parse(self, stream: Stream, source: str) -> Iterator[BaseEntry[Model]]:
        """A damaged graph is an invalid entry, and the last."""
        has_tags, lines = is_xml(stream), lines_of(stream)
        graphs = _in_any_form(stream if has_tags else lines, self._options)
        try:
            for line, above, arcs in graphs:
                found = filter(None, map(_STATED.fullmatch, above))
                stated = {key: text for at in found for key, text in at.groupdict().items() if text}
                if not (self._colours or "colours" in stated):
                    raise UsageError(f"{source}:{line}: {_NEEDS_COLOURS}")
                model = _model(arcs, self._colours or int(stated["colours"]))
                yield BaseEntry(line, model, name=stated.get("name", ""))
        except TooLargeError:
            raise
        except InputError as error:
            yield BaseEntry(error.line or 1, None, str(error))


def _model(arcs: Arcs, colours: int) -> Model:
    check_count(arcs.count or len(arcs.numbers))
    names = range(1, arcs.count + 1) if arcs.count else list(arcs.numbers)
    edges = [(names[a], names[b]) for a, b in zip(arcs.tails, arcs.heads, strict=True)]
    for line, (node, other) in zip(reversed(arcs.lines), reversed(edges), strict=False):
        if node == other:
            raise InputError(f"the node {node!r:.40} is joined to itself, so has no colour", line)
    return Model(colouring(edges, colours, names))


def _in_any_form(
    text: Stream | Lines, options: GraphOptions
) -> Iterator[tuple[int, list[str], Arcs]]:
    """Each graph, after its line and the lines that may state things of it."""
    if isinstance(text, Stream):
        yield 1, [], GraphML(text, options.column).read()
    elif not options.form and _is_dimacs(text):
        yield from _in_dimacs(text)
    else:
        head, arcs = text.head(), arcs_in(text, options)
        text.notices.withdraw(ONE_WAY)
        if arcs.count or arcs.numbers:
            yield 1, head, arcs


def _is_dimacs(lines: Lines) -> bool:
    with lines.looking_ahead():
        texts = (line for line in lines if holds_data(line) and not _COMMENT.match(line))
        head = [split_comment(text)[0] for text in islice(texts, HEAD_LINES)]
    return any(map(_PROBLEM.fullmatch, head)) or (
        sum(bool(_EDGE.fullmatch(text)) for text in head) > len(head) / 2
    )


def _in_dimacs(lines: Lines) -> Iterator[tuple[int, list[str], Arcs]]:
    """Each `p` line begins a graph."""
    first, promised, arcs = 0, 0, Arcs()
    above: list[str] = []
    comments: list[str] = []
    for line in lines:
        text, number = split_comment(line)[0], lines.number
        if first and (edge := _EDGE.fullmatch(text)):
            with at_line(number):
                arcs.add(edge[1], edge[2], 1)
            arcs.place(number)
        elif problem := _PROBLEM.fullmatch(text):
            if first:
                yield first, above, _checked(arcs, promised, first)
            first, promised, above, comments = number, int(problem[2]), comments, []
            with at_line(number):
                check_count(nodes := int(problem[1]))
                if promised > 2 * MAX_PAIRS:  # They may be listed both ways.
                    raise TooLargeError(f"there are {promised:,} edges: the limit is {MAX_PAIRS:,}")
                if not nodes:
                    raise InputError("the graph has no nodes")
            arcs = Arcs(nodes)
        elif _COMMENT.match(line):
            comments.append(line)
        elif re.match(r"(?i)\W*[ep]\W+(?:\d|edge|col)", text):
            wanted = "`e NODE NODE`" if first else "`p edge NODES EDGES` before any edge"
            raise InputError(f"expected {wanted}, not {line[:40]!r}", number)
        elif holds_data(line) and not END.fullmatch(line):
            lines.notices.unused_line(number, line)
    yield first, above, _checked(arcs, promised, first)


def _checked(arcs: Arcs, promised: int, line: int) -> Arcs:
    """An edge that is listed both ways may be counted once or twice."""
    found = len(arcs.tails)
    distinct = len(set(map(frozenset, zip(arcs.tails, arcs.heads, strict=True))))
    if promised not in (found, distinct):
        cure = "if the file is not cut short, correct" if found < promised else "correct"
        fault = f"this line promises {promised:,} edges, but there are {found:,}"
        raise InputError(f"{fault}: {cure} the number", line)
    return arcs
