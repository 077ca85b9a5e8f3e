"""The graphs of the 9th DIMACS challenge: `p sp NODES ARCS`, then `a FROM TO COST`."""

import re

from searchlab.core.errors import InputError
from searchlab.paths.graph.network import Arcs, check_size
from searchlab.paths.rows import number_in
from searchlab.reading.lines import Lines

_PROBLEM = re.compile(r"\W*p\W+sp\W+([0-9]{1,30})\W+([0-9]{1,30})\W*", re.IGNORECASE)
_SEPARATORS = str.maketrans(',;"', "   ")


def is_dimacs(head: list[str]) -> bool:
    return any(map(_PROBLEM.fullmatch, head))


def read_dimacs(lines: Lines) -> Arcs:
    while (line := lines.take_checked()) is not None and not _PROBLEM.fullmatch(line):
        if re.match(r"a\s+\d+\s+\d+", line):
            break
    if not (problem := _PROBLEM.fullmatch(line or "")):
        raise InputError("the line `p sp NODES ARCS` must come before the arcs", lines.number)
    check_size(int(problem[1]), promised := int(problem[2]), first := lines.number)
    arcs, found = Arcs(max(int(problem[1]), 1)), 0
    while (line := lines.take_checked()) is not None:
        fields = line.split()
        if len(fields) != 4 or fields[0] != "a":
            fields = line.translate(_SEPARATORS).lower().split()
            if not fields or fields[0][0] in "c#":
                continue
        try:
            if len(fields) != 4 or fields[0] != "a":
                raise InputError(f"expected `a FROM TO COST`, not {line[:40]!r}")
            arcs.add(fields[1], fields[2], number_in(fields[3], "the cost"))
        except InputError as error:
            error.line = lines.number
            raise
        found += 1
    if found != promised:
        cause = "the file may be cut short" if found < promised else "correct that line"
        raise InputError(
            f"this line promises {promised:,} arcs, but there are {found:,}: {cause}", first
        )
    return arcs
