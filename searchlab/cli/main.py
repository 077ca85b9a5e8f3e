"""Finds the command, and turns every ending into an exit status."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from searchlab.cli import COMMANDS
from searchlab.core.errors import SearchlabError
from searchlab.core.version import VERSION

USAGE_ERROR, INTERRUPTED, PIPE_CLOSED = 2, 130, 141

_HELP = """\
Usage: searchlab STRATEGY [FILE]...    Solve puzzles, from files or standard input.
       searchlab COMMAND [OPTIONS]

Compare search algorithms on Sudoku, sliding tiles, mazes, graphs and your own problems.

Commands:
  compare   Run strategies on puzzles, and write tables, charts and verdicts.
  report    Rebuild a comparison's report from its stored runs.
  replay    Make a page or a GIF that plays searches side by side.
  count     Count each puzzle's solutions.
  generate  Make Sudokus, boards of tiles, or mazes.
  audit     Check a heuristic against true distances.
  list      Show the strategies, parts and bundled sets.

Examples:
  searchlab astar puzzles.txt
  searchlab compare --strategies dfs,mrv,mrv+lcv+lookahead
  searchlab compare 8puzzle --strategies bfs,astar+misplaced,astar+manhattan

For options, add --help: `searchlab dfs --help`, `searchlab compare --help`."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    # Nothing here uses BLAS, and starting its threads would double NumPy's import time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _mend_streams()
    if sys.stdout is None:
        sys.exit(_refuse("cannot write the output: standard output is closed"))
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))


def run(arguments: Sequence[str]) -> int:
    log, handler = logging.getLogger("searchlab"), _ToStandardError()
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        status = _dispatch(list(arguments))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except SearchlabError as error:
        return _refuse(str(error))
    except ModuleNotFoundError as error:
        return _refuse(f"{error.name} is not installed: use scripts/run, or `pip install .`")
    except OSError as error:
        if not error.filename:
            _discard_output()
        return _refuse(f"cannot write {error.filename or 'the output'}: {error.strerror or error}")
    finally:
        log.removeHandler(handler)


def _mend_streams() -> None:
    # A closed one's number would go to the next file opened, which would then get the messages.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(number, True)
    if sys.stderr is None:
        sys.stderr = os.fdopen(number, "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _dispatch(arguments: list[str]) -> int:
    if not arguments or arguments[0] in ("-h", "--help", "help"):
        print(_HELP, file=sys.stdout if arguments else sys.stderr)
        return 0 if arguments else USAGE_ERROR
    if arguments[0] == "--version":
        print(f"searchlab {VERSION}")
        return 0
    import click

    name = arguments[0] if arguments[0] in COMMANDS else ""
    settings: dict[str, Any] = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
    if name == "audit":  # It came after release 1.0.0, so a user's strategy may have the name.
        from searchlab.cli.options import PLUGINS_LOADED, is_users_strategy

        name, settings["obj"] = "" if is_users_strategy(name, arguments) else name, PLUGINS_LOADED
    command: click.Command = import_module(f"searchlab.cli.{COMMANDS.get(name, 'solve')}").command
    try:
        with command.make_context(
            f"searchlab {name}".strip(), arguments[bool(name) :], None, **settings
        ) as context:
            return int(command.invoke(context) or 0)
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except click.ClickException as error:
        return _refuse(error.format_message())


def _refuse(message: str) -> int:
    with suppress(OSError):
        print(f"searchlab: {message}", file=sys.stderr)
    return USAGE_ERROR


def _discard_output() -> None:
    """Otherwise Python tries again to flush at exit, and complains."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


class _ToStandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time: a progress bar replaces it, to keep messages above the bar.
        print(f"searchlab: {record.getMessage()}", file=sys.stderr)
