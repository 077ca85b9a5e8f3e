"""Graphs, as a kind of problem."""

from searchlab.core.authors import is_networkx
from searchlab.core.deferred import deferred
from searchlab.paths.graph.options import GraphOptions
from searchlab.paths.kind import PathKind


class GraphKind(PathKind[GraphOptions]):
    name, title, default_set = "graph", "graphs", "romania"
    suffixes, options_type = (".gr", ".graphml"), GraphOptions
    replay_strategies = ("bfs", "ucs", "greedy", "astar")  # Where costs differ, ucs shows more.
    reader_type = deferred("searchlab.paths.graph.reader:GraphReader")
    instance_type = deferred("searchlab.paths.graph.problem:Graph")
    scene_type = deferred("searchlab.paths.graph.scene:GraphScene")

    @classmethod
    def suits(cls, value: object) -> bool:
        return any(map(is_networkx, type(value).__mro__))
