"""One search on one kind of problem and one engine: runs it and checks its path."""

from collections.abc import Callable
from copy import copy
from numbers import Integral
from typing import Any, NamedTuple

from searchlab.core.authors import is_built_in
from searchlab.core.budget import Budget
from searchlab.core.collector import collector_paused
from searchlab.core.errors import CannotCompileError, UsageError
from searchlab.core.layout import Struct
from searchlab.core.recursion import room_to_recurse
from searchlab.core.result import BaseProgress, OnProgress, Status
from searchlab.engine.choice import COMPILED, INTERPRETED, Engine
from searchlab.paths.checked import checked
from searchlab.paths.frontier import Frontier
from searchlab.paths.instance import PathInstance
from searchlab.paths.memory import frontier_for, route_for, tree_for
from searchlab.paths.replaying import confirmed
from searchlab.paths.result import Result
from searchlab.paths.route import MAX_DEPTH, Route
from searchlab.paths.space import Estimate, Space
from searchlab.paths.tree import NONE
from searchlab.paths.workspace import Workspace
from searchlab.running.plugins import describe
from searchlab.running.runner import NO_SOLUTION, Runner
from searchlab.running.supervisor import Ending, Supervisor


class Search(NamedTuple):
    """A strategy, as it is for one kind of problem."""

    name: str
    function: Callable[..., int]
    frontier: type[Frontier] | None
    """With none, the function takes a route in place of a tree and a frontier."""
    newest_first: bool
    settings: tuple[object, ...]
    """What the function takes after those."""
    estimate: Estimate
    has_table: bool = True
    route: type[Route] = Route
    is_two_way: bool = False
    space_of: Callable[[PathInstance, Estimate], Space] | None = None
    """If it is not the problem's own."""

    def is_users(self) -> bool:
        structs = (setting for setting in self.settings if isinstance(setting, Struct))
        return not all(map(is_built_in, (self.function, *structs)))


def _copied(setting: Struct) -> Struct:
    fresh = copy(setting)
    fresh.__dict__ = dict(vars(fresh))  # CPython is slow to read one that shares its keys.
    return fresh


class PathRunner(Runner):
    def __init__(self, search: Search, problem: PathInstance, engine: Engine) -> None:
        self._search, self._engine = search, engine
        space = self._space_of(problem)
        is_users = search.is_users()
        guarded: Any = checked if is_users else lambda plain: plain
        space.__class__ = self._space_type = guarded(type(space))
        self.supervisor = Supervisor(space, engine, watch_memory=space.holds_objects or is_users)
        self._memory_types: list[Any] = [guarded(route_for(space, search.route))]
        if search.frontier:
            sorts = tree_for(space), frontier_for(space, search.frontier)
            self._memory_types = list(map(guarded, sorts))
        types = [type(space), *self._memory_types] * (1 + search.is_two_way)
        self._function = engine.search(search.function, *types, *map(type, search.settings))
        if engine is INTERPRETED and search.frontier is None:
            self._function = room_to_recurse(MAX_DEPTH)(self._function)
        settings = self._settings()  # They too may not compile.
        self._lasting_settings = None if is_users else settings
        self._route: Route | None = None

    def _space_of(self, problem: PathInstance) -> Space:
        if self._search.space_of:
            return self._search.space_of(problem, self._search.estimate)
        make = problem.compiled_space if self._engine is COMPILED else problem.space
        return make(self._search.estimate)

    def _settings(self) -> list[object]:
        """Fresh ones, since a user's search may change its structs."""
        settings = self._search.settings
        return [self._engine.struct(_copied(s)) if isinstance(s, Struct) else s for s in settings]

    def run(
        self, problem: PathInstance, /, budget: Budget, seed: int, on_progress: OnProgress
    ) -> Result:
        if not (self._search.frontier and self._space_type.holds_objects):
            return self._run(problem, budget, on_progress)
        with collector_paused(budget.memory_bytes):  # Until the tree is freed.
            return self._run(problem, budget, on_progress)

    def _run(self, problem: PathInstance, budget: Budget, on_progress: OnProgress) -> Result:
        fresh = self._space_of(problem)
        if fault := fresh.why_unsearchable():
            return Result(Status.ERROR, fault, self._engine.name)
        if reason := problem.why_unsolvable():
            return Result(
                Status.UNSOLVABLE, reason, self._engine.name, None, 0.0, 0, 0, None, None, 0, 0
            )
        space = self.supervisor.counters

        def report(seconds: float) -> object:
            return on_progress and on_progress(
                BaseProgress(seconds, space.steps, space.frontier_size)
            )

        if self.draws:
            fresh.remember_expanded()
        try:
            backs = [fresh.reversed()] if self._search.is_two_way else []
        except CannotCompileError:
            raise
        except UsageError as error:
            return Result(Status.ERROR, str(error), self._engine.name)
        for side in (fresh, *backs):
            side.check_translation()
        for back in backs:
            back.__class__ = self._space_type
        spaces = [space, *map(self._engine.struct, backs)]
        self.supervisor.load(fresh)
        share, types = budget.memory_bytes // len(spaces), self._memory_types
        workspaces = [
            Workspace.take(space, self._engine, types[0], types[1], share)
            for _ in (spaces if self._search.frontier else ())
        ]
        room = sum(workspace.size for workspace in workspaces) or budget.memory_bytes
        memory = self._cleared(spaces, workspaces)
        ending = self.supervisor.run(
            budget,
            self._function,
            *memory,
            *(self._lasting_settings or self._settings()),
            report=on_progress and report,
            room=room,
        )
        for side in (fresh, *backs):
            side.report_fault()
        result = self._judge(problem, fresh, ending, memory)
        result.engine, result.seconds = self._engine.name, ending.seconds
        result.steps, result.expanded = space.steps, space.expanded
        result.peak_frontier = space.peak_frontier
        if isinstance(memory[0], Route):
            result.peak_stored = memory[0].peak_stored(space)
            if result.status is Status.MEMORY_LIMIT and space.peak_frontier == MAX_DEPTH:
                result.reason = f"gave up at the depth limit of {MAX_DEPTH:,} moves"
        else:
            result.peak_stored = sum(workspace.tree.state_total for workspace in workspaces)
        for workspace in workspaces:
            self._release(workspace)
        return result

    def _cleared(self, spaces: list[Space], workspaces: list[Workspace]) -> tuple[Any, ...]:
        """A route; or a tree and a frontier, and then any reversed space with its own two."""
        if not workspaces:
            self._route = self._route or self._engine.struct(self._memory_types[0](spaces[0]))
            self._route.clear()
            return (self._route,)
        memory: list[object] = []
        for space, workspace in zip(spaces, workspaces, strict=True):
            tree, frontier = workspace.tree, workspace.frontier(self._memory_types[1])
            workspace.check_clock.target = self.supervisor.check_clock
            frontier.newest_first = self._search.newest_first
            tree.has_table = self._search.has_table
            tree.clear()
            frontier.clear()
            memory += space, tree, frontier
        return tuple(memory[1:])

    def _release(self, workspace: Workspace) -> None:
        workspace.give_back()

    def _judge(
        self, problem: PathInstance, space: Space, ending: Ending, memory: tuple[Any, ...]
    ) -> Result:
        if ending.status is Status.ERROR:
            return Result(Status.ERROR, f"{self._search.name} failed: {ending.reason}")
        if ending.status:
            return Result(ending.status, ending.reason)
        nodes, answer = memory[0], ending.answer
        size = nodes.depth + 1 if isinstance(nodes, Route) else nodes.size
        if isinstance(answer, bool) or not (
            isinstance(answer, (int, Integral)) and NONE <= int(answer) < size
        ):
            wanted = "the goal's depth" if isinstance(nodes, Route) else "a node of its tree"
            fault = f"returned {answer!r:.40}: it must return {wanted}, or NONE"
            return Result(Status.ERROR, f"{self._search.name} {fault}")
        if answer == NONE:
            return Result(Status.UNSOLVABLE, NO_SOLUTION)
        try:
            codes = nodes.path_to(answer)
            if self._search.is_two_way:
                back_tree = memory[3]
                codes += back_tree.path_to(back_tree.find(codes[-1]))[-2::-1]
            states = space.path_of(codes)
            result = confirmed(problem, states)
            if self.draws:
                result.picture = space.picture(states)
        except (Exception, SystemExit) as error:
            return Result(Status.ERROR, f"replaying the path failed: {describe(error)}")
        return result
