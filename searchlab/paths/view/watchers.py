"""Watches a search by wrapping the methods of its space and its memory, which are interpreted.

So the searches have no tracing code, and untraced runs never meet any.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import inf
from typing import Any

from searchlab.core.errors import UsageError
from searchlab.paths.moves import plain_number
from searchlab.paths.order import Order
from searchlab.paths.orders import BFS, DFS, DLS, IDS, AStar, IDAStar
from searchlab.paths.route import Branches
from searchlab.paths.search.best_first import Ranking
from searchlab.paths.space import FARTHEST, Space
from searchlab.paths.tree import NONE
from searchlab.paths.view.events import BackwardEvent, Describe, Event, EventKind, worded

Moves = Iterator[tuple[int, float]]


def is_classic(order: Order) -> bool:
    """Whether version 2 of the trace holds its events, and its settings tell its order."""
    if order.own_search() is not None:
        return False
    functions = (known.function for known in (BFS, DFS, AStar, IDS, IDAStar, DLS))
    is_plain = all(type(setting) in (bool, int, float, Ranking) for setting in order.settings())
    return type(order).function in functions and is_plain and "test" not in order.part_roles


def watcher_of(
    order: Order, space: Space, describe: Describe, on_event: Callable[[Event], None]
) -> "TreeWatcher | RouteWatcher | BranchWatcher":
    if order.frontier:
        return TreeWatcher(space, describe, on_event)
    if issubclass(order.route, Branches):
        return BranchWatcher(space, describe, on_event)
    watcher = RouteWatcher(space, describe, on_event)
    watcher.weight = order.weight if "weight" in order.roles else None
    watcher.first_bound = order.number("limit") if "limit" in order.roles else 0
    return watcher


class Watcher:
    """A new node's event is held back until the search has shown what becomes of it."""

    unless_kept: EventKind

    def __init__(self, space: Any, describe: Describe, on_event: Callable[[Event], None]) -> None:
        self._describe, self._on_event = describe, on_event
        self._space: Space = space
        self._h, space.h = space.h, self.h
        space.h_after = lambda h, child: self.h(child)
        space.successors = self._watched(space.successors)
        space.predecessors = self._watched(space.predecessors)
        self._frontier = 0
        self._bound: float | None = None
        self._held: Event | None = None
        self._children: dict[int, Event] = {}
        """Of the node taken, by state."""
        self._taken = self._hold(Event, "generate", None, space.start, 0)

    def _watched(self, moves: Callable[..., Moves]) -> Callable[..., Moves]:
        def watched_moves(*arguments: Any) -> Moves:
            # A user's search may look ahead, to the children of a child.
            node, state = self._taken, arguments[-2]
            if is_ahead := state != node.state:
                node = self._children.get(state, node)
            else:
                self._children = {}
            self._emit("expand", node, self._space.expanded + 1)
            for child, cost in moves(*arguments):
                event = self._hold(type(node), self.unless_kept, node.node, child, node.g + cost)
                if not is_ahead:
                    self._children[child] = event
                yield child, cost

        return watched_moves

    def h(self, state: int) -> float:
        h: float = self._h(state)
        if event := self._event_of(state):
            event.h = plain_number(h)
        return h

    def found(self, answer: int) -> int:
        """Hears what the search returned."""
        return answer

    def _event_of(self, state: int) -> Event | None:
        is_root = self._newest.parent is None
        return self._newest if is_root else self._children.get(state)

    def flush(self) -> None:
        held, self._held = self._held, None
        if held:
            self._send(held)

    def _hold(
        self, sort: type[Event], kind: EventKind, parent: int | None, state: int, g: float
    ) -> Event:
        self.flush()
        steps, expanded = self._space.steps, self._space.expanded
        self._held = self._newest = sort(kind, steps - 1, parent, state, plain_number(g))
        self._held.steps, self._held.expanded = steps, expanded
        return self._held

    def _emit(self, kind: EventKind, node: Event, expanded: int | None = None) -> None:
        self.flush()
        expanded = self._space.expanded if expanded is None else expanded
        self._send(replace(node, kind=kind, steps=self._space.steps, expanded=expanded))

    def _send(self, event: Event) -> None:
        state = self._space.decode(event.state)
        event = replace(event, state=state, bound=self._bound, frontier=self._frontier)
        self._on_event(worded(event, self._describe))


class TreeWatcher(Watcher):
    """For the searches that have a frontier."""

    unless_kept = "discard"

    def watch(self, tree: Any, frontier: Any, *backward: Any) -> None:
        """`backward` are any reversed space, and its tree and frontier."""
        self._sides: list[tuple[Any, Any, list[Event]]] = []
        self._watch_side(tree, frontier)
        if backward:
            self._watch_side(*backward[1:])

    def _watch_side(self, tree: Any, frontier: Any) -> None:
        nodes, add, drop = list[Event](), tree.add, tree.drop
        push, pop, is_backward = frontier.push, frontier.pop, bool(self._sides)
        self._sides.append((tree, frontier, nodes))

        def watched_add(state: int, parent: int, g: float) -> int:
            if is_backward and parent == NONE:
                self._hold(BackwardEvent, "generate", None, state, 0)
            if (event := self._event_of(state)) is None:
                raise UsageError("a trace can show only the children of the node last taken")
            if event is not self._held:  # A user's search may keep a child after seeing others.
                self.flush()
                self._held = event
                event.steps, event.expanded = self._space.steps, self._space.expanded
            if (earlier := tree.find(state)) != NONE and not tree.is_stale(earlier):
                event.replaces = nodes[earlier].node
            node: int = add(state, parent, g)
            event.kind, event.g = "generate", plain_number(g)
            nodes.append(event)
            return node

        def watched_push(node: int, *key: tuple[float, float]) -> None:
            push(node, *key)
            self._count_waiting()
            nodes[node].f = plain_number(key[0][0]) if key else None

        def watched_pop() -> int:
            self.flush()
            node: int = pop()
            self._taken = nodes[node]
            self._count_waiting()
            self._emit("skip" if tree.is_stale(node) else "take", self._taken)
            return node

        def watched_drop(node: int) -> None:
            self.flush()
            drop(node)
            self._count_waiting()
            self._emit("drop", nodes[node])

        tree.add, tree.drop = watched_add, watched_drop
        frontier.push, frontier.pop = watched_push, watched_pop

    def _count_waiting(self) -> None:
        self._frontier = sum(frontier.size for _, frontier, _ in self._sides)

    def found(self, answer: int) -> int:
        (_, _, nodes), *others = self._sides
        is_node = isinstance(answer, int) and 0 <= answer < len(nodes)
        if is_node and (others or nodes[answer] is not self._taken):
            for tree, _, own in self._sides:
                self._emit("found", own[answer if own is nodes else tree.find(nodes[answer].state)])
        return answer


class BranchWatcher(Watcher):
    """For recursive best-first search, which makes all of a node's children before it takes one."""

    unless_kept = "discard"

    def watch(self, route: Any) -> None:
        add, visit, best_from, back_up = route.add, route.visit, route.best_from, route.back_up
        nodes, bounds = dict[int, Event](), {0: inf}

        def watched_add(state: int, g: float, f: float, floor: float) -> int:
            node: int = add(state, g, f, floor)
            nodes[node] = self._newest
            self._newest.kind, self._newest.f = "generate", plain_number(max(f, floor))
            return node

        def watched_best_from(first: int) -> Any:
            best = best_from(first)
            bounds[self._frontier + 1] = min(bounds[self._frontier], best[2])
            return best

        def watched_visit(space: Space, node: int, depth: int) -> Any:
            self.flush()
            state, self._taken = visit(space, node, depth), nodes[node]
            go_to(depth)
            self._emit("take", self._taken)
            return state

        def watched_back_up(node: int, f: float, first_child: int) -> None:
            self.flush()
            back_up(node, f, first_child)
            nodes[node].f = plain_number(min(f, FARTHEST))
            go_to(max(self._frontier - 1, 0))
            self._emit("back_up", nodes[node])

        def go_to(depth: int) -> None:
            self._frontier = depth
            self._bound = None if bounds[depth] == inf else plain_number(bounds[depth])

        route.add, route.visit = watched_add, watched_visit
        route.best_from, route.back_up = watched_best_from, watched_back_up


class RouteWatcher(Watcher):
    """For the searches that deepen. With no `weight` of h, the bound is on depth."""

    unless_kept = "cut_off"
    weight: float | None = None
    first_bound = 0

    def watch(self, route: Any) -> None:
        root, enter, self._least_cut_off = self._newest, route.enter, inf

        def watched_enter(space: Space, state: int, depth: int) -> None:
            self._taken = root if depth == 0 else self._newest
            self._newest.kind = "generate" if self._newest is self._taken else self._newest.kind
            self.flush()
            enter(space, state, depth)
            self._frontier = depth
            if depth == 0:
                self._raise_bound(root)
            self._emit("take", self._taken)

        route.enter = watched_enter

    def h(self, state: int) -> float:
        h = super().h(state)
        if event := self._event_of(state):
            event.f = plain_number(event.g + (self.weight or 0) * h)
        return h

    def flush(self) -> None:
        if (held := self._held) and held.kind == "cut_off":
            if held.f is None:  # It closed a free cycle, and was never estimated.
                held.kind = "discard"
            else:
                self._least_cut_off = min(self._least_cut_off, held.f)
        super().flush()

    def _raise_bound(self, root: Event) -> None:
        if self._bound is None:
            self._bound = root.f or self.first_bound
        else:
            self._bound = self._bound + 1 if self.weight is None else self._least_cut_off
        self._least_cut_off = inf
        self._emit("bound", root)
