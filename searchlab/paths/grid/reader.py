"""Tells a maze from a matrix, a map and a scenario, and makes their queries."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from numbers import Real
from pathlib import Path
from typing import Any, cast

from searchlab.core.errors import InputError, TooLargeError, UsageError
from searchlab.paths.drawing import drawn_queries
from searchlab.paths.grid import movingai
from searchlab.paths.grid.costs import map_with_costs
from searchlab.paths.grid.drawings import drawings_in
from searchlab.paths.grid.legend import Legend, legend_of
from searchlab.paths.grid.map import GridMap
from searchlab.paths.grid.matrices import array_in, has_lists, matrices_in, maze_in_rows
from searchlab.paths.grid.maze import Maze, maze_from, maze_of
from searchlab.paths.grid.options import GridOptions
from searchlab.paths.grid.problem import Grid
from searchlab.paths.grid.stated import Stated
from searchlab.paths.instance import PathEntry
from searchlab.paths.moves import DIAGONAL, STRAIGHT, parse_moves
from searchlab.paths.queries import queries_in
from searchlab.reading.bundled import bundled_sets
from searchlab.reading.cells import is_number
from searchlab.reading.lines import Lines
from searchlab.reading.reader import Reader, first_in, opened
from searchlab.reading.source import Stream, lines_of

_LONGEST_TEXT = 1 << 27


class GridReader(Reader):
    def __init__(self, options: GridOptions) -> None:
        moves = parse_moves(options.moves, STRAIGHT + DIAGONAL, DIAGONAL)
        if options.corners and set(moves).isdisjoint(DIAGONAL):
            raise UsageError("--corners is for diagonal moves: drop it, or give --moves 8")
        legend_of(options.walls)
        self._options, self._path = options, cast(str | None, None)
        self._is_drawing = False

    def drawn(self, count: int, seed: int, given: Iterator[Any] | None) -> Iterator[PathEntry]:
        self._is_drawing = True
        return drawn_queries(given, self._options, lambda g: g.map.arcs(g.moves)[:2], count, seed)

    def _ends(self, maze: Maze, cells: GridMap, start: object, goal: object) -> tuple[Any, Any]:
        """For drawing, any query will do."""
        if self._is_drawing:
            start = goal = divmod(int(cells.terrain().argmax()), cells.width)[::-1]
        return maze.ends(start, goal)

    def make(self, value: Any) -> Grid:
        options = self._options
        maze = maze_from(value, legend_of(options.walls))
        cells = self._map(maze.terrain)
        return Grid(
            cells, *self._ends(maze, cells, options.start, options.goal), moves=options.moves
        )

    def is_one(self, values: Sequence[Any]) -> bool:
        """A list that begins with a line of text is a maze already."""
        cell = first_in(values[0])
        return isinstance(cell, Real) or (isinstance(cell, str) and len(cell) == 1)

    def _map(self, terrain: Any, costs: Any = None) -> GridMap:
        options = self._options
        if options.costs is None:
            return GridMap(terrain, costs, options.corners)
        return map_with_costs(terrain, options.costs, options.corners)

    def _adapted(self, cells: GridMap) -> GridMap:
        is_plain = self._options.costs is None and not self._options.corners
        return cells if is_plain else self._map(cells.terrain())

    def is_value(self, text: str) -> bool:
        return "\n" in text

    def nothing_found(self) -> str:
        return (
            "no maze found: expected rows with # for walls (or give --walls), a 0/1 matrix, "
            "a .map or a .scen"
        )

    def sets(self) -> dict[str, Path]:
        return bundled_sets("grid")

    def stream(self, source: str, path: str | None) -> Iterator[Any]:
        self._path = path
        return super().stream(source, path)

    def parse(self, stream: Stream, source: str) -> Iterator[PathEntry]:
        legend, unstated = legend_of(self._options.walls, stream.notices), Stated(stream.notices)
        if stream.is_array():
            return self._on(1, "", lambda: maze_from(array_in(stream), legend), unstated)
        lines = lines_of(stream)
        head = lines.head()
        if legend.walls and (movingai.is_scenario(head) or movingai.is_map(head)):
            stream.notices.unused("--walls, since a .map has its own terrains")
        if movingai.is_scenario(head):
            return self._scenario(lines)
        if movingai.is_map(head):
            return self._on(1, "", lambda: movingai.read_map(lines), unstated)
        return self._matrices(lines, legend) if has_lists(head) else self._mazes(lines, legend)

    def _matrices(self, lines: Lines, legend: Legend) -> Iterator[PathEntry]:
        for line, rows, stated in matrices_in(lines):
            yield from self._on(line, "", partial(maze_in_rows, rows, legend), stated)

    def _mazes(self, lines: Lines, legend: Legend) -> Iterator[PathEntry]:
        for drawing in drawings_in(_whole_text(lines).split("\n"), legend):
            load = partial(maze_of, drawing, legend)
            yield from self._on(drawing.rows[0][0], drawing.title, load, Stated(lines.notices))

    def _on(
        self, line: int, name: str, load: Callable[[], Maze | GridMap], stated: Stated
    ) -> Iterator[PathEntry]:
        """The queries on one map. A damaged map is one invalid entry."""
        options = self._options
        try:
            found = load()
            maze = found if isinstance(found, Maze) else Maze(None)
            if options.costs is not None:
                stated.give_way("--costs", "costs")
            is_map = isinstance(found, GridMap)
            cells = (
                self._adapted(found)
                if isinstance(found, GridMap)
                else self._map(found.terrain, stated.costs())
            )
            moves = stated.moves(options.moves) or (8 if is_map or options.corners else 4)
            make = partial(Grid, cells, moves=moves)
            if options.queries is None:
                ends = stated.cell("start", options.start), stated.cell("goal", options.goal)
                yield PathEntry(line, make(*self._ends(maze, cells, *ends)), name=name)
                return
        except TooLargeError:
            raise
        except InputError as error:
            if error.source:  # The file of costs.
                raise
            yield PathEntry(error.line or line, None, stated.explained(error), name)
            return
        stated.give_way("--queries", "start", "goal")
        yield from queries_in(options.queries, make, 2, is_number)

    def _scenario(self, lines: Lines) -> Iterator[PathEntry]:
        options = self._options
        map_named = cache(lambda name: self._adapted(_map_beside(self._path, name)))
        if self._is_drawing or not (options.start is options.goal is options.queries is None):
            raise UsageError("a scenario has its own queries: for others, name its .map instead")
        for row in movingai.scenario_rows(lines):
            try:
                query = movingai.scenario_of(row.cells)
            except InputError as error:
                yield PathEntry(row.line, None, str(error))
                continue
            yield self._query(row.line, query, map_named(query.map_name))

    def _query(self, number: int, query: movingai.Scenario, cells: GridMap) -> PathEntry:
        try:
            if tuple(side.removesuffix(".0") for side in query.size) != (
                f"{cells.width}",
                f"{cells.height}",
            ):
                sizes = (
                    f"{'x'.join(query.size)}, but {query.map_name} is {cells.width}x{cells.height}"
                )
                raise InputError(f"the query is for a map of {sizes}")
            grid = Grid(cells, query.start, query.goal, moves=self._options.moves or 8)
        except InputError as error:
            return PathEntry(number, None, str(error))
        is_as_published = len(grid.moves) == 8 and cells.costs is None and not cells.cuts_corners
        grid.optimal = query.optimal if is_as_published else None
        return PathEntry(number, grid)


def _map_beside(scenario: str | None, name: str) -> GridMap:
    path = movingai.find_map(name, scenario)
    with opened(path, path) as stream:
        return movingai.read_map(lines_of(stream))


def _whole_text(lines: Lines) -> str:
    chunks, size = [], 0
    for chunk in lines.rest():
        chunks.append(chunk)
        if (size := size + len(chunk)) > _LONGEST_TEXT:
            raise TooLargeError(f"a file of mazes may have {_LONGEST_TEXT:,} characters: split it")
    return "".join(chunks)
