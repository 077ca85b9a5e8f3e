"""Watching a search: its events, and the replay."""

from collections.abc import Iterator, Sequence

from searchlab.api import puzzles
from searchlab.core.budget import COMPARE_TIMEOUT, MAX_MEMORY, Budget
from searchlab.core.errors import InputError
from searchlab.experiment.plan import choose_strategies
from searchlab.running.catalogue import StrategyLike
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.check import find_clash
from searchlab.sudoku.family import Sudoku
from searchlab.sudoku.formats.entry import BoxLike, ReadOptions
from searchlab.sudoku.formats.values import PuzzleLike, entry_from
from searchlab.sudoku.view.replay import REPLAY_STRATEGIES, Replay, record
from searchlab.sudoku.view.tracing import Event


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
    budget = Budget(0, max_steps, max_memory)
    return Sudoku().tracer(CATALOGUE.resolve(strategy), budget, seed, max_events).events(given)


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
    chosen, _ = choose_strategies(Sudoku(), strategies)
    entry = entry_from(puzzle, ReadOptions.of(box))
    return record(Sudoku(), entry, chosen, Budget(timeout, max_steps, max_memory), seed, max_events)
