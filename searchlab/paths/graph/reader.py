"""Tells the forms of a graph's file apart, and makes its queries."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from searchlab.core.errors import InputError, TooLargeError, UsageError
from searchlab.paths.graph.adjacency import are_lists, read_lists
from searchlab.paths.graph.arcs import Arcs
from searchlab.paths.graph.dimacs import is_dimacs, read_dimacs
from searchlab.paths.graph.edge_list import EdgeList
from searchlab.paths.graph.graphml import GraphML, is_xml
from searchlab.paths.graph.matrix import matrix_in, read_matrix
from searchlab.paths.graph.network import Network
from searchlab.paths.graph.node_list import describe_nodes, read_nodes
from searchlab.paths.graph.options import GraphOptions
from searchlab.paths.graph.problem import Graph
from searchlab.paths.graph.sections import split_sections
from searchlab.paths.instance import PathEntry
from searchlab.paths.queries import queries_in
from searchlab.reading.bundled import bundled_sets
from searchlab.reading.lines import Lines
from searchlab.reading.reader import Reader
from searchlab.reading.source import Stream, lines_of

_BUNDLED_QUERIES = {"romania": ("Arad", "Bucharest")}


class GraphReader(Reader):
    def __init__(self, options: GraphOptions) -> None:
        self._options = options

    def make(self, value: Any) -> Graph:
        options = self._options
        if options.queries or options.nodes or options.column or options.form:
            raise UsageError("--queries, --nodes, --column and --form are for a graph in a file")
        return Graph(value, options.start, options.goal, directed=options.directed or None)

    def nothing_found(self) -> str:
        return "no edge found: expected two nodes on each line, and perhaps a cost"

    def sets(self) -> dict[str, Path]:
        return bundled_sets("graph")

    def stream(self, source: str, path: str | None) -> Iterator[Any]:
        options = self._options
        if path and path != source:  # A bundled graph has its nodes beside it, and a usual query.
            start, goal = _BUNDLED_QUERIES[source]
            options = replace(options, nodes=options.nodes or Path(path).with_suffix(".csv"))
            if options.queries is None:
                options = replace(options, start=options.start or start, goal=options.goal or goal)
            self._options = options
        if options.queries is None and (options.start is None or options.goal is None):
            raise UsageError(f"{source} needs a query: give --start and --goal, or --queries FILE")
        return super().stream(source, path)

    def parse(self, stream: Stream, source: str) -> Iterator[PathEntry]:
        """A damaged graph is one invalid entry."""
        options = self._options
        try:
            arcs = _arcs_in(stream, source.lower().removesuffix(".gz"), options)
        except TooLargeError:
            raise
        except InputError as error:
            yield PathEntry(error.line or 1, None, str(error))
            return
        if not (arcs.count or arcs.numbers):
            return
        if options.nodes is not None:
            read_nodes(options.nodes, arcs)
        if options.directed and arcs.says_two_way:
            stream.notices.assumed(1, "--directed makes one-way the edges that say they are not")
        network = Network(arcs, options.directed or None)
        if options.queries is not None:
            yield from queries_in(
                options.queries,
                partial(Graph, network),
                1,
                lambda name: network.find(name) is not None,
            )
            return
        try:
            yield PathEntry(1, Graph(network, options.start, options.goal))
        except InputError as error:
            yield PathEntry(1, None, str(error))


def _arcs_in(stream: Stream, name: str, options: GraphOptions) -> Arcs:
    if name.endswith(".graphml") or is_xml(stream):
        return GraphML(stream, options.column).read()
    return arcs_in(lines_of(stream), options, name.endswith(".gr"))


def arcs_in(lines: Lines, options: GraphOptions, says_dimacs: bool = False) -> Arcs:
    form = options.form
    if says_dimacs or is_dimacs(lines.head()):
        _refuse_column(options, "a DIMACS file")
        return read_dimacs(lines)
    lines, nodes = split_sections(lines)
    is_open = not (form or options.column)
    if form == "lists" or (is_open and are_lists(lines.head())):
        _refuse_column(options, "adjacency lists")
        arcs = read_lists(lines)
    elif (form == "matrix" or is_open) and (matrix := matrix_in(lines, not is_open)):
        _refuse_column(options, "a matrix")
        arcs = read_matrix(matrix)
    else:
        arcs = EdgeList(lines, options).read()
    if nodes:
        describe_nodes(nodes, arcs)
    return arcs


def _refuse_column(options: GraphOptions, form: str) -> None:
    if options.column:
        raise UsageError(f"--column does not apply to {form}: drop it")
