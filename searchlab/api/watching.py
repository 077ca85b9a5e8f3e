"""Watching a search: its events, and the replay."""

from collections.abc import Iterator, Sequence

from searchlab.api import puzzles
from searchlab.core.budget import COMPARE_TIMEOUT, MAX_MEMORY, Budget
from searchlab.core.check import find_clash
from searchlab.core.errors import InputError
from searchlab.experiment.plan import choose_strategies
from searchlab.experiment.trace import Tracer
from searchlab.formats.entry import BoxLike, ReadOptions
from searchlab.formats.values import PuzzleLike, entry_from
from searchlab.report.replay import REPLAY_STRATEGIES, Replay, record
from searchlab.strategies.registry import StrategyLike, resolve
from searchlab.strategies.tracing import Event


def trace(
    puzzle: PuzzleLike,
    strategy: StrategyLike = "propagate",
    *,
    max_events: int = 0,
    max_steps: int = 0,
    max_memory: float = MAX_MEMORY,
    seed: int = 0,
    box: BoxLike = None,
) -> Iterator[Event]:
    """A search's events, made as they are asked for. So there is no time limit: just stop."""
    given = puzzles.puzzle(puzzle, box=box)
    if clash := find_clash(given):
        raise InputError(clash)
    return Tracer(resolve(strategy), Budget(0, max_steps, max_memory), seed, max_events).events(
        given
    )


def replay(
    puzzle: PuzzleLike,
    strategies: StrategyLike | Sequence[StrategyLike] = REPLAY_STRATEGIES,
    *,
    max_events: int | None = None,
    timeout: float = COMPARE_TIMEOUT,
    max_steps: int = 0,
    max_memory: float = MAX_MEMORY,
    seed: int = 0,
    box: BoxLike = None,
) -> Replay:
    """Searches side by side: a notebook shows the result, and its `save` writes a page or GIF."""
    chosen, _ = choose_strategies(strategies, None, None)
    entry = entry_from(puzzle, ReadOptions.of(box))
    return record(entry, chosen, Budget(timeout, max_steps, max_memory), seed, max_events)
