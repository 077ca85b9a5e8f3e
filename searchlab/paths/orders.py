"""The built-in search orders."""

from searchlab.core.deferred import imported
from searchlab.engine.choice import INTERPRETED
from searchlab.paths.frontier import Levels, PriorityQueue, Queue, Stack
from searchlab.paths.instance import PathInstance
from searchlab.paths.order import Order
from searchlab.paths.route import Branches
from searchlab.paths.runner import Search
from searchlab.paths.search.beam import beam
from searchlab.paths.search.best_first import Ranking, best_first
from searchlab.paths.search.bidirectional import bidirectional
from searchlab.paths.search.breadth_first import breadth_first
from searchlab.paths.search.depth_first import depth_first
from searchlab.paths.search.ida_star import ida_star
from searchlab.paths.search.iterative_deepening import iterative_deepening, one_iteration
from searchlab.paths.search.recursive_best_first import recursive_best_first
from searchlab.paths.space import Estimate, Space

_JUMP_SPACE = "searchlab.paths.grid.jumps:jump_space"


class BFS(Order):
    """Breadth-first search: the fewest moves."""

    name, function, frontier = "bfs", breadth_first, Queue
    roles, minimises = ("test", "table"), "moves"

    def settings(self) -> tuple[object, ...]:
        return ("test" in self.part_roles,)


class DFS(Order):
    """Depth-first search: any path."""

    name, function, frontier = "dfs", depth_first, Stack
    roles = ("test",)

    def settings(self) -> tuple[object, ...]:
        return ("test" in self.part_roles,)


class UCS(Order):
    """Uniform-cost search: lowest g first, so the cheapest path."""

    name, function, frontier = "ucs", best_first, PriorityQueue
    roles, minimises = ("table",), "cost"

    def settings(self) -> tuple[Ranking]:
        return (Ranking(1.0, 0.0, prefers_deep=False),)


class Greedy(Order):
    """Greedy best-first search: lowest h first."""

    name, function, frontier = "greedy", best_first, PriorityQueue
    roles = ("heuristic", "table")

    def settings(self) -> tuple[Ranking]:
        return (Ranking(0.0, 1.0, prefers_deep=False),)


class AStar(Order):
    """A*: lowest g + h first. The cheapest path, if h never overestimates."""

    name, function, frontier = "astar", best_first, PriorityQueue
    roles, minimises = ("heuristic", "weight", "ties", "table"), "cost"

    def settings(self) -> tuple[Ranking]:
        return (Ranking(1.0, self.weight, prefers_deep=self.newest_first),)


class JPS(AStar):
    """Jump point search: A* that jumps along open rows, columns and diagonals. For grids."""

    name, kinds = "jps", ("grid",)

    def search_with(self, estimate: Estimate) -> Search:
        return super().search_with(estimate)._replace(space_of=imported(_JUMP_SPACE))

    def why_unsuited(self, instance: PathInstance) -> str | None:
        reason: str | None = imported("searchlab.paths.grid.jumps:why_unsuited")(instance)
        return reason

    def space_on(self, instance: PathInstance) -> Space:
        space: Space = imported(_JUMP_SPACE)(instance, self.estimate_on(instance, INTERPRETED))
        return space


class IDS(Order):
    """Iterative deepening: the fewest moves, in almost no memory."""

    name, function, minimises = "ids", iterative_deepening, "moves"


class IDAStar(Order):
    """IDA*: the paths of A*, in almost no memory."""

    name, function = "idastar", ida_star
    roles, minimises = ("heuristic", "weight"), "cost"

    def settings(self) -> tuple[float]:
        return (self.weight,)


class DLS(Order):
    """Depth-limited search: any path within the limit."""

    name, function, roles = "dls", one_iteration, ("limit",)

    def settings(self) -> tuple[int]:
        return (self.number("limit"),)


class RBFS(Order):
    """Recursive best-first search: the paths of A*, in little memory."""

    name, function, route = "rbfs", recursive_best_first, Branches
    roles, minimises = ("heuristic", "weight"), "cost"

    def settings(self) -> tuple[float]:
        return (self.weight,)


class Beam(Order):
    """Beam search: level by level, keeping the nodes of lowest h. It may miss every path."""

    name, function, frontier = "beam", beam, Levels
    roles = ("heuristic", "width")

    def settings(self) -> tuple[int]:
        return (self.number("width"),)


class Bidirectional(Order):
    """Uniform-cost search from both ends: the cheapest path."""

    name, function, frontier = "bidirectional", bidirectional, PriorityQueue
    minimises, is_two_way = "cost", True
