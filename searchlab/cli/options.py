"""Options that several commands share, and the objects that they stand for."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from glob import glob
from itertools import chain
from typing import Any

import click

from searchlab.core.budget import MAX_MEMORY
from searchlab.core.errors import UsageError
from searchlab.engine.choice import ENGINE_NAMES
from searchlab.experiment.plan import MAX_JOBS
from searchlab.reading.reader import STANDARD_INPUT
from searchlab.running.plugins import load_installed_plugins, load_plugin
from searchlab.sudoku.family import Sudoku

Decorator = Callable[[Any], Any]

PLUGINS_LOADED = object()
"""A context's object, if finding the command took loading them."""


def number(
    name: str,
    default: float,
    text: str,
    least: int = 0,
    metavar: str = "N",
    most: int | None = None,
) -> Decorator:
    """An option of its default's type."""
    kind = click.FloatRange if isinstance(default, float) else click.IntRange

    class Number(kind):  # type: ignore[misc, valid-type]
        name = "number" if isinstance(default, float) else "whole number"

    class Brief(click.Option):
        def get_help_extra(self, ctx: click.Context) -> Any:
            return {"default": f"{default:g}"} if default else {}

    return click.option(
        name,
        cls=Brief,
        type=Number(min=least, max=most),
        default=default,
        metavar=metavar,
        help=text,
    )


def _together(*decorators: Decorator) -> Decorator:
    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def budgets(timeout: float) -> Decorator:
    return _together(
        number("--timeout", timeout, "Time for each puzzle; 0 lifts it.", metavar="SECONDS"),
        number("--max-steps", 0, "Steps for each puzzle; no limit by default."),
        number("--max-memory", MAX_MEMORY, "Memory for each puzzle; 0 lifts it.", metavar="MIB"),
    )


engine = click.option(
    "--engine",
    type=click.Choice(ENGINE_NAMES),
    default="auto",
    metavar="NAME",
    help="auto, compiled or python. The counts are the same.",
)
box = click.option("--box", metavar="HxW", help="Rows and columns of a box, if not the usual.")
problem = click.option(
    "--problem", metavar="NAME", help="sudoku (default), tiles, grid, graph, your own."
)
goal = click.option("--goal", metavar="G", help="As --start; for tiles: first, last, or a board.")
shape = click.option("--shape", metavar="RxC", help="Rows and columns; for tiles, if not square.")
paths = _together(
    problem,
    goal,
    click.option("--start", metavar="S", help="X,Y on a grid, a node, or your own state."),
    click.option("--moves", metavar="U,L,R,D", help="Which moves to try, in order; or 4 or 8."),
    shape,
    click.option("--queries", metavar="FILE", help="grid, graph: a start and a goal on each line."),
    click.option("--nodes", metavar="FILE", help="graph: each node's x and y, or its h."),
    click.option("--directed", is_flag=True, help="graph: each edge goes one way."),
)
column = click.option(
    "--column", metavar="NAME", help="The column with the puzzles, or edges' costs."
)
reading = _together(
    box,
    column,
    click.option("--symbols", metavar="RANGE", help="1-G, 0-F or A-P, if the grid leaves it open."),
)
plugins = click.option(
    "--plugin", multiple=True, metavar="FILE", help="Load parts or strategies; may be repeated."
)
seed = number("--seed", 0, "Fixes every random choice.", metavar="S")
jobs = number("--jobs", 1, "How many puzzles to work on at once.", least=1, most=MAX_JOBS)
output_format = click.option(
    "--format",
    "layout",
    type=click.Choice(["line", "grid"]),
    default="line",
    help="One line for each puzzle, or a drawing.",
)


force = click.option("--force", is_flag=True, help="Replace a file that is not an earlier output.")


def files(metavar: str) -> Decorator:
    return click.argument("files", nargs=-1, metavar=metavar, callback=_expanded)


def _expanded(context: click.Context, parameter: object, names: Sequence[str]) -> tuple[str, ...]:
    """Windows's shells leave `*.txt` to the program."""
    matches = (
        []
        if os.path.exists(name) or not re.search("[*?]", name)
        else glob(name.replace("[", "[[]"))
        for name in names
    )
    return tuple(
        chain(*(sorted(found) or [name] for name, found in zip(names, matches, strict=True)))
    )


def load_plugins(given: dict[str, Any]) -> None:
    for path in () if click.get_current_context().obj is PLUGINS_LOADED else given["plugin"]:
        load_plugin(path)


def is_users_strategy(name: str, arguments: Sequence[str]) -> bool:
    """Loads the plug-ins that the arguments name, to see."""
    probe = click.command(add_help_option=False)(plugins(lambda plugin: None))
    settings: Any = {"resilient_parsing": True, "ignore_unknown_options": True}
    for path in probe.make_context(name, list(arguments), **settings).params.get("plugin") or ():
        load_plugin(path)
    load_installed_plugins()
    return name in Sudoku.catalogue.plugins


def open_inputs(
    family: Any, sources: Sequence[str], read: Callable[[str], Iterator[Any]] | None = None
) -> Iterator[Any]:
    """Checks that all the sources are there before any is read."""
    expected = f"`{family.default_source}`, or pipe them in"
    if isinstance(family, Sudoku):
        expected += " (81 cells a line, . or 0 for blanks)"
    elif family.own_code:
        sources = sources or [family.default_source]
    if not sources and sys.stdin and sys.stdin.isatty():
        raise UsageError(
            f"expected puzzles: name a file or a bundled set such as {expected}; "
            "to type them here, give - as the file"
        )
    return chain(*[(read or family.read)(source) for source in sources or [STANDARD_INPUT]])
