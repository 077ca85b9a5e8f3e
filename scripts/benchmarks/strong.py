"""Local search, and strong search on large grids."""

import re
from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import searchlab
from benchmarks.bench import Bench, best_of, say
from benchmarks.engine import per_step
from searchlab import Puzzle

_MANUAL = Path(__file__).parents[2] / "docs" / "plugins.md"
_STRONG = "propagate+wdeg+random+restarts"
_SECONDS = 3
_SHUFFLES = 5


def _say_solved(puzzles: Sequence[Puzzle], name: str, strategy: str, shuffles: int = 0) -> None:
    runs = searchlab.compare(puzzles, strategy, timeout=_SECONDS, shuffles=shuffles)
    for is_shuffled, own in runs.groupby(runs["shuffle"] > 0):
        solved = f"{(own['status'] == 'solved').sum()} of {len(own)} within {_SECONDS} s"
        where = f"shuffles of {name}" if is_shuffled else name
        say(f"{strategy} on {where}", f"{solved}, median {median(own['seconds']) * 1000:.1f} ms")


def local_search(bench: Bench) -> None:
    for strategy in ("anneal", "min-conflicts"):
        _say_solved(bench.puzzles("easy50"), bench.name("easy50"), strategy)
        _say_solved(bench.puzzles("top95")[:20], f"the first 20 of {bench.name('top95')}", strategy)


def large_grids(bench: Bench) -> None:
    puzzles, name = bench.puzzles("large25"), bench.name("large25")
    for strategy in ("propagate", "propagate+random+restarts"):
        _say_solved(puzzles, name, strategy)
    for strategy in (_STRONG, *(["sat"] if find_spec("pysat") else [])):
        _say_solved(puzzles, name, strategy, _SHUFFLES)

    (example,) = re.findall(r"# learning\.py\n(.*?)```", _MANUAL.read_text(), re.DOTALL)
    Path("learning.py").write_text(example)
    searchlab.load_plugin("learning.py")

    def timed(strategy: str) -> float:
        return per_step(
            [searchlab.solve(p, strategy, engine="compiled", max_steps=30_000) for p in puzzles]
        )

    for strategy in (_STRONG, "wdeg"):
        copy = strategy.replace("wdeg", "my_wdeg")
        ours, users = best_of(5, partial(timed, strategy), partial(timed, copy))
        say(
            f"the manual's copy of wdeg, in {strategy}", f"{users / ours:.2f} x the built-in's time"
        )
