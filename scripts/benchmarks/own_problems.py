"""Users' own problems, beside the searches that a user would write by hand."""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from importlib import import_module
from math import inf
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any
from unittest.mock import patch

import searchlab
from benchmarks.bench import OUTPUT, SEARCHLAB, Bench, best_of, say, wall_time
from searchlab import paths

Row = tuple[int, ...]

_SCRIPTS = Path(__file__).resolve().parent.parent
# Seeds on which both searches take up to a second or so in Python.
_STACKS = [tuple(Random(seed).sample(range(20), 20)) for seed in (0, 1, 19)]
_FIRST_RUN = """
import searchlab
from benchmarks import own_problems
problem = own_problems.{}(tuple({}))
print(searchlab.solve(problem, "{}", engine="compiled").engine)
"""


class Pancakes(paths.Problem):
    def __init__(self, initial: Row) -> None:
        self.initial, self.goal = initial, tuple(sorted(initial))

    def successors(self, state: Row) -> Iterator[tuple[int, Row, int]]:
        for k in range(2, len(state) + 1):
            yield k, state[:k][::-1] + state[k:], 1

    def h(self, state: Row) -> int:
        gaps = 0
        for i in range(len(state) - 1):
            gaps += abs(state[i] - state[i + 1]) > 1
        return gaps


class EightPuzzle(paths.Problem):
    goal = tuple(range(9))

    def __init__(self, initial: Row) -> None:
        self.initial = initial

    def successors(self, state: Row) -> Iterator[tuple[str, Row, int]]:
        blank = state.index(0)
        moves = (
            ("U", -3, blank > 2),
            ("L", -1, blank % 3 > 0),
            ("R", 1, blank % 3 < 2),
            ("D", 3, blank < 6),
        )
        for move, offset, is_open in moves:
            if is_open:
                child = list(state)
                child[blank], child[blank + offset] = child[blank + offset], 0
                yield move, tuple(child), 1

    def h(self, state: Row) -> int:
        total = 0
        for cell, tile in enumerate(state):
            if tile:
                home = self.goal.index(tile)
                total += abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)
        return total


class Letters(paths.Problem):
    """Pancakes whose states are strings."""

    def __init__(self, initial: Row) -> None:
        self.initial = "".join(chr(ord("a") + size) for size in initial)
        self.goal = "".join(sorted(self.initial))

    def successors(self, state: str) -> Iterator[tuple[int, str, int]]:
        for k in range(2, len(state) + 1):
            yield k, state[:k][::-1] + state[k:], 1

    def h(self, state: str) -> int:
        gaps = 0
        for i in range(len(state) - 1):
            gaps += abs(ord(state[i]) - ord(state[i + 1])) > 1
        return gaps


class LightsOut(paths.Problem):
    """A state is the set of lit cells. Its code is so cheap that the search is most of the time."""

    goal = frozenset[int]()

    def __init__(self, presses: Sequence[int]) -> None:
        cells = [divmod(cell, 5) for cell in range(25)]
        self.crosses = [
            frozenset(5 * r + c for r, c in cells if abs(r - row) + abs(c - column) <= 1)
            for row, column in cells
        ]
        self.initial = self.goal
        for cell in presses:
            self.initial ^= self.crosses[cell]

    def successors(self, state: frozenset[int]) -> Iterator[tuple[int, frozenset[int], int]]:
        for cell, cross in enumerate(self.crosses):
            yield cell, state ^ cross, 1

    def h(self, state: frozenset[int]) -> int:
        return (len(state) + 4) // 5


def heapq_astar(problem: paths.Problem) -> list[Any]:
    """Ties go to the higher g and then to the newest, so it expands the states that ours does."""
    start, successors, h, is_goal = problem.initial, problem.successors, problem.h, problem.is_goal
    best: dict[Any, float] = {start: 0}
    parents, age = {start: None}, 0
    heap: list[tuple[float, float, int, Any]] = [(h(start), 0, 0, start)]
    while heap:
        _, minus_g, _, state = heappop(heap)
        if -minus_g > best[state]:
            continue
        if is_goal(state):
            path = [state]
            while (state := parents[state]) is not None:
                path.append(state)
            return path[::-1]
        for _, child, cost in successors(state):
            g = cost - minus_g
            if g < best.get(child, inf):
                best[child], parents[child] = g, state
                age -= 1
                heappush(heap, (g + h(child), -g, age, child))
    return []


def plain_idastar(problem: paths.Problem) -> list[Any]:
    """Like ours, it never goes straight back, and tests for no longer cycle."""
    path, successors, h, is_goal = [problem.initial], problem.successors, problem.h, problem.is_goal

    def search(state: Any, parent: Any, g: float, bound: float) -> float:
        """The least f that was cut off, or -1 at the goal."""
        if is_goal(state):
            return -1
        least = inf
        for _, child, cost in successors(state):
            if child != parent:
                f = g + cost + h(child)
                if f <= bound:
                    path.append(child)
                    if (f := search(child, state, g + cost, bound)) < 0:
                        return f
                    path.pop()
                if f < least:
                    least = f
        return least

    bound = h(problem.initial)
    while bound >= 0:
        bound = search(problem.initial, None, 0, bound)
    return path


_BY_HAND = {"astar": heapq_astar, "idastar": plain_idastar}


def _timed(search: Callable[..., object], *arguments: Any, **options: Any) -> float:
    """With all that the call does, such as freeing its memory."""
    started = perf_counter()
    search(*arguments, **options)
    return perf_counter() - started


def _times(problems: Sequence[paths.Problem], strategy: str, engine: Any) -> list[float]:
    """Of our searches, of our whole calls, and of the searches by hand."""
    ours: Any = partial(searchlab.solve, strategy=strategy, engine=engine, timeout=0)
    by_hand, times = _BY_HAND[strategy], []
    for problem in problems:
        result, path = ours(problem), by_hand(problem)
        assert (result.states, result.cost, result.engine) == (path, len(path) - 1, engine)
        whole = (partial(_timed, search, problem) for search in (ours, by_hand))
        times.append(best_of(4, partial(lambda own: ours(own).seconds, problem), *whole))
    return list(map(sum, zip(*times, strict=True)))


def own_problems(bench: Bench) -> None:
    boards = list(paths.read("8puzzle"))[-30::10]
    compilable: dict[str, Sequence[paths.Problem]] = {
        "20 pancakes": [Pancakes(stack) for stack in _STACKS],
        "the 8-puzzle": [EightPuzzle(board.initial) for board in paths.read("8puzzle")][-30::3],
    }
    others: dict[str, Sequence[paths.Problem]] = {
        "20 pancakes as a string": [Letters(stack) for stack in _STACKS],
        "Lights Out as a frozenset": [LightsOut(Random(s).sample(range(25), 6)) for s in range(3)],
    }
    for name, problems in (compilable | others).items():
        _, call, by_hand = _times(problems, "astar", "python")
        say(f"astar on {name}, interpreted", f"{call / by_hand:.2f} x a heapq A*'s time")
    for name, problems in compilable.items():
        for strategy in ("idastar", "astar"):
            search, call, by_hand = _times(problems, strategy, "compiled")
            figure = f"{by_hand / search:.0f} x as fast as by hand; {by_hand / call:.0f} x as calls"
            more = f"each {(call - search) / len(problems) * 1e3:.1f} ms longer than its search"
            say(f"{strategy} on {name}", f"{figure}, {more}")
            _first_compile(problems[0], strategy)
    _jugs()
    _users_heuristic(boards)
    if bench.aima:
        _against_aima(bench.aima, [EightPuzzle(board.initial) for board in boards])


def _first_compile(problem: Any, strategy: str) -> None:
    """On a problem that is one move from its goal."""
    near = next(iter(problem.successors(problem.goal)))[1]
    code = _FIRST_RUN.format(type(problem).__name__, near, strategy)
    folders = os.pathsep.join([str(_SCRIPTS), os.environ.get("PYTHONPATH", "")])
    with (
        tempfile.TemporaryDirectory() as empty,
        patch.dict(os.environ, XDG_CACHE_HOME=empty, PYTHONPATH=folders),
    ):
        seconds = wall_time([sys.executable, "-c", code])
    assert OUTPUT.read_text().strip() == "compiled"
    say("its first run, with an empty cache", f"{seconds:.1f} s")


def _jugs() -> None:
    manual = (_SCRIPTS.parent / "docs" / "own-problems.md").read_text()
    Path("jugs.py").write_text(re.findall(r"# jugs\.py\n(.*?)```", manual, re.DOTALL)[0])
    importing, solving = best_of(
        7,
        partial(wall_time, [sys.executable, "-c", "import numba"]),
        partial(wall_time, [*SEARCHLAB, "bfs", "--problem", "Jugs", "--plugin", "jugs.py"]),
    )
    assert OUTPUT.read_text().split()[0] == "4"
    say("the manual's jugs", f"{solving:.2f} s, {solving / importing:.2f} x importing Numba")


def _per_expansion(problems: Sequence[paths.Problem], strategy: str, engine: Any) -> float:
    results = [searchlab.solve(problem, strategy, engine=engine) for problem in problems]
    return sum(r.seconds or 0 for r in results) / sum(r.expanded or 0 for r in results)


def _users_heuristic(boards: Sequence[paths.Problem]) -> None:
    paths.heuristic(name="mine")(EightPuzzle.h)
    built_in, users = best_of(
        5, *(partial(_per_expansion, boards, s, "compiled") for s in ("astar", "mine"))
    )
    say("astar with a user's Manhattan distance", f"{users / built_in:.2f} x the built-in's time")


def _against_aima(checkout: Path, puzzles: Sequence[EightPuzzle]) -> None:
    def in_aima() -> float:
        search, started, expanded = import_module("aima.search"), perf_counter(), 0
        for puzzle in puzzles:
            problem = search.InstrumentedProblem(search.EightPuzzle(puzzle.initial, puzzle.goal))
            search.astar_search(problem, lambda node, puzzle=puzzle: puzzle.h(node.state))
            expanded += problem.succs
        return (perf_counter() - started) / expanded

    sys.path.append(str(checkout))
    ours, theirs = best_of(2, partial(_per_expansion, puzzles, "astar", "python"), in_aima)
    figure = f"{1 / ours:,.0f} expanded/s, {theirs / ours:.0f} x aima-python's"
    say("astar on the 8-puzzle, interpreted, at depths 24, 26 and 28", figure)
