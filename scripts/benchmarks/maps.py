"""Grids and graphs, beside warthog, rustworkx and networkx."""

import csv
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from math import isclose
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, cast

import numpy as np

import searchlab
from benchmarks.bench import Bench, best_of, say
from searchlab import paths

_MAPS = ("brc202d", "maze512-32-9", "random512-10-0")
_WARTHOGS = {
    "astar": ["astar"],
    "jps": ["jps", "jps2", "jps+", "jps2+"],
    "astar+landmarks": [],
    "jps+landmarks": ["jps2+"],
}


def _searching(queries: Sequence[Any], strategy: str) -> float:
    """Search time alone. Each cost is checked against the file's, which has six figures."""
    seconds = 0.0
    for query in queries:
        result = searchlab.solve(query, strategy, engine="compiled")
        assert isclose(result.cost, query.optimal or result.cost, rel_tol=1e-5)
        seconds += result.seconds
    return seconds


def _whole(call: Callable[..., object], *arguments: object) -> float:
    started = perf_counter()
    call(*arguments)
    return perf_counter() - started


def _warthog(program: Path, algorithm: str, scenario: Path) -> float:
    options = (
        "--alg",
        algorithm,
        "--scen",
        scenario,
        "--map",
        scenario.with_suffix(""),
        "--checkopt",
    )
    done = subprocess.run([program, *options], capture_output=True, text=True, check=True)
    rows = csv.DictReader(done.stdout[done.stdout.index("id\t") :].splitlines(), delimiter="\t")
    return sum(int(row["nanos"]) for row in rows) / 1e9


def grids(bench: Bench) -> None:
    for name in _MAPS if bench.paths else ("fields",):
        source = bench.paths / f"{name}.map.scen" if bench.paths else Path(name)
        queries = list(paths.read(source))
        _searching(queries, "ucs")  # For its check.
        for strategy, algorithms in _WARTHOGS.items():
            program = bench.warthog if strategy == "astar" else bench.warthog_jps
            peers = {
                a: partial(_warthog, program, a, source)
                for a in algorithms
                if program and bench.paths
            }
            search = partial(_searching, queries, strategy)
            ours, whole, *theirs = best_of(5, search, partial(_whole, search), *peers.values())
            rates = [
                f"{len(queries) / ours:,.0f} queries/s ({len(queries) / whole:,.0f} as whole calls)"
            ]
            rates += [f"{t / ours:.2f} x warthog's {a}" for a, t in zip(peers, theirs, strict=True)]
            say(f"{strategy} on {name}", ", ".join(rates))
        space = paths.JPS("landmarks").space_on(cast(Any, queries[0]))
        for made in space.preparations:
            say(f"preparing {made.name}", f"{made.seconds:.2f} s, {made.bytes / 2**20:.1f} MiB")


_ON_ROME = ("ucs", "astar+landmarks")


def graphs(bench: Bench) -> None:
    if not bench.paths:
        return
    source, table = bench.paths / "rome99.gr", bench.paths / "rome99_queries.tsv"
    queries = list(paths.read(source, queries=table))
    arcs = [
        (u, v, cost) for u in queries[0].network.names for _, v, cost in queries[0].successors(u)
    ]
    peers = {name: make(arcs) for name, make in _PEERS.items() if find_spec(name.split(",")[0])}

    def answer(distance: Callable[[int, int], float]) -> None:
        assert all(distance(query.initial, query.goal) == query.optimal for query in queries)

    ucs, guided = searches = [partial(_searching, queries, name) for name in _ON_ROME]
    wholes = (partial(_whole, search) for search in searches)
    others = (partial(_whole, answer, distance) for distance in peers.values())
    times = best_of(5, ucs, guided, *wholes, *others)
    theirs = dict(zip(peers, times[4:], strict=True))
    for name, alone, whole in zip(_ON_ROME, times[:2], times[2:4], strict=True):
        rates = [
            f"{len(queries) / alone:,.0f} queries/s; {len(queries) / whole:,.0f} as whole calls"
        ]
        rates += [f"{seconds / whole:.2f} x {peer}" for peer, seconds in theirs.items()]
        say(f"{name} on Rome", "; ".join(rates))
    for name, seconds in theirs.items():
        say(name, f"{len(queries) / seconds:,.0f} queries/s")
    blind, fewer = (
        sum(searchlab.solve(query, name, engine="compiled").expanded for query in queries)
        for name in _ON_ROME
    )
    say("states expanded on Rome", f"ucs {blind / fewer:.1f} x astar+landmarks")


def _rustworkx(
    arcs: list[tuple[int, int, float]], finds_path: bool = False
) -> Callable[[int, int], float]:
    library = import_module("rustworkx")
    graph = library.PyDiGraph()
    graph.extend_from_weighted_edge_list(arcs)
    lengths = library.digraph_dijkstra_shortest_path_lengths
    costs = {(u, v): cost for u, v, cost in arcs}

    def by_path(start: int, goal: int) -> float:
        path = library.digraph_dijkstra_shortest_paths(graph, start, goal, float)[goal]
        return sum(map(costs.__getitem__, pairwise(path)))

    return by_path if finds_path else lambda start, goal: lengths(graph, start, float, goal)[goal]


def _networkx(arcs: list[tuple[int, int, float]]) -> Callable[[int, int], float]:
    library = import_module("networkx")
    graph = library.DiGraph()
    graph.add_weighted_edges_from(arcs)
    return partial(library.dijkstra_path_length, graph)


_PEERS: dict[str, Any] = {
    "rustworkx": _rustworkx,
    "rustworkx, for the path": partial(_rustworkx, finds_path=True),
    "networkx": _networkx,
}


def sizes(bench: Bench) -> None:
    small, large = (paths.Grid(np.zeros((side, side)), (5, 5), (15, 12)) for side in (32, 4096))
    times = best_of(5, *(partial(_whole, _searching, [g] * 500, "astar") for g in (small, large)))
    say("a short query on 4096x4096", f"{times[1] / times[0]:.2f} x its time on 32x32")
    random, walls = Random(0), np.random.default_rng(0).random((1024, 1024)) < 0.2
    walls[0, :2] = False
    rows = "\n".join("".join(".@"[cell] for cell in row) for row in walls.tolist())
    Path("large.map").write_text(f"type octile\nheight 1024\nwidth 1024\nmap\n{rows}\n")
    np.savetxt("matrix.csv", walls, "%d", ",")
    arcs = [[random.randint(1, most) for most in (250_000, 250_000, 999)] for _ in range(10**6)]
    Path("large.gr").write_text(
        "p sp 250000 1000000\n" + "".join(f"a {u} {v} {c}\n" for u, v, c in arcs)
    )
    Path("edges.csv").write_text(
        "from,to,cost\n" + "".join(f"n{u},n{v},{c / 10}\n" for u, v, c in arcs)
    )
    for name, problem, start, goal in (
        ("large.map", "grid", "0,0", "1,0"),
        ("matrix.csv", "grid", "0,0", "1,0"),
        ("large.gr", "graph", "1", "2"),
        ("edges.csv", "graph", "n1", "n2"),
    ):
        started = perf_counter()
        (query,) = paths.read(name, problem, start=start, goal=goal)
        searchlab.solve(query, max_steps=10)
        say(f"loading {name}", f"{perf_counter() - started:.2f} s")
