"""Makes puzzles that have exactly one solution."""

from collections.abc import Iterator
from itertools import count
from random import Random
from time import monotonic

from searchlab.core.budget import Budget
from searchlab.core.chance import permuted
from searchlab.core.errors import GaveUpError, UsageError
from searchlab.core.result import Status
from searchlab.csp.orders import DFS
from searchlab.engine.choice import COMPILED, INTERPRETED, Engine, usable
from searchlab.kinds.generating import Request
from searchlab.running.supervisor import Supervisor
from searchlab.sudoku.board import Board
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.clue_removal import (
    ClueRemover,
    ReasoningClueRemover,
    SearchingClueRemover,
    remove_clues,
)
from searchlab.sudoku.formats.entry import ReadOptions
from searchlab.sudoku.geometry import STANDARD, Geometry
from searchlab.sudoku.options import LEVELS, GeneratorOptions
from searchlab.sudoku.puzzle import Puzzle
from searchlab.sudoku.runner import GridRunner

_TECHNIQUES = list(LEVELS.values())[:-1]
_PROVEN_FEWEST_CLUES = {4: 4, 6: 8, 9: 17}
_MOST_ATTEMPTS = 20_000


def generate_puzzles(options: GeneratorOptions, request: Request) -> Iterator[Puzzle]:
    """Distinct puzzles, the same on both engines."""
    geometry, difficulty = ReadOptions.of(options.box).box or STANDARD, options.difficulty
    wanted, seed, timeout, engine = request.count, request.seed, request.timeout, request.engine
    clues = options.clues
    difficulty = difficulty and difficulty.lower()
    difficulty = "extreme" if difficulty == "evil" else difficulty
    _check_request(geometry, clues, difficulty)
    # One small puzzle is made in less time than the compiled engine takes to load.
    is_quick = wanted * geometry.cell_count**2 < 10_000 and clues is None and difficulty is None
    chosen = INTERPRETED if engine == "python" or (engine == "auto" and is_quick) else COMPILED
    generator = PuzzleGenerator(geometry, clues, difficulty, seed, usable(chosen))
    return generator.puzzles(wanted, timeout)


def _check_request(geometry: Geometry, clues: int | None, difficulty: str | None) -> None:
    if difficulty is not None and difficulty not in LEVELS:
        raise UsageError(f"unknown difficulty {difficulty!r}: choose from {', '.join(LEVELS)}")
    size, cells = geometry.size, geometry.cell_count
    fewest = _PROVEN_FEWEST_CLUES.get(size, size - 1)
    if clues is not None and not fewest <= clues <= cells:
        raise UsageError(
            f"no {size}x{size} puzzle with one solution has {clues} clues: give {fewest} to {cells}"
        )


def _dfs(*parts: str) -> DFS:
    return DFS(*CATALOGUE.built_in_parts(*parts))


class PuzzleGenerator:
    def __init__(
        self, geometry: Geometry, clues: int | None, level: str | None, seed: int, engine: Engine
    ) -> None:
        self._geometry, self._clues, self._level = geometry, clues, level
        self._random, self._empty = Random(f"{seed}"), Puzzle(bytes(geometry.cell_count), geometry)
        self._filler = GridRunner(_dfs("mrv", "naked", "hidden", "random"), Board(geometry), engine)
        rank = list(LEVELS).index(level) if level else 0
        easier = _dfs(*_TECHNIQUES[:rank])
        self._too_easy = GridRunner(easier, Board(geometry), engine) if rank else None
        remover: ClueRemover = SearchingClueRemover(geometry)
        if level and rank < len(_TECHNIQUES):
            remover = ReasoningClueRemover(geometry, _dfs(*_TECHNIQUES[: rank + 1]).parts)
        self._remove_clues = engine.function(remove_clues, remover=type(remover))
        self._remover, self._supervisor = (
            engine.struct(remover),
            Supervisor(Board(geometry), engine),
        )

    def puzzles(self, wanted: int, timeout: float) -> Iterator[Puzzle]:
        made: set[bytes] = set()
        while len(made) < wanted:
            deadline = monotonic() + timeout
            for attempt in count(1):
                puzzle = self._attempt(timeout and max(deadline - monotonic(), 1e-3))
                if puzzle and puzzle.cells not in made:
                    made.add(puzzle.cells)
                    yield puzzle
                    break
                if timeout and (monotonic() > deadline or attempt == _MOST_ATTEMPTS):
                    raise GaveUpError(self._failure(len(made), wanted, attempt))

    def _attempt(self, seconds: float) -> Puzzle | None:
        cells, remover, supervisor = self._geometry.cell_count, self._remover, self._supervisor
        # Filling a large grid at random can go astray for long; starting again is quicker.
        budget, seed = Budget(seconds, 20 * cells), int(self._random.random() * 2**32)
        if (full := self._filler.run(self._empty, budget, seed, None).solution) is None:
            return None
        remover.grid[:cells] = full.cells
        for turn, cell in enumerate(permuted(self._random, range(cells))):
            remover.order[turn] = cell
        supervisor.counters.steps = 0
        ending = supervisor.run(Budget(seconds), self._remove_clues, remover, self._clues or 0)
        if ending.status:
            return None
        puzzle = full.with_cells(bytes(remover.grid[:cells]))
        return (
            puzzle
            if self._clues in (None, ending.answer) and self._is_hard_enough(puzzle)
            else None
        )

    def _is_hard_enough(self, puzzle: Puzzle) -> bool:
        if self._too_easy is None:
            return True
        result = self._too_easy.run(puzzle, Budget(0, puzzle.blank_count), 0, None)
        return result.status is not Status.SOLVED or bool(result.guesses)

    def _failure(self, made: int, wanted: int, attempts: int) -> str:
        size = self._geometry.size
        kind = " ".join(filter(None, ["new" * (made > 0), self._level, f"{size}x{size} puzzle"]))
        kind += f" with {self._clues} clues" if self._clues else ""
        return (
            f"made {made:,} of {wanted:,}: {attempts:,} attempts found no {kind}. "
            "Such puzzles are rare or do not exist: change the request, or lift --timeout with 0"
        )
