"""The size of replay pages, and what tracing costs a search that is not traced."""

from typing import Any

import numpy as np

import searchlab
from benchmarks.bench import Bench, best_of, say
from searchlab import paths


def pages(bench: Bench) -> None:
    random, side = np.random.default_rng(1), 1024
    walls = random.random((side, side)) < 0.1
    walls[:3, :3] = walls[-3:, -3:] = False
    field = paths.Grid(walls.astype(int), (0, 0), (side - 1, side - 1), moves=8)
    edges = [
        (n // 3, int(to), 1 + random.random())
        for n, to in enumerate(random.integers(10**5, size=3 * 10**5))
    ]
    cases: dict[str, tuple[Any, str]] = {
        "an empty 16x16 Sudoku": ("." * 256, "bfs,bfs+random,bfs+mac,bfs+random+mac"),
        "a random 1024x1024 map": (field, "astar+weight=0.5,astar+euclidean,astar,astar+oldest"),
        "a random graph of 100,000 nodes": (paths.Graph(edges, 0, 1), "bfs,dfs,ucs,astar"),
        "the last 15-puzzle of its set": (
            list(paths.read("15puzzle"))[-1],
            "bfs,ucs,ids,idastar+misplaced",
        ),
    }
    if bench.paths:
        cases["bigMaze.lay"] = bench.paths / "bigMaze.lay", "bfs,dfs,greedy,astar"
    for name, (problem, strategies) in cases.items():
        html = searchlab.replay(problem, strategies, max_steps=2 * 10**6).html
        say(f"four searches on {name}", f"{len(html.encode()) / 1e6:.2f} MB")

    def untraced() -> float:
        return searchlab.solve(field, "ucs", engine="compiled").seconds or 0

    def after_tracing() -> float:
        list(searchlab.trace(field, "ucs", max_events=1000))
        return untraced()

    plain, traced = best_of(9, untraced, after_tracing)
    say("ucs with tracing off, just after a trace", f"{plain / traced:.2f} x its rate")
