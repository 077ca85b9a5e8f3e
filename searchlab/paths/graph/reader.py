"""Tells the forms of a graph's file apart, and makes its queries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from searchlab.core.errors import InputError, TooLargeError, UsageError
from searchlab.paths.drawing import drawn_queries
from searchlab.paths.graph.adjacency import are_lists, read_lists
from searchlab.paths.graph.arcs import Arcs
from searchlab.paths.graph.dimacs import is_dimacs, read_dimacs
from searchlab.paths.graph.edge_list import EdgeList
from searchlab.paths.graph.graphml import GraphML, is_xml
from searchlab.paths.graph.matrix import matrix_in, read_matrix
from searchlab.paths.graph.network import Network
from searchlab.paths.graph.node_list import describe_nodes, read_nodes
from searchlab.paths.graph.options import GraphOptions
from searchlab.paths.graph.points import has_points, point_in
from searchlab.paths.graph.problem import Graph
from searchlab.paths.graph.sections import split_sections
from searchlab.paths.graph.values import is_edge, network_from
from searchlab.paths.instance import PathEntry
from searchlab.paths.queries import queries_in
from searchlab.reading.bundled import bundled_sets
from searchlab.reading.lines import Lines
from searchlab.reading.reader import Reader
from searchlab.reading.source import Stream, lines_of

_BUNDLED_QUERIES = {"romania": ("Arad", "Bucharest")}


class GraphReader(Reader):
    def __init__(self, options: GraphOptions) -> None:
        self._options, self._is_drawing = options, False

    def drawn(self, count: int, seed: int, given: Iterator[Any] | None) -> Iterator[PathEntry]:
        self._is_drawing = True
        return drawn_queries(
            given, self._options, lambda g: (g.network.first, g.network.heads[:-1]), count, seed
        )

    def _problem(self, network: Network) -> Graph:
        """For drawing, any query will do."""
        if self._is_drawing and network.names:
            return Graph(network, network.names[0], network.names[0])
        return Graph(network, self._options.start, self._options.goal)

    def make(self, value: Any) -> Graph:
        options = self._options
        if options.queries or options.nodes or options.column or options.form:
            raise UsageError("--queries, --nodes, --column and --form are for a graph in a file")
        return self._problem(network_from(value, options.directed or None, None, None, "weight"))

    def is_one(self, values: Sequence[Any]) -> bool:
        return is_edge(values[0])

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
        has_ends = options.start is not None and options.goal is not None
        if options.queries is None and not (has_ends or self._is_drawing):
            cure = "give --start and --goal, or --queries FILE; `compare` takes --random N too"
            raise UsageError(f"{source} needs a query: {cure}")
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
            axes = ("xy" if network.globe is None else "yx") * has_points(network)

            def is_place(name: str) -> bool:
                return network.find(name) is not None or bool(axes and point_in(name))

            yield from queries_in(options.queries, partial(Graph, network), 1, is_place, axes)
            return
        try:
            yield PathEntry(1, self._problem(network))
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
