"""The textbook's constraint problems."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Set
from itertools import islice
from typing import Any

from searchlab.core.arguments import whole_number
from searchlab.core.authors import is_networkx
from searchlab.core.errors import InputError, TooLargeError
from searchlab.csp.network.constraints import Apart
from searchlab.csp.network.problem import MAX_PAIRS, MAX_VALUES, Problem

_WORD = r"[^\W_]+"
_SIDE = rf"{_WORD}(?:[+-]{_WORD})*"


def queens(n: int) -> Problem:
    """A variable for each row, from 0 at the top. Its value is the queen's column, from 1."""
    if (n := whole_number("the number of queens", n, 1)) > MAX_VALUES:
        raise TooLargeError(f"there are {n:,} queens: the limit is {MAX_VALUES:,}")
    problem = Problem(dict.fromkeys(range(n), range(1, n + 1)))
    for gap in range(1, n):
        problem._add_pairs(Apart(gap), range(n - gap), range(gap, n))
    problem._title, problem._picture = f"{n} queens", "queens"
    return problem


def colouring(edges: Any, colours: int, nodes: Iterable[Hashable] = ()) -> Problem:
    """A variable for each node: first `nodes`, then the others as they are met. Colours are from 1.

    `edges` is a collection of pairs, a dict of each node's neighbours, a DataFrame, or networkx's.
    """
    if (colours := whole_number("colours", colours, 1)) > MAX_VALUES:
        raise TooLargeError(f"there are {colours:,} colours: the limit is {MAX_VALUES:,}")
    named, edges = _nodes_and_edges(edges)
    numbers = {node: number for number, node in enumerate(dict.fromkeys([*nodes, *named]))}
    pairs: dict[tuple[int, ...], None] = {}
    for edge in islice(edges, 2 * MAX_PAIRS + 1):
        try:
            first, second = (numbers.setdefault(node, len(numbers)) for node in edge)
        except (TypeError, ValueError):
            raise InputError(f"an edge must be a pair of nodes; got {edge!r:.60}") from None
        if first == second:
            raise InputError(
                f"the node {next(iter(edge))!r:.40} is joined to itself, so has no colour"
            )
        pairs[min(first, second), max(first, second)] = None
    if not numbers:
        raise InputError("the graph has no nodes")
    problem = Problem(dict.fromkeys(numbers, range(1, colours + 1)))
    problem._add_pairs(Apart(), [pair[0] for pair in pairs], [pair[1] for pair in pairs])
    problem._title = f"{len(numbers)} nodes, {len(pairs)} edges, {colours} colours"
    problem._picture = "graph"
    return problem


def _nodes_and_edges(graph: Any) -> tuple[Iterable[Hashable], Iterable[Any]]:
    if hasattr(graph, "columns"):
        from searchlab.paths.graph.values import arcs_from  # It needs NumPy.

        names = list((arcs := arcs_from(graph, None)).numbers)
        return names, [(names[a], names[b]) for a, b in zip(arcs.tails, arcs.heads, strict=True)]
    graph = getattr(graph, "adj", graph)
    if isinstance(graph, Mapping) and not isinstance(graph, Set):  # networkx's edges are both.
        return graph, [(a, b) for a, others in graph.items() for b in _neighbours(a, others)]
    return (), (edge[:2] for edge in graph) if is_networkx(type(graph)) else graph


def _neighbours(node: Hashable, others: Any) -> Iterable[Hashable]:
    if isinstance(others, str | None):
        return (others or "").replace(",", " ").split()
    if not isinstance(others, Iterable):
        raise InputError(f"the neighbours of {node!r:.40} must be a collection; got {others!r:.40}")
    return others


def cryptarithm(text: str) -> Problem:
    """A variable for each letter of a sum such as `SEND + MORE = MONEY`, as they are met."""
    plain = re.sub(r"\s*([+=-])\s*", r"\1", str(text).strip().upper().replace("==", "="))
    if not re.fullmatch(f"{_SIDE}={_SIDE}", plain):
        raise InputError(f"{text!r:.60} is not a sum of words, such as SEND + MORE = MONEY")
    weights, leading, total = Counter[str](), set(), 0
    for side, expression in zip((1, -1), plain.split("="), strict=True):
        for sign, word in re.findall(f"([+-]?)({_WORD})", expression):
            leading |= {word[0]} if word[1:] else set()
            for place, mark in enumerate(word):
                weight = (-side if sign == "-" else side) * 10 ** (len(word) - 1 - place)
                if mark.isdecimal():
                    total -= weight * int(mark)
                else:
                    weights[mark] += weight
    if not 1 <= len(weights) <= 10:
        raise InputError(f"{text!r:.60} has {len(weights)} letters: ten digits serve 1 to 10")
    problem = Problem({letter: range(letter in leading, 10) for letter in weights})
    problem.all_different(*weights)
    problem.linear(weights, "==", total)
    problem._title = re.sub(r"([+=-])", r" \1 ", plain)
    return problem
