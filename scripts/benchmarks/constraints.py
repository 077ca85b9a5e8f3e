"""Constraint problems: all the solutions of queens, beside other solvers, and local search."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path
from time import perf_counter
from typing import Any

import searchlab
from benchmarks.bench import Bench, best_of, say
from searchlab import csp

_SOLUTIONS = {10: 724, 12: 14_200}


def _require_safety(n: int, require: Callable[[Any, tuple[int, int]], object]) -> None:
    for first, second in combinations(range(n), 2):
        require(lambda a, b, gap=second - first: a != b and abs(a - b) != gap, (first, second))


def _timed(n: int, solver: str, count: Callable[[], int]) -> float:
    started = perf_counter()
    found = count()
    seconds = perf_counter() - started
    _check(n, solver, found)
    return seconds


def _check(n: int, solver: str, found: int) -> None:
    if found != _SOLUTIONS[n]:
        sys.exit(f"{solver} found {found} solutions of {n} queens")


def ours(n: int) -> float:
    problem = csp.Problem(dict.fromkeys(range(n), range(n)))
    _require_safety(n, lambda test, rows: problem.require(test, *rows))
    return _timed(n, "searchlab", lambda: searchlab.count(problem, limit=0, engine="compiled"))


def or_tools(n: int) -> float:
    from ortools.constraint_solver import pywrapcp

    solver = pywrapcp.Solver("queens")
    columns = [solver.IntVar(0, n - 1) for _ in range(n)]
    for slope in (0, 1, -1):
        solver.Add(solver.AllDifferent([own + slope * row for row, own in enumerate(columns)]))
    phase = solver.Phase(columns, solver.CHOOSE_MIN_SIZE_LOWEST_MIN, solver.ASSIGN_MIN_VALUE)
    collector = solver.AllSolutionCollector()  # It has no variables, so it only counts.

    def count() -> int:
        solver.Solve(phase, [collector])
        return int(collector.SolutionCount())

    return _timed(n, "OR-Tools", count)


def python_constraint(n: int) -> float:
    import constraint

    problem = constraint.Problem()
    problem.addVariables(range(n), range(n))
    _require_safety(n, problem.addConstraint)
    return _timed(n, "python-constraint2", lambda: len(problem.getSolutions()))


def in_gecode(program: Path, n: int) -> float:
    found, seconds = subprocess.check_output([program, str(n)]).split()
    _check(n, "Gecode", int(found))
    return float(seconds)


def constraints(bench: Bench, gecode: Path | None = None) -> None:
    peers: dict[int, dict[str, Callable[[int], float]]] = {12: {}, 10: {}}
    if find_spec("ortools"):
        peers[12]["OR-Tools' CP solver"] = or_tools
    if gecode:
        peers[12]["Gecode"] = partial(in_gecode, gecode)
    if find_spec("constraint"):
        peers[10]["python-constraint2"] = python_constraint
    for n, own in peers.items():
        seconds, *others = best_of(9, *(partial(timed, n) for timed in (ours, *own.values())))
        say(f"all solutions of {n} queens", f"{1000 * seconds:.1f} ms")
        for name, theirs in zip(own, others, strict=True):
            say(f"against {name}", f"{theirs / seconds:.1f} x its rate ({1000 * theirs:.0f} ms)")
    _local_search()


def _local_search() -> None:
    times = []
    for _ in range(3):
        started = perf_counter()
        result = searchlab.solve(csp.queens(1000), "min-conflicts", engine="compiled")
        times.append((result.seconds or 0, perf_counter() - started))
        if result.solution is None:
            sys.exit(f"min-conflicts did not place 1,000 queens: {result.reason}")
    search, call = map(min, zip(*times, strict=True))
    say("min-conflicts on 1,000 queens", f"{search:.2f} s of search, in a call of {call:.2f} s")
