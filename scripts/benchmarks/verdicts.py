"""How often the intervals of a report hold the truth."""

from typing import Any

import numpy as np

import searchlab
from benchmarks.bench import Bench, say
from searchlab.core.chance import derived_seed
from searchlab.report.intervals import bootstrap_interval

_SEEDS = 200


def coverage(bench: Bench) -> None:
    """The truth is the ratio of steps over all the seeds, on these puzzles."""
    puzzles = list(searchlab.read("extreme100"))

    def log_steps(strategy: str, seeds: list[int]) -> "np.ndarray[Any, Any]":
        runs = (searchlab.solve(p, strategy, seed=s) for p, s in zip(puzzles, seeds, strict=True))
        return np.log([run.steps or 1 for run in runs])

    for plain in ("mrv", "propagate"):
        baseline = log_steps(plain, [0] * len(puzzles))
        plans = (
            [derived_seed(seed, n, 0) for n in range(1, len(puzzles) + 1)] for seed in range(_SEEDS)
        )
        logs = [log_steps(f"{plain}+random", seeds) - baseline for seeds in plans]
        truth = np.exp(np.mean(logs))
        held = sum(
            low <= truth <= high for low, high in (bootstrap_interval(x, 0.05) for x in logs)
        )
        say(f"{plain}+random against {plain}", f"{held} of {_SEEDS} intervals hold {truth:.3f}")
