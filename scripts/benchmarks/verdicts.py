"""How often the intervals of a report hold the truth."""

from typing import Any

import numpy as np

import searchlab
from benchmarks.bench import Bench, say
from searchlab.core.budget import Budget
from searchlab.core.chance import derived_seed
from searchlab.report.intervals import bootstrap_interval
from searchlab.running.solver import Solver
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.family import Sudoku

_SEEDS = 200


def coverage(bench: Bench) -> None:
    """The truth is the ratio of steps over all the seeds, on these puzzles."""
    puzzles = list(searchlab.read("extreme100"))

    numbers, random = range(1, len(puzzles) + 1), np.random.default_rng(0)

    def log_steps(strategy: str, seeds: int) -> Any:
        solver = Solver(Sudoku(), CATALOGUE.resolve(strategy), Budget(), "compiled")
        plan = (
            (puzzles[n - 1], derived_seed(seed, n, 0)) for seed in range(seeds) for n in numbers
        )
        return np.log([solver.search(p, seed=s).steps or 1 for p, s in plan]).reshape(seeds, -1)

    def held(samples: Any, truth: float) -> int:
        return sum(
            low <= truth <= high for low, high in (bootstrap_interval(s, 0.05) for s in samples)
        )

    for plain in ("mrv", "propagate"):
        logs = log_steps(f"{plain}+random", _SEEDS) - log_steps(plain, 1)
        truth = np.exp(logs.mean())
        # An interval also allows for the choice of puzzles, so on one fixed set it is too safe.
        drawn = logs[
            random.integers(_SEEDS, size=logs.shape), random.integers(len(puzzles), size=logs.shape)
        ]
        say(
            f"{plain}+random against {plain}",
            f"{held(logs, truth)} of {_SEEDS} intervals hold {truth:.3f}; "
            f"{held(drawn, truth)} if the puzzles are drawn afresh too",
        )
