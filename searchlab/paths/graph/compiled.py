"""A graph with a user's heuristic, which is translated: it knows nodes by name, not by number."""

from typing import Any

from searchlab.engine.translation.inputs import Constant
from searchlab.engine.translation.program import Subject
from searchlab.engine.translation.routine import Routine
from searchlab.paths.graph.network import Network
from searchlab.paths.graph.space import GraphSpace
from searchlab.paths.problem import State
from searchlab.paths.sample import hold_to_python, place_of
from searchlab.paths.space import FARTHEST, Adapted


class GraphRecord:
    """What a compiled heuristic sees of the problem."""

    def __init__(self, problem: Any, estimate: Adapted) -> None:
        self.initial, self.goal, self._heuristic = problem.initial, problem.goal, estimate.function
        self._network: Network = problem.network

    def position(self, node: State) -> Any:
        return self._positions[node]

    @property
    def _names(self) -> Any:
        return self._network.remembered("names", lambda: Constant(list(self._network.names)))

    @property
    def _positions(self) -> Any:
        def by_name() -> Constant:
            views = network.views()
            places = zip(network.names, zip(views["x"], views["y"], strict=False), strict=False)
            return Constant({} if network.why_lacking("position", "xy") else dict(places))

        return (network := self._network).remembered("positions", by_name)

    def estimate(self, number: int) -> Any:
        return self._heuristic(self, self._names[number])


class CompiledGraphSpace(GraphSpace):
    _h: Routine

    def take_heuristic(self, plain: GraphSpace, estimate: Adapted) -> None:
        self._plain, self._place = plain, place_of(estimate.function)
        subject = Subject(GraphRecord.estimate, GraphRecord(self.problem, estimate), self._place)
        self._h = Routine(subject, is_tuple=False)

    def h(self, state: int) -> float:
        return min(self._h.value((state, 0, 0, 0, 1)), FARTHEST)

    def check_translation(self) -> None:
        hold_to_python(self, self._plain, self._place)
        self._h.forget_fault()

    def report_fault(self) -> None:
        self._h.report_fault()
