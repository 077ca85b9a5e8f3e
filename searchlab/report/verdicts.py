"""Each strategy against the baseline: a ratio, its interval, and a sentence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from searchlab.experiment.plan import check_baseline
from searchlab.report.intervals import bootstrap_interval, differs_from_one
from searchlab.report.numbers import three_figures
from searchlab.report.runs import INSTANCE, METRICS, outcomes_of, strategies_of

RISK = 0.05
# With fewer, even all puzzles leaning one way would happen by chance more than 5% of the time.
FEWEST_PUZZLES = 6
# Two runs of the same code can differ this much, steadily, through caches and memory layout.
TIMING_NOISE = 1.05

_COLUMNS = ["baseline", "strategy", "metric", "ratio", "low", "high", "wins", "ties", "losses"]
_WORDS = {"steps": ("takes fewer steps", "takes more steps"), "seconds": ("is faster", "is slower")}


@dataclass
class Duel:
    """The evidence on one strategy and one metric. Counts are of puzzles unless they say so."""

    baseline: str
    strategy: str
    metric: str
    ratio: float
    low: float
    high: float
    wins: int
    ties: int
    losses: int
    is_clear: bool
    """Whether the ratio differs from 1, allowing for all the comparisons being made."""
    used: int
    unfinished: int
    without_steps: int
    lost_shuffles: int
    """Shuffles left out of puzzles that are used."""
    extra_finished: int
    """How many more instances the strategy finished than the baseline."""
    coverage_differs: bool
    engines_differ: bool


def judge(runs: pd.DataFrame, baseline: str | None = None) -> pd.DataFrame:
    """A row for each other strategy and each metric."""
    outcomes = outcomes_of(runs)
    names = [name for name in strategies_of(runs) if (runs["strategy"] == name).any()]
    baseline = baseline_of(runs, baseline)
    pairs = [(name, metric) for name in names if name != baseline for metric in METRICS]
    duels = [_duel(outcomes, baseline, *pair, RISK / len(pairs)) for pair in pairs]
    rows = [[*(getattr(duel, column) for column in _COLUMNS), _sentence(duel)] for duel in duels]
    return pd.DataFrame(rows, columns=[*_COLUMNS, "verdict"])


def baseline_of(runs: pd.DataFrame, wanted: str | None) -> str:
    names = strategies_of(runs)
    baseline = wanted or runs.attrs.get("baseline") or next(iter(names), "")
    check_baseline(baseline, names)
    return baseline


def paired(outcomes: pd.DataFrame, baseline: str, strategy: str) -> pd.DataFrame:
    """The instances that both were given. The baseline's columns end in `_base`."""
    own, base = (outcomes[outcomes["strategy"] == name] for name in (strategy, baseline))
    return own.merge(base, on=INSTANCE, suffixes=("", "_base"))


def _duel(outcomes: pd.DataFrame, baseline: str, strategy: str, metric: str, risk: float) -> Duel:
    pairs = paired(outcomes, baseline, strategy)
    pairs = pairs[pairs[metric].notna() & pairs[f"{metric}_base"].notna()]
    own, base = pairs[metric], pairs[f"{metric}_base"]
    both = pairs["finished"] & pairs["finished_base"]
    # A run with no steps times only the harness, so it is left out of both ratios.
    has_steps = (pairs["steps"] != 0) & (pairs["steps_base"] != 0)
    usable = both & has_steps & (own > 0) & (base > 0)
    lead = pairs["finished"].astype(int) - pairs["finished_base"].astype(int)
    by_instance = pd.DataFrame(
        {"log": np.log(own[usable] / base[usable]), "lead": lead, "both": both, "out": ~usable},
        index=pairs.index,
    )
    puzzles = by_instance.groupby(pairs["number"]).agg(
        {"log": "mean", "lead": "sum", "both": "any", "out": "sum"}
    )
    is_used = puzzles["log"].notna()
    logs = puzzles["log"][is_used].to_numpy(float)
    low, high = bootstrap_interval(logs, RISK)
    edge = puzzles["lead"].where(puzzles["lead"] != 0, -puzzles["log"].fillna(0).round(12))
    ahead, behind = int((puzzles["lead"] > 0).sum()), int((puzzles["lead"] < 0).sum())
    return Duel(
        baseline=baseline,
        strategy=strategy,
        metric=metric,
        ratio=float(np.exp(logs.mean())) if len(logs) else np.nan,
        low=low,
        high=high,
        wins=int((edge > 0).sum()),
        ties=int((edge == 0).sum()),
        losses=int((edge < 0).sum()),
        is_clear=(high < 1 or low > 1) and differs_from_one(logs, risk),
        used=len(logs),
        unfinished=int((~puzzles["both"]).sum()),
        without_steps=int((puzzles["both"] & ~is_used).sum()),
        lost_shuffles=int(puzzles["out"][is_used].sum()),
        extra_finished=int(lead.sum()),
        coverage_differs=ahead + behind > 0
        and stats.binomtest(ahead, ahead + behind).pvalue < risk,
        engines_differ=bool((pairs["engine"] != pairs["engine_base"])[both].any()),
    )


def _sentence(duel: Duel) -> str:
    reasons = []
    if duel.unfinished:
        reasons.append(f"{_counted(duel.unfinished)} that one or both did not finish")
    if duel.without_steps:
        reasons.append(f"{_counted(duel.without_steps)} with zero steps")
    if duel.lost_shuffles:
        reasons.append(_counted(duel.lost_shuffles, "unfinished shuffle"))
    left_out = f"; the ratio leaves out {' and '.join(reasons)}" if reasons else ""
    return f"{_finding(duel)}{left_out}."


def _finding(duel: Duel) -> str:
    name, baseline, unclear = duel.strategy, duel.baseline, "The result is inconclusive:"
    less, more = _WORDS[duel.metric]
    is_timing = duel.metric == "seconds"
    if duel.wins + duel.ties + duel.losses == 0:
        return f"{unclear} {name} and {baseline} have no {duel.metric} to compare"
    if is_timing and duel.engines_differ:
        return f"{unclear} {name} and {baseline} ran on different engines"
    doubt = _doubt(duel)
    is_less, finished_more = duel.ratio < 1, duel.extra_finished > 0
    count = "more" if finished_more else "fewer"
    if doubt and duel.coverage_differs and duel.extra_finished:
        standing = "better" if finished_more else "worse"
        return f"{name} does {standing} than {baseline}, finishing {count} puzzles"
    if doubt:
        return f"{unclear} {doubt}"
    claim = f"{less if is_less else more} than {baseline}"
    if duel.extra_finished and finished_more != is_less:
        return f"{unclear} {name} finished {count} puzzles, though where both finished it {claim}"
    factor = three_figures(max(duel.ratio, 1 / duel.ratio))
    also = (
        f", and finishes {count} puzzles" if duel.coverage_differs and duel.extra_finished else ""
    )
    return f"{name} {claim}, by a factor of {factor}{also}"


def _doubt(duel: Duel) -> str:
    """Why the ratio settles nothing, if it does not."""
    both = f"{duel.strategy} and {duel.baseline}"
    if duel.used < FEWEST_PUZZLES:
        return f"a verdict needs {FEWEST_PUZZLES} puzzles, and the ratio has {duel.used}"
    if duel.wins == duel.losses == 0:
        return f"{both} took the same {duel.metric} on every puzzle"
    if not duel.is_clear:
        several = "" if duel.low <= 1 <= duel.high else ", given how many comparisons were made"
        return f"the gap between {both} could be chance{several}"
    if duel.metric == "seconds" and 1 / TIMING_NOISE < duel.ratio < TIMING_NOISE:
        return f"the gap between {both} is within timing noise"
    return ""


def _counted(count: int, noun: str = "puzzle") -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
