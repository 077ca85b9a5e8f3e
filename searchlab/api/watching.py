"""Watching a search: its events, and the replay."""

import logging
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from searchlab.api.families import DEFAULT_STRATEGY, family_for, strategy_for
from searchlab.core.budget import COMPARE_TIMEOUT, MAX_MEMORY, Budget
from searchlab.core.entry import BaseEntry
from searchlab.core.errors import InputError
from searchlab.experiment.plan import choose_strategies
from searchlab.running.catalogue import StrategyLike
from searchlab.sudoku.family import Sudoku
from searchlab.sudoku.formats.entry import BoxLike
from searchlab.sudoku.formats.values import PuzzleLike, entry_from


def trace(
    puzzle: PuzzleLike,
    strategy: StrategyLike = DEFAULT_STRATEGY,
    *,
    max_events: int = 0,
    max_steps: int = 0,
    max_memory: float = MAX_MEMORY,
    seed: int = 0,
    box: BoxLike = None,
) -> Iterator[Any]:
    """A search's events, made as they are asked for. So there is no time limit: just stop.

    For a path problem, the default strategy is astar.
    """
    family, entry = _family_and_entry(puzzle, box)
    chosen = family.catalogue.resolve(strategy_for(family, strategy))
    tracer = family.tracer(chosen, Budget(0, max_steps, max_memory), seed, max_events)
    return tracer.events(entry.instance)  # type: ignore[no-any-return]


def replay(
    puzzle: PuzzleLike,
    strategies: StrategyLike | Sequence[StrategyLike] = Sudoku.replay_strategies,
    *,
    max_events: int | None = None,
    timeout: float = COMPARE_TIMEOUT,
    max_steps: int = 0,
    max_memory: float = MAX_MEMORY,
    seed: int = 0,
    box: BoxLike = None,
) -> Any:
    """Searches side by side: a notebook shows the result, and its `save` writes a page or GIF.

    A path problem has other default strategies.
    """
    family, entry = _family_and_entry(puzzle, box)
    is_default = strategies is Sudoku.replay_strategies
    chosen, _ = choose_strategies(family, family.replay_strategies if is_default else strategies)
    return family.replay(entry, chosen, Budget(timeout, max_steps, max_memory), seed, max_events)


def first_entry(family: Any, source: object) -> BaseEntry[Any]:
    """The first instance of a file or a set, or the one given. It must be valid."""
    first, *more = islice(family.entries([source]), 2)
    if more:
        logging.getLogger("searchlab").info("%s has several puzzles: this is the first", source)
    return _valid(family, first)


def _family_and_entry(puzzle: Any, box: BoxLike) -> tuple[Any, BaseEntry[Any]]:
    family = family_for([puzzle], {"box": box})
    if isinstance(family, Sudoku) and not isinstance(puzzle, os.PathLike):
        return family, _valid(family, entry_from(puzzle, family.options))
    return family, first_entry(family, puzzle)


def _valid(family: Any, entry: BaseEntry[Any]) -> BaseEntry[Any]:
    if reason := entry.reason if entry.instance is None else family.flaw(entry.instance):
        is_from_file = entry.source not in ("", "puzzles")
        raise InputError(f"{entry.place}: {reason}" if is_from_file else reason)
    return entry
