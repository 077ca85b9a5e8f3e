"""Intervals for a geometric mean."""

import numpy as np
from numpy.typing import NDArray
from scipy import stats

_SEED = 0
_VALUES_AT_A_TIME = 2_000_000


def bootstrap_interval(log_ratios: NDArray[np.float64], risk: float) -> tuple[float, float]:
    """Misses the true ratio with the given risk."""
    count = len(log_ratios)
    if count < 2:
        return np.nan, np.nan
    means = stats.bootstrap(
        (log_ratios,),
        np.mean,
        n_resamples=9999 if count <= 5000 else 1999,
        batch=max(1, _VALUES_AT_A_TIME // count),
        method="percentile",
        rng=np.random.default_rng(_SEED),
    ).bootstrap_distribution
    tail = _expanded_tail(risk, count)
    low, high = np.exp(np.quantile(means, [tail, 1 - tail]))
    return float(low), float(high)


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
