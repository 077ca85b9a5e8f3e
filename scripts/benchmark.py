#!/usr/bin/env python3
"""Measures searchlab, beside whichever peers are present. Run it on an idle machine."""

import os
import tempfile
from functools import partial
from pathlib import Path

import click
from benchmarks import (
    constraints,
    engine,
    maps,
    orders,
    own_problems,
    own_searches,
    peers,
    replays,
    scale,
    strong,
    tiles,
    verdicts,
)
from benchmarks.bench import Bench

from searchlab.experiment.describing import describe_machine

SECTIONS = {
    "peers": peers.against_peers,
    "bulk": peers.bulk,
    "steps": engine.step_rates,
    "plugins": engine.plugins_and_tracing,
    "methods": engine.methods,
    "local": strong.local_search,
    "large": strong.large_grids,
    "constraints": constraints.constraints,
    "start": engine.start_up,
    "memory": scale.memory,
    "reading": scale.reading,
    "experiments": scale.experiments,
    "tools": scale.counting_and_generating,
    "tiles": tiles.against_burns,
    "patterns": tiles.patterns,
    "own": own_problems.own_problems,
    "searches": own_searches.own_searches,
    "orders": orders.new_orders,
    "limits": tiles.limits,
    "grids": maps.grids,
    "graphs": maps.graphs,
    "sizes": maps.sizes,
    "replays": replays.pages,
    "coverage": verdicts.coverage,
    "claims": verdicts.false_claims,
    "reports": verdicts.report_time,
}
_EXISTING = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.command(help=__doc__, epilog=f"Sections: {', '.join(SECTIONS)}.")
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS), metavar="[SECTION]...")
@click.option(
    "--puzzles",
    "folder",
    type=_EXISTING,
    help="A folder with 17-clue.txt, top95.txt and more; else bundled sets stand in.",
)
@click.option("--tdoku", type=_EXISTING, help="tdoku's example program, `solve`.")
@click.option("--rust-sudoku", type=_EXISTING, help="A program around the Rust crate `sudoku`.")
@click.option("--plain-c", type=_EXISTING, help="The plain-C baseline.")
@click.option("--gecode", type=_EXISTING, help="A program that counts queens with Gecode.")
@click.option(
    "--paths", type=_EXISTING, help="A folder with korf100.tsv, maps and Rome; see the manual."
)
@click.option("--burns", type=_EXISTING, help="Burns, Hatem, Leighton and Ruml's 15-puzzle solver.")
@click.option("--aima", type=_EXISTING, help="A checkout of aima-python.")
@click.option("--warthog", type=_EXISTING, help="warthog's program, for its A*.")
@click.option("--warthog-jps", type=_EXISTING, help="warthog's jump point search.")
def main(
    sections: tuple[str, ...], rust_sudoku: Path | None, gecode: Path | None, **given: Path | None
) -> None:
    print(", ".join(f"{name} {value}" for name, value in describe_machine().items()))
    chosen = SECTIONS | {
        "peers": partial(peers.against_peers, rust_sudoku=rust_sudoku),
        "constraints": partial(constraints.constraints, gecode=gecode),
    }
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        # An installed package has its bytecode, so start-up is timed with it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = os.path.join(scratch, "bytecode")
        for name in sections or SECTIONS:
            print(f"\n## {name}\n", flush=True)
            chosen[name](Bench(**given))


if __name__ == "__main__":
    main()
