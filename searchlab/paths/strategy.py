"""What every path strategy has: its parts, its heuristic and its claims."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar

from searchlab.core.authors import is_built_in
from searchlab.core.deferred import imported
from searchlab.core.errors import UsageError
from searchlab.core.preparation import Preparation
from searchlab.engine.choice import COMPILED, INTERPRETED, Engine
from searchlab.paths.instance import PathInstance
from searchlab.paths.parts import NUMBERS, Part, number_in
from searchlab.paths.plugged.runner import OwnSearch, OwnSearchRunner
from searchlab.paths.space import Adapted, Estimate, Space, UsersHeuristic, zero
from searchlab.running.runner import Runner
from searchlab.running.strategy import BaseStrategy

_CATALOGUE = "searchlab.paths.catalogue:CATALOGUE"  # By name, since it lists the subclasses.


class Strategy(BaseStrategy):
    """Defining a subclass with a `search` registers it under `name`, or its own name.

    It takes parts as names or as decorated functions: `AStar(my_heuristic, "weight=2")`.
    """

    optimal = False
    """A claim that its paths are the cheapest, which a report checks."""
    complete = True
    """Whether None from `search` means that there is no path."""

    takes_parts = True
    roles: ClassVar[tuple[str, ...]] = ("heuristic",)
    """Of the parts that it takes."""
    minimises: ClassVar[str] = ""
    """What its path has the least of: "cost", "moves" or nothing."""
    kinds: ClassVar[tuple[str, ...]] = ()
    """Of problem, if it is for some only."""
    heuristic_part: Part | None = None
    weight = 1.0

    def __init_subclass__(cls) -> None:
        if not is_built_in(cls):
            cls.name = vars(cls).get("name") or cls.__name__
            imported(_CATALOGUE).add(cls)

    def __init__(self, *parts: str | Part | UsersHeuristic) -> None:
        catalogue = imported(_CATALOGUE)
        given: dict[str, Part] = {}
        for part in dict.fromkeys(catalogue.parts(parts, "paths.heuristic")):
            if part.role not in self.roles:
                known = catalogue.built_in.items()
                orders = [name for name, o in known if part.role in getattr(o, "roles", ())]
                raise UsageError(
                    f"{self.name} cannot use {part.name}: it is for {', '.join(orders)}"
                )
            if rival := given.get(part.role):
                raise UsageError(
                    f"{rival.name} and {part.name} are parts of one kind ({part.role}): choose one"
                )
            given[part.role] = part
        for role in ("limit", "width"):
            if role in self.roles and role not in given:
                example = f"{self.name}+{role}={NUMBERS[role][-1]}"
                raise UsageError(f"{self.name} needs a {role}, as in {example}")
        self.part_roles = tuple(given)
        self.part_names = tuple(part.name for part in given.values())
        self.heuristic_part = given.get("heuristic")
        if not hasattr(self, "heuristic"):  # Digests know it by this name, which a user may take.
            self.heuristic = self.heuristic_part
        self.weight = number_in(given["weight"].name) if "weight" in given else self.weight
        self.newest_first = "ties" in self.roles and "ties" not in given
        self.name = "+".join([self.name, *self.part_names])

    def search(self, problem: Any) -> object:
        """Return the actions of a path, or None. Its states, or a node of aima-python's, serve."""
        raise UsageError(f"{type(self).__name__} must define search(self, problem)")

    def make_runner(self, instance: PathInstance, engine: Engine) -> Runner:
        return OwnSearchRunner(self.own_search_for(instance))

    def own_search_for(self, problem: PathInstance) -> OwnSearch:
        estimate = self.estimate_on(problem, INTERPRETED)
        return OwnSearch(self.name, self.search, self.complete, self.surroundings, estimate)

    def own_search(self) -> str | None:
        return ""

    def surroundings(self) -> AbstractContextManager[object]:
        """What must hold while `search` runs."""
        return nullcontext()

    def may_lose_solutions(self) -> bool:
        return self.own_search() is not None or not is_built_in(type(self))

    def estimate_on(self, problem: PathInstance, engine: Engine) -> Estimate:
        if self.heuristic_part is None:
            return problem.default_heuristic(not self._bounds_cost()) if self._takes_h() else zero
        if (users := self.heuristic_part.function) is None:
            return self.heuristic_part.among(problem.heuristics)
        return problem.space().compilable(users) if engine is COMPILED else Adapted(users)

    def notices_on(self, instance: PathInstance) -> Iterator[str]:
        # A user's search may never ask for h.
        is_used = self.heuristic_part or ("heuristic" in self.roles and self.own_search() is None)
        if not is_used or (self.heuristic_part and self.heuristic_part.function):
            return
        if self.heuristic_part:
            wanted = taken = self.heuristic_part.among(instance.heuristics)
        else:
            wanted, taken = map(instance.default_heuristic, (True, not self._bounds_cost()))
        notices = {"remark": instance.remark_on(taken)}
        if doubt := self._bounds_cost() and instance.doubt_of(wanted):
            instead = f"h is {0 if taken is zero else taken.__name__}"
            outcome = "its path may not be the cheapest" if wanted is taken else instead
            notices[f"doubt {self.name}"] = f"{self.name}: {doubt}, so {outcome}"
        elif taken is zero and not self.heuristic_part:
            notices[self.name] = f"{self.name} has no heuristic here, so h is 0"
        yield from (text for topic, text in notices.items() if text and instance.is_news(topic))

    def is_optimal_on(self, instance: PathInstance) -> bool:
        if self.optimal or self.own_search() is not None:
            return self.optimal
        if self.minimises == "moves":
            return instance.has_equal_costs()
        return self.minimises == "cost" and self.weight <= 1

    def heuristic_on(self, instance: PathInstance) -> str:
        if self.heuristic_part or "heuristic" not in self.roles:
            return ""
        return instance.default_heuristic(not self._bounds_cost()).__name__

    def users_code(self) -> dict[str, object]:
        code = {} if (own := self._own_code()) is None else {self.name.partition("+")[0]: own}
        part = self.heuristic_part
        return code | ({part.name: part.function} if part and part.function else {})

    def _own_code(self) -> object:
        return None if is_built_in(type(self)) else self

    def build_tables(self, instance: PathInstance) -> tuple[Preparation, ...]:
        space = self.space_on(instance)
        return () if space.preparations and space.why_unsearchable() else space.preparations

    def space_on(self, instance: PathInstance) -> Space:
        """Making it makes its `preparations`."""
        return instance.space(self.estimate_on(instance, INTERPRETED))

    def _bounds_cost(self) -> bool:
        """Whether the cost of its path depends on h being admissible."""
        return "weight" in self.roles or self.own_search() is not None

    def _takes_h(self) -> bool:
        return "heuristic" in self.roles or self.own_search() is not None
