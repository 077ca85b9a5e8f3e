"""What the kinds of path problem have in common."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, cast

from searchlab.core.authors import is_built_in
from searchlab.core.budget import Budget
from searchlab.core.deferred import deferred
from searchlab.core.errors import UsageError
from searchlab.kinds.kind import AnyOptions, Kind
from searchlab.playback.view import View
from searchlab.running.solver import Setup
from searchlab.running.strategy import BaseStrategy

if TYPE_CHECKING:
    from searchlab.paths.instance import PathInstance
    from searchlab.paths.space import Estimate
    from searchlab.paths.strategy import Strategy
    from searchlab.paths.view.scene import Scene


class PathKind(Kind[AnyOptions]):
    replay_strategies = ("bfs", "dfs", "greedy", "astar")
    family = deferred("searchlab.paths.family:Paths")
    instance_type: ClassVar["type[PathInstance]"]
    """It has the rules and the heuristics."""
    scene_type: ClassVar["type[Scene]"]

    @classmethod
    def takes(cls, problem: object) -> bool:
        return is_built_in(type(problem)) and getattr(problem, "kind", None) == cls.name

    def setup(
        self, strategies: Sequence[BaseStrategy], budget: Budget, engine: str, seed: int = 0
    ) -> Setup:
        for strategy in cast("Sequence[Strategy]", strategies):
            if (kinds := type(strategy).kinds) and self.name not in kinds:
                raise UsageError(
                    f"{strategy.name} is for {kinds[0]}s with the built-in rules, "
                    f"not for {self.title}: use astar"
                )
            if strategy.heuristic_part and not strategy.heuristic_part.function:
                strategy.heuristic_part.among(self.heuristics())
        classes = (p if isinstance(p, type) else type(p) for p in self.problems)
        code = {own.__name__: own for own in classes if not is_built_in(own)}
        return Setup(self.family(), strategies, budget, engine, seed, code)

    def heuristics(self) -> "Mapping[str, Estimate]":
        return self.instance_type.heuristics

    def view(self) -> View:
        from searchlab.paths.view.replay import PathView

        return PathView(self.scene_type)
