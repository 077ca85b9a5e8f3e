"""Which classes hold the nodes of a search, for each sort of state."""

from functools import cache
from typing import Any, get_type_hints

from searchlab.core.layout import WORD_BYTES, row_buffer
from searchlab.paths.frontier import Frontier, Levels, PriorityQueue
from searchlab.paths.objects import BucketLevels, BucketQueue, ObjectTree
from searchlab.paths.route import Route
from searchlab.paths.space import Space
from searchlab.paths.tree import HashedTree, IndexedTree, Tree, WideTree

_FOR_OBJECTS: dict[type, type[Frontier]] = {PriorityQueue: BucketQueue, Levels: BucketLevels}


def tree_for(space: Space) -> type[Tree]:
    if space.holds_objects:
        return ObjectTree
    if space.words > 1:
        return widened(WideTree, space.words)
    return IndexedTree if space.state_count else HashedTree


def frontier_for(space: Space, frontier: type[Frontier]) -> type[Frontier]:
    return _FOR_OBJECTS.get(frontier, frontier) if space.holds_objects else frontier


def route_for(space: Space, route: type) -> type[Route]:
    return widened(route, space.words) if space.words > 1 else route


@cache
def widened(plain: Any, words: int) -> type[Any]:
    """A subclass whose buffers of states have that many words for each."""
    buffers = {"_states", "_children"} & get_type_hints(plain).keys()
    members = {
        "__module__": plain.__module__,
        "__annotations__": dict.fromkeys(sorted(buffers), row_buffer(words)),
        "node_bytes": Tree.node_bytes + WORD_BYTES * words,
    }
    return type(f"{plain.__name__}Of{words}", (plain,), members)
