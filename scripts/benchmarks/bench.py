"""What every section needs: the puzzles, the programs, and fair ways to time them."""

import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter, sleep

import psutil

import searchlab
from searchlab import Puzzle
from searchlab.sudoku.check import find_fault

SEARCHLAB = [sys.executable, "-m", "searchlab"]
OUTPUT = Path("output.txt")

_STAND_INS = {
    "17-clue": "medium100",
    "top95": "expert100",
    "hardest375": "extreme100",
    "easy50": "easy100",
    "large25": "size16",
}


@dataclass(frozen=True)
class Bench:
    folder: Path | None
    tdoku: Path | None
    plain_c: Path | None
    paths: Path | None
    burns: Path | None
    aima: Path | None
    warthog: Path | None
    warthog_jps: Path | None

    def name(self, collection: str) -> str:
        return collection if self.folder else _STAND_INS[collection]

    def puzzles(self, collection: str) -> list[Puzzle]:
        source = self.folder / f"{collection}.txt" if self.folder else self.name(collection)
        return list(searchlab.read(source))


def written(puzzles: Iterable[Puzzle], name: str, copies: int = 1) -> Path:
    Path(name).write_text("".join(f"{puzzle.line}\n" for puzzle in puzzles) * copies)
    return Path(name)


def wall_time(command: Sequence[object], stdin: Path | None = None) -> float:
    """Of a whole process, whose standard output is left in OUTPUT."""
    with OUTPUT.open("wb") as output, open(stdin or "/dev/null", "rb") as source:
        started = perf_counter()
        words = [str(word) for word in command]
        subprocess.run(words, stdin=source, stdout=output, stderr=subprocess.PIPE, check=True)
        return perf_counter() - started


def peak_mib(command: Sequence[object]) -> float:
    """Sampled, as the kernel's own figure would include the memory of this parent process."""
    with OUTPUT.open("wb") as output:
        process = psutil.Popen([str(word) for word in command], stdout=output, stderr=output)
        peak = 0
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            sleep(0.005)
    return peak / 2**20


def best_of(rounds: int, *contenders: Callable[[], float]) -> list[float]:
    """Each one's least time. They take turns, so a busy spell slows them alike."""
    times = [[contender() for contender in contenders] for _ in range(rounds)]
    return [min(own) for own in zip(*times, strict=True)]


def check(puzzle: Puzzle, answer: object, solver: str) -> None:
    fault = "no answer" if answer is None else find_fault(puzzle, searchlab.puzzle(answer))
    if fault:
        sys.exit(f"{solver} is wrong on {puzzle.line}: {fault}")


def say(what: str, figure: str) -> None:
    print(f"- {what}: {figure}", flush=True)
