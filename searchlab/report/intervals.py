"""Bootstrap intervals for a geometric mean."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import stats

_SEED = 0
_VALUES_AT_A_TIME = 2_000_000


def ratio_intervals(
    log_ratios: NDArray[np.float64], risks: Sequence[float]
) -> list[tuple[float, float]]:
    """An interval for each risk of missing the true ratio, from one resampling of the puzzles."""
    count = len(log_ratios)
    if count < 2:
        return [(np.nan, np.nan)] * len(risks)
    means = stats.bootstrap(
        (log_ratios,),
        np.mean,
        n_resamples=9999 if count <= 5000 else 1999,
        batch=max(1, _VALUES_AT_A_TIME // count),
        method="percentile",
        rng=np.random.default_rng(_SEED),
    ).bootstrap_distribution
    tails = [_expanded_tail(risk, count) for risk in risks]
    bounds = [np.exp(np.quantile(means, [tail, 1 - tail])) for tail in tails]
    return [(float(low), float(high)) for low, high in bounds]


def _expanded_tail(risk: float, count: int) -> float:
    """Percentile intervals are too narrow for few puzzles; widen them as Student's t would."""
    reach = np.sqrt(count / (count - 1)) * stats.t.ppf(risk / 2, count - 1)
    return float(stats.norm.cdf(reach))
