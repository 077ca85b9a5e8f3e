"""searchlab compare"""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from searchlab.api.experiments import (
    comparison_setup,
    drawn_entries,
    input_arguments,
    names_to_redo,
    warn_of_single_puzzles,
)
from searchlab.cli import options
from searchlab.cli.entering import entered
from searchlab.cli.report import verbose, write_and_show
from searchlab.core.budget import COMPARE_TIMEOUT, Budget
from searchlab.core.errors import UsageError
from searchlab.core.result import Status
from searchlab.core.shell import command_line
from searchlab.experiment.execution import RunOptions, run_plan
from searchlab.experiment.folder import RUNS, locked, new_folder
from searchlab.experiment.plan import Plan, choose_strategies
from searchlab.kinds.choice import choose_kind
from searchlab.running.progress_bar import progress_bar

_NOT_PART_OF_THE_METHOD = ("files", "out", "scheduler", "redo", "verbose")


@click.command(
    cls=options.Reading,
    short_help="Run strategies on puzzles, and write tables, charts and verdicts.",
    epilog="Example: searchlab compare hard100 --ablate mrv+lcv+lookahead --shuffles 5",
)
@options.files("[FILE|SET]...")
@click.option("--strategies", metavar="A,B,C", help="[default: five that suit the problem]")
@options.functions
@click.option(
    "--program", multiple=True, metavar="NAME=CMD", help="Enter another solver; may be repeated."
)
@click.option(
    "--baseline", metavar="NAME", help="Judge the others against it.  [default: the first]"
)
@click.option("--ablate", metavar="NAME", help="Compare a strategy with itself less each part.")
@click.option("--out", metavar="DIR", help="Where to write or resume.  [default: new, in results/]")
@click.option("--redo", multiple=True, metavar="NAME", help="Make a strategy's stored runs again.")
@options.number("--random", 0, "Draw this many queries on each map, or of your own problem.")
@options.number("--shuffles", 0, "Also run this many equivalents of each puzzle.")
@options.number("--repeats", 1, "Time each run this many times.", least=1)
@options.number("--seeds", 1, "Seeds for each random strategy.", least=1)
@options.seed
@options.budgets(COMPARE_TIMEOUT)
@options.engine
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Make the runs on this Dask cluster.")
@verbose
@options.plugins
@options.problem
def command(
    files: Sequence[str],
    strategies: str | None,
    functions: Sequence[str],
    program: Sequence[str],
    baseline: str | None,
    ablate: str | None,
    out: str | None,
    redo: Sequence[str],
    random: int,
    shuffles: int,
    repeats: int,
    seeds: int,
    seed: int,
    budget: Budget,
    engine: str,
    jobs: int,
    scheduler: str | None,
    verbose: bool,
    plugins: Sequence[str],
    problem: str | None,
    **given: object,
) -> int:
    """Run strategies on puzzles, by default the set `classic`, and write a report."""
    if scheduler and jobs > 1:
        raise UsageError("--jobs is for this machine: with --scheduler, start more Dask workers")
    kind = choose_kind(files, problem, given)
    sources = list(dict.fromkeys(files or ([] if random else [kind.default_set])))
    family = kind.family()
    wanted = entered(kind, strategies, functions, program)
    chosen, baseline = choose_strategies(family, wanted, baseline, ablate)
    setup = comparison_setup(kind, chosen, budget, engine, seed)
    if random:
        entries = drawn_entries(kind, random, seed, sources)
    else:
        entries = list(options.open_inputs(kind, sources))
    plan = Plan(entries, setup, baseline, shuffles, repeats, seeds)
    warn_of_single_puzzles(kind, sources)
    arguments = input_arguments(kind, sources, plugins)
    folder = Path(out) if out else new_folder()
    with locked(folder):
        try:
            with progress_bar(plan.run_count, "runs") as on_count:
                how = RunOptions(jobs, scheduler, names_to_redo(redo), on_count)
                statuses = run_plan(plan, folder, _command_line(sources), arguments, how)
            write_and_show(folder, family.schema, plan.baseline, verbose)
        except (KeyboardInterrupt, OSError) as error:
            if not isinstance(error, BrokenPipeError) and (folder / RUNS).exists():
                cure = f"to go on, repeat the command with --out {command_line([str(folder)])}"
                print(f"searchlab: the runs so far are kept; {cure}", file=sys.stderr)
            raise
    return int(statuses[Status.INVALID] + statuses[Status.ERROR] > 0)


def _command_line(sources: list[str]) -> str:
    """The command that makes the same runs afresh."""
    context, words = click.get_current_context(), ["searchlab", "compare", *sources]
    for parameter in context.command.get_params(context):
        name = parameter.name or ""
        is_given = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
        if is_given and name not in _NOT_PART_OF_THE_METHOD:
            value = context.params[name]
            for item in value if parameter.multiple else [value]:
                text = str(item).removesuffix(".0") if isinstance(item, float) else str(item)
                words += [parameter.opts[0]] if item is True else [parameter.opts[0], text]
    return command_line(words).encode(errors="replace").decode()
