"""A path search, as its *turns*: in each, one node is taken and its children are made."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from searchlab.paths.frontier import PriorityQueue, Stack
from searchlab.paths.order import Order
from searchlab.paths.orders import JPS
from searchlab.paths.problem import State
from searchlab.paths.result import Result
from searchlab.paths.route import Branches
from searchlab.paths.search.best_first import Ranking
from searchlab.paths.view.events import BackwardEvent, Event
from searchlab.paths.view.watchers import is_classic
from searchlab.playback.recording import BaseRecording, differences


@dataclass(slots=True)
class Node:
    """One that was kept, or cut off. Each iteration of a deepening search has a root of its own."""

    parent: int
    """A root is its own."""
    place: int
    """Its state, as the scene numbers them."""
    g: float
    h: float | None
    f: float | None
    born: int
    gone: float = inf
    """The turn at which it was taken, dropped, or replaced by a cheaper node."""


@dataclass(slots=True)
class Turn:
    node: int
    root: int
    bound: float | None
    steps: int = 0
    expanded: int = 0
    frontier: int = 0


class Recording(BaseRecording):
    """Turn 0 is the start, before it is taken."""

    uncounted = ("discard", "expand", "skip")

    def __init__(
        self,
        strategy: Order,
        start: State,
        place_of: Callable[[State], int],
        name: str,
        result: Result,
    ) -> None:
        super().__init__(name, result)
        self._strategy, self._place_of = strategy, place_of
        self.is_own = strategy.own_search() is not None
        self._is_two_way = not self.is_own and strategy.is_two_way
        has_route = not self.is_own and strategy.frontier is None
        self._recurses = has_route and issubclass(strategy.route, Branches)
        self.deepens = has_route and not self._recurses
        self.returned: list[int] = []
        """The places on the path that a user's search returned."""
        self.nodes = [Node(0, place_of(start), 0, None, None, 0)]
        self.turns = [Turn(0, 0, None)]
        self.replaced: list[tuple[int, int]] = []
        """Each node that a cheaper one replaced as it waited, and that one."""
        self._dropped: dict[int, int] = {}
        """The turn at which each node was given up as it waited."""
        self._backed_up: list[int] = []
        """The nodes that stand for one taken before, which waits again with a higher f."""
        self._waiting: list[int] = []
        """In a search that recurses: every child of the nodes on its path."""
        self._found: int | None = None
        """The goal, or the meeting, if the search did not end by taking it."""
        self._root, self._numbers = 0, {0: 0}  # From the trace's numbers to these.

    @property
    def last_step(self) -> int:
        return len(self.turns) - 1

    def add(self, event: Event) -> None:
        if event.kind == "path":
            self.returned.append(self._place_of(event.state))
        elif event.kind == "generate" and event.node == 0:
            self.nodes[0].h, self.nodes[0].f = event.h, event.f
        elif event.kind in ("generate", "cut_off"):
            self._add_node(event)
        elif event.kind == "bound" and self.last_step:
            self._root = self._numbers[0] = len(self.nodes)
            self.nodes.append(
                Node(self._root, self.nodes[0].place, 0, event.h, event.f, len(self.turns))
            )
        elif event.kind == "take":
            node = self.nodes[self._numbers[event.node]]
            node.gone = min(node.gone, len(self.turns))  # A user's search may take it again.
            self.turns.append(Turn(self._numbers[event.node], self._root, event.bound))
        elif event.kind == "drop":
            self._drop(self._numbers[event.node])
        elif event.kind == "back_up":
            self._back_up(event)
        elif event.kind == "found":
            self._add_found(event)
        is_of_next_turn = self.deepens and event.node > 0 and event.kind == "generate"
        if not is_of_next_turn and event.kind not in ("skip", "bound", "back_up"):
            turn = self.turns[-1]
            turn.steps, turn.expanded, turn.frontier = event.steps, event.expanded, event.frontier

    def finish(self) -> None:
        self._numbers.clear()

    def path_to(self, node: int) -> list[int]:
        """Places, from the start."""
        places = [self.nodes[node].place]
        while self.nodes[node].parent != node:
            node = self.nodes[node].parent
            places.append(self.nodes[node].place)
        return places[::-1]

    def is_backward(self, node: int) -> bool:
        """Whether it belongs to a search from the goal."""
        while self.nodes[node].parent != node:
            node = self.nodes[node].parent
        return self._is_two_way and node > 0

    def reached(self, turn: int) -> dict[int, str]:
        """Whether each place so far is `taken`, `waiting`, or `cut`: dropped or only cut off."""
        looks: dict[int, str] = {}
        root = self.turns[turn].root
        for number, node in enumerate(self.nodes[root:], root):
            if node.born > turn:
                break
            if self.deepens and node.gone == inf and turn:
                looks.setdefault(node.place, "cut")
            elif self._dropped.get(number, inf) <= turn:
                looks[node.place] = "cut"
            else:
                looks[node.place] = "waiting" if node.gone > turn else "taken"
        return looks

    def arrays(self) -> dict[str, object]:
        nodes, turns, has_h = self.nodes, self.turns, self.nodes[0].h is not None
        settings = () if self.is_own else self._strategy.settings()
        ranking = [s for s in settings if isinstance(s, Ranking)]
        weights = [ranking[0].weight_of_g, ranking[0].weight_of_h] if ranking else None
        starts = {turn.root: turn.bound for turn in turns}
        return {
            "deepens": self.deepens,
            "isOwn": self.is_own,
            "jumps": isinstance(self._strategy, JPS),
            "returned": self.returned,
            "weights": [1, self._strategy.weight] if self.deepens and has_h else weights,
            "back": differences(number - node.parent for number, node in enumerate(nodes)),
            "place": differences(node.place for node in nodes),
            "born": differences(node.born for node in nodes),
            "g": [_rounded(node.g) for node in nodes],
            "h": [node.h and _rounded(node.h) for node in nodes] if has_h else None,
            "rank": None if self.deepens else differences(self._ranks()),
            "replaced": self.replaced,
            "f": None if is_classic(self._strategy) else [n.f and _rounded(n.f) for n in nodes],
            "recurses": self._recurses,
            "isTwoWay": self._is_two_way,
            "dropped": list(self._dropped.items()),
            "backedUp": self._backed_up,
            "found": self._found,
            "bounds": list(starts.items()),
            **{
                name: differences(getattr(turn, name) for turn in turns)
                for name in ("node", "steps", "expanded", "frontier")
            },
        }

    def _add_node(self, event: Event) -> None:
        number, is_next = len(self.nodes), self.deepens and event.kind == "generate"
        parent = number if event.parent is None else self._numbers[event.parent]
        place = self._place_of(event.state)
        self.nodes.append(Node(parent, place, event.g, event.h, event.f, self.last_step + is_next))
        self._numbers[event.node] = number
        if self._recurses:
            self._waiting.append(number)
        elif not self.deepens:
            earlier = self._numbers.get(event.replaces or -1)
            if earlier is not None and self.nodes[earlier].gone == inf:
                self.nodes[earlier].gone = self.last_step
                self.replaced.append((earlier, number))

    def _drop(self, number: int) -> None:
        if self.nodes[number].gone == inf:
            self.nodes[number].gone = self._dropped[number] = self.last_step

    def _back_up(self, event: Event) -> None:
        number = self._numbers[event.node]
        while self._waiting and self.nodes[self._waiting[-1]].parent == number:
            self._drop(self._waiting.pop())
        if number:  # The start has no siblings to wait among.
            self._backed_up.append(len(self.nodes))
            self._add_node(event)

    def _add_found(self, event: Event) -> None:
        """It has a turn of its own. A backward path is joined on, so that it ends at the goal."""
        number = self._numbers[event.node]
        if not isinstance(event, BackwardEvent):
            self._found = number
            self.nodes[number].gone = min(self.nodes[number].gone, len(self.turns))
            self.turns.append(Turn(number, 0, None))
            return
        turn, now = self.turns[-1], self.last_step
        cost = self.nodes[turn.node].g + event.g
        while self.nodes[number].parent != number:
            node = self.nodes[number := self.nodes[number].parent]
            g = cost - node.g
            self.nodes.append(replace(node, parent=turn.node, g=g, f=g, born=now, gone=now))
            turn.node = len(self.nodes) - 1

    def _ranks(self) -> list[int]:
        """Each node's place in the order by which the frontier gives them out."""
        if self.is_own:  # Its frontier is hidden, but what it took next is known.
            return _ranks_by(len(self.nodes), lambda number: (self.nodes[number].gone, number))
        order = self._strategy
        taken = {} if is_classic(order) else {turn.node: at for at, turn in enumerate(self.turns)}
        goes_by_f = self._recurses or (order.frontier is PriorityQueue and not order.is_two_way)

        def key(number: int) -> tuple[float, ...]:
            node = self.nodes[number]
            if taken:  # Its ties are known only by how they fell.
                age = -node.born if order.frontier is Stack else 0
                return goes_by_f and (node.f or 0), taken.get(number, inf), node.f or 0, age, number
            if order.frontier is Stack:
                return -node.born, number
            is_newest_first = self._strategy.newest_first
            return node.f or 0, *((-node.g, -number) if is_newest_first else (number,))

        return _ranks_by(len(self.nodes), key)


def _ranks_by(count: int, key: Callable[[int], tuple[float, ...]]) -> list[int]:
    ranks = [0] * count
    for rank, number in enumerate(sorted(range(count), key=key)):
        ranks[number] = rank
    return ranks


def _rounded(number: float) -> float:
    return round(number, 3) if number >= 1 or number == 0 else float(f"{number:.4g}")
