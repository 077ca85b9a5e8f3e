"""Finds the command. A first word that is none is a strategy to solve with."""

from importlib import import_module

import click

from searchlab.core.version import VERSION

COMMANDS = ("compare", "report", "replay", "count", "generate", "audit", "list")

_EXAMPLES = """\b
Examples:
  searchlab astar puzzles.txt
  searchlab compare --strategies dfs,mrv,mrv+lcv+lookahead
  searchlab compare 8puzzle --strategies bfs,astar+misplaced,astar+manhattan

For options, add --help: `searchlab dfs --help`, `searchlab compare --help`."""


class _Commands(click.Group):
    """Each is imported only when it runs, so that solving starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        command: click.Command = import_module(f"searchlab.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str, click.Command, list[str]]:
        if args[0] in COMMANDS:
            return args[0], self.get_command(ctx, args[0]), args[1:]
        return "", self.get_command(ctx, "solve"), args


@click.group(
    cls=_Commands,
    epilog=_EXAMPLES,
    options_metavar="",
    subcommand_metavar="STRATEGY [FILE]... | COMMAND [OPTIONS]",
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "ignore_unknown_options": True,  # They are for solving.
    },
)
@click.version_option(VERSION, message="searchlab %(version)s")
def searchlab() -> None:
    """Compare search algorithms on Sudoku, constraint problems and path problems.

    With a strategy, it solves the puzzles in the files, or on standard input.
    """
