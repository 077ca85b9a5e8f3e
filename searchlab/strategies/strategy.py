"""The Strategy interface, and the bases of the built-in strategies."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from searchlab.core.board import Board
from searchlab.core.budget import Budget
from searchlab.core.geometry import Geometry, geometry_of_box
from searchlab.engine.choice import INTERPRETED, Engine
from searchlab.engine.sources import is_built_in
from searchlab.heuristics.part import REGISTRIES, RESERVED_NAMES, Part, claim_name
from searchlab.strategies.parts import Parts

STRATEGIES: dict[str, type["Strategy"]] = {}
REGISTRIES.append(STRATEGIES)


class Strategy(ABC):
    """A way to solve a puzzle. Defining a subclass registers it under `name`, or its own name."""

    name: str = ""
    _is_remakable = False  # Whether it is just its class, called with no arguments.

    def __init_subclass__(cls) -> None:
        if is_built_in(cls):
            if "name" in vars(cls):
                RESERVED_NAMES.add(cls.name)
                STRATEGIES[cls.name] = cls
            return
        cls.name = vars(cls).get("name") or cls.__name__
        claim_name(cls.name)
        STRATEGIES[cls.name] = cls

    @abstractmethod
    def search(self, board: Board) -> bool:
        """Fill the board and return True, or return False if there is no solution."""


class Binding(NamedTuple):
    """An algorithm made ready for one geometry on one engine."""

    function: Callable[..., bool]
    arguments: Callable[[Budget], tuple[Any, ...]]
    """Makes what the function takes after the board. Called before each run, off the clock."""
    parts: Parts | None = None
    solutions_found: Callable[[], int] | None = None


class Algorithm(Strategy):
    """A strategy whose search is a plain function that both engines can run."""

    parts: tuple[Part, ...] = ()

    @abstractmethod
    def _bind(self, engine: Engine, geometry: Geometry) -> Binding: ...

    def search(self, board: Board) -> bool:
        binding = self._bind(INTERPRETED, geometry_of_box(board.box_height, board.box_width))
        return binding.function(board, *binding.arguments(Budget()))


def as_algorithm(strategy: Strategy) -> Algorithm | None:
    """The strategy, unless its search is a user's own method."""
    if isinstance(strategy, Algorithm) and type(strategy).search is Algorithm.search:
        return strategy
    return None


def users_code(strategy: Strategy) -> dict[str, object]:
    """The plug-ins in a strategy, by name."""
    parts = strategy.parts if isinstance(strategy, Algorithm) else ()
    code: dict[str, object] = {part.name: part.function for part in parts if not part.is_built_in}
    return code if is_built_in(type(strategy)) else code | {strategy.name: strategy}
