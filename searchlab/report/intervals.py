"""Intervals for a geometric mean."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import stats

_SEED = 0
_VALUES_AT_A_TIME = 250_000


def bootstrap_intervals(
    samples: Sequence[NDArray[np.float64]], risk: float
) -> list[tuple[float, float]]:
    """Each misses the true ratio with the given risk.

    Samples of one size share their resamples, which makes many cost little more than one.
    """
    intervals = [(np.nan, np.nan)] * len(samples)
    for count in {len(sample) for sample in samples} - {0, 1}:
        places = [at for at, sample in enumerate(samples) if len(sample) == count]
        means, tail = (
            _resampled_means(np.column_stack([samples[at] for at in places])),
            _expanded_tail(risk, count),
        )
        for at, (low, high) in zip(
            places, np.exp(np.quantile(means, [tail, 1 - tail], axis=0)).T, strict=True
        ):
            intervals[at] = float(low), float(high)
    return intervals


def _resampled_means(columns: NDArray[np.float64]) -> NDArray[np.float64]:
    count, random, means = len(columns), np.random.default_rng(_SEED), []
    total, batch = 9999 if count <= 5000 else 1999, max(1, _VALUES_AT_A_TIME // count)
    for start in range(0, total, batch):
        picks = random.integers(0, count, (min(batch, total - start), count))
        picks += count * np.arange(len(picks))[:, None]
        means.append(
            np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape).astype(float)
            @ columns
        )
    return np.asarray(np.concatenate(means) / count, np.float64)


def differs_from_one(log_ratios: NDArray[np.float64], risk: float) -> bool:
    """Student's t or a sign test, at half the risk each: t alone misses a skewed clean sweep.

    Not the bootstrap, which cannot reach a small risk with few puzzles.
    """
    mean, count = log_ratios.mean(), len(log_ratios)
    if abs(mean) > stats.t.isf(risk / 4, count - 1) * stats.sem(log_ratios):
        return True
    agreeing, decided = int((log_ratios * mean > 0).sum()), int(np.count_nonzero(log_ratios))
    return (
        decided > 0 and stats.binomtest(agreeing, decided, alternative="greater").pvalue < risk / 4
    )


def _expanded_tail(risk: float, count: int) -> float:
    """Percentile intervals are too narrow for few puzzles; widen them as Student's t would."""
    reach = np.sqrt(count / (count - 1)) * stats.t.ppf(risk / 2, count - 1)
    return float(stats.norm.cdf(reach))
