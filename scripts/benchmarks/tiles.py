"""Sliding tiles, beside other solvers."""

import csv
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter, sleep
from typing import Any
from unittest.mock import patch

import searchlab
from benchmarks.bench import OUTPUT, SEARCHLAB, Bench, best_of, peak_mib, say, wall_time
from searchlab import paths

_HARD = "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3"
# Korf's instances on which A* stores 2 to 8 million states: few enough for the peer's table.
_SAMPLE = (2, 5, 6, 13)


def _boards(bench: Bench) -> list[paths.Tiles]:
    return list(paths.read(bench.paths / "korf100.tsv" if bench.paths else "15puzzle", "tiles"))


def _ours(boards: Sequence[paths.Tiles], strategy: str) -> tuple[float, int]:
    """The seconds and the steps."""
    results = [searchlab.solve(board, strategy, engine="compiled", timeout=0) for board in boards]
    for board, result in zip(boards, results, strict=True):
        assert result.cost is not None and board.optimal in (None, result.cost)
    return sum(r.seconds or 0 for r in results), sum(r.steps or 0 for r in results)


def _burns(program: Path, boards: Sequence[paths.Tiles], strategy: str) -> tuple[float, int]:
    seconds, steps = 0.0, 0
    for board in boards:
        places = (
            " ".join(str(b.index(tile)) for tile in range(16)) for b in (board.initial, board.goal)
        )
        text = "4 4\n{}\n{}\n".format(*places)
        output = subprocess.check_output([program, strategy], input=text, text=True)
        pairs = dict(re.findall(r'#pair\s+"([^"]+)"\s+"([^"]+)"', output))
        seconds += float(pairs["total wall time"])
        steps += int(pairs["total nodes generated"])
    return seconds, steps


def _per_step(run: Callable[..., tuple[float, int]], *arguments: object) -> float:
    seconds, steps = run(*arguments)
    return seconds / steps


def _per_first_step(boards: Sequence[Any], strategy: str, steps: int) -> float:
    results = [searchlab.solve(b, strategy, engine="compiled", max_steps=steps) for b in boards]
    return sum(r.seconds or 0 for r in results) / sum(r.steps or 0 for r in results)


def _sample(bench: Bench) -> list[paths.Tiles]:
    boards = _boards(bench)
    return [boards[number - 1] for number in _SAMPLE] if bench.paths else boards[-10:]


def against_burns(bench: Bench) -> None:
    boards = _sample(bench)
    for strategy in ("idastar", "astar"):
        peers = [partial(_per_step, _burns, bench.burns, boards, strategy)] if bench.burns else []
        ours, *theirs = best_of(3, partial(_per_step, _ours, boards, strategy), *peers)
        against = f", {theirs[0] / ours:.2f} x Burns's" if theirs else ""
        say(strategy, f"{1e-6 / ours:.1f} million steps/s{against}")
    wide = searchlab.generate(len(boards), problem="tiles", shape="5x5", seed=1)
    for strategy, steps in (("idastar", 20_000_000), ("astar", 4_000_000)):
        small, large = best_of(
            3, *(partial(_per_first_step, each, strategy, steps) for each in (boards, wide))
        )
        say(f"{strategy} on 5x5", f"{1e-6 / large:.1f} million steps/s, {small / large:.2f} x 4x4")
    for board in boards[:2]:
        Path("board.txt").write_text(board.line)
        command = [*SEARCHLAB, "astar", "board.txt", "--problem", "tiles", "--engine", "compiled"]
        mib = peak_mib(command) - peak_mib([*command, "--max-steps", 1])
        stored = searchlab.solve(board, "astar", engine="compiled").peak_stored or 1
        say(f"astar, with {stored:,} states", f"{mib * 2**20 / stored:.0f} bytes each")


def _build_database(side: int) -> None:
    Path("goal.txt").write_text(" ".join(map(str, range(side * side))))
    command = [*SEARCHLAB, "idastar+patterns", "goal.txt", "--problem", "tiles"]
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, XDG_CACHE_HOME=empty):
        started, mib = perf_counter(), peak_mib(command)
    say(f"building the {side}x{side} database", f"{perf_counter() - started:.0f} s, {mib:.0f} MiB")


def patterns(bench: Bench) -> None:
    boards = _boards(bench)
    _build_database(4)
    seconds, steps = _ours(boards, "idastar+patterns")
    say(f"idastar+patterns on {len(boards)} boards", f"{seconds:.1f} s, {steps:,} steps")
    if bench.burns and bench.paths:
        rows = csv.DictReader(
            (bench.paths / "korf100.tsv").read_text().splitlines(), delimiter="\t"
        )
        theirs = sum(int(row["idastar_steps"]) for row in rows) * _per_step(
            _burns, bench.burns, _sample(bench), "idastar"
        )
        say("Burns's idastar, at its rate", f"{theirs:.0f} s, {theirs / seconds:.0f} x as long")
    _build_database(5)
    wide: Any = searchlab.generate(10, problem="tiles", shape="5x5", depth=50, seed=1, timeout=0)
    (seconds, steps), (_, plain) = (_ours(wide, s) for s in ("idastar+patterns", "idastar"))
    say(
        "idastar+patterns on ten 5x5 boards of depth 50",
        f"{seconds:.1f} s, {steps:,} steps, 1/{plain / steps:.0f} of manhattan's",
    )


def limits(bench: Bench) -> None:
    command = [*SEARCHLAB, "bfs", "hard.txt", "--problem", "tiles", "--engine", "compiled"]
    peaks = []
    for count, mib in ((1, 0.01), (2, 200), (40, 200)):
        Path("hard.txt").write_text(f"{_HARD}\n" * count)
        peaks.append(peak_mib([*command, "--max-memory", mib]))
        assert OUTPUT.read_text().split().count("memory_limit") == count
    say(
        "bfs stopped at 200 MiB",
        f"{peaks[1] - peaks[0]:.0f} MiB; 40 runs take {peaks[2] / peaks[1]:.2f} x the memory of 2",
    )
    with subprocess.Popen(command) as process:
        sleep(4)
        process.send_signal(signal.SIGINT)
        started = perf_counter()
        assert process.wait() == 130
    say("Ctrl-C in a large bfs", f"{perf_counter() - started:.2f} s")
    Path("easy.txt").write_text("1 2 5 3 4 0 6 7 8")
    solving, importing = best_of(
        7,
        partial(wall_time, [*SEARCHLAB, "astar", "easy.txt", "--problem", "tiles"]),
        partial(wall_time, [sys.executable, "-c", "import numba"]),
    )
    say("one easy board", f"{solving:.2f} s, {solving / importing:.2f} x importing Numba")
