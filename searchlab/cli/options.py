"""Options that several commands share, and the objects that they stand for."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache, wraps
from glob import glob
from itertools import chain
from typing import Any

import click

from searchlab.cli.braces import check_unexpanded
from searchlab.core.budget import MAX_MEMORY, Budget
from searchlab.core.errors import UsageError
from searchlab.core.options import Options
from searchlab.engine.choice import ENGINE_NAMES
from searchlab.experiment.plan import MAX_JOBS
from searchlab.kinds.kind import Entry, Kind
from searchlab.kinds.table import KINDS, KindType, all_kinds
from searchlab.reading.reader import STANDARD_INPUT
from searchlab.running.plugins import load_plugin

Decorator = Callable[[Any], Any]


def number(
    name: str,
    default: float,
    text: str,
    least: int = 0,
    metavar: str = "N",
    most: int | None = None,
) -> Decorator:
    """An option of its default's type."""
    base = click.FloatRange if isinstance(default, float) else click.IntRange

    class Number(base):  # type: ignore[misc, valid-type]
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


def budgets(timeout: float) -> Decorator:
    """The command is given them as one `budget`."""

    def decorate(function: Callable[..., int]) -> Any:
        @number("--timeout", timeout, "Time for each puzzle; 0 lifts it.", metavar="SECONDS")
        @number("--max-steps", 0, "Steps for each puzzle; no limit by default.")
        @number("--max-memory", MAX_MEMORY, "Memory for each puzzle; 0 lifts it.", metavar="MIB")
        @wraps(function)
        def command(timeout: float, max_steps: int, max_memory: float, **rest: object) -> int:
            return function(budget=Budget(timeout, max_steps, max_memory), **rest)

        return command

    return decorate


class Reading(click.Command):
    """A command that also has the options of every kind of problem."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        check_unexpanded(args)
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        *own, help_option = super().get_params(ctx)
        return [*own, *_as_parameters(self.options_of, *KINDS), help_option]

    def options_of(self, kind: KindType) -> type[Options]:
        return kind.options_type


class Generating(Reading):
    def options_of(self, kind: KindType) -> type[Options]:
        return kind.generator_options_type


@cache
def _as_parameters(
    options_of: Callable[[KindType], type[Options]], *table: str
) -> list[click.Option]:
    """Made once for each state of the table, since click knows a parameter by its identity."""
    records = map(options_of, all_kinds())
    declared = {name: option for record in records for name, option in record.declared().items()}
    return [
        click.Option(
            [f"--{name.replace('_', '-')}"],
            type=option.types[0] if option.types[0] in (int, float) else None,
            is_flag=option.types[0] is bool or None,  # With False, click takes -3.5 for an option.
            metavar=option.metavar,
            help=option.help,
        )
        for name, option in declared.items()
    ]


def _loaded(context: click.Context, parameter: object, paths: Sequence[str]) -> Sequence[str]:
    for path in paths:
        load_plugin(path)
    return paths


engine = click.option(
    "--engine",
    type=click.Choice(ENGINE_NAMES),
    default="auto",
    metavar="NAME",
    help="auto, compiled or python. The counts are the same.",
)
problem = click.option(
    "--problem",
    metavar="NAME",
    help="A kind that `searchlab list` names, or your own.",
)
plugins = click.option(
    "--plugin",
    "plugins",
    multiple=True,
    metavar="FILE",
    callback=_loaded,
    help="Load parts or strategies; may be repeated.",
)
functions = click.option(
    "--function",
    "functions",
    multiple=True,
    metavar="SPEC",
    help="Enter your own search, as NAME=FILE:FUNCTION.",
)
seed = number("--seed", 0, "Fixes every random choice.", metavar="S")
jobs = number("--jobs", 1, "How many puzzles to work on at once.", least=1, most=MAX_JOBS)
output_format = click.option(
    "--format",
    "output_format",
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


def sources_to_solve(kind: Kind[Options], files: Sequence[str]) -> Sequence[str]:
    if not files and kind.default_input == STANDARD_INPUT and sys.stdin and sys.stdin.isatty():
        raise UsageError(
            f"expected puzzles: name a file or a bundled set such as `{kind.default_set}`, "
            f"or pipe them in{kind.typing_hint}; to type them here, give - as the file"
        )
    return files or [kind.default_input]


def open_inputs(kind: Kind[Options], sources: Sequence[str]) -> Iterator[Entry]:
    """Checks that all the sources are there before any is read."""
    return chain(*map(kind.read, sources))
