"""searchlab audit"""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from searchlab.api.auditing import path_family
from searchlab.cli import options, printing
from searchlab.core.errors import UsageError
from searchlab.paths.auditing.audit import MAX_STATES, audit_heuristic


@click.command(epilog="Example: searchlab audit manhattan mazes --moves 8")
@click.argument("heuristic")
@options.files("[FILE|SET]...")
@options.number("--max-states", MAX_STATES, "Check a larger space by a sample.", least=1)
@options.seed
@options.plugins
@options.column
@options.paths
def command(heuristic: str, files: tuple[str, ...], **given: Any) -> int:
    """Check a heuristic against true distances. The exit status is 1 if it is not admissible.

    HEURISTIC is a name from `searchlab list`, or `default` for the problem's own.
    """
    options.load_plugins(given)
    family = path_family(files, given)
    with redirect_stdout(sys.stderr):  # A plug-in may print.
        entries = list(options.open_inputs(family, files))
        for entry in entries:
            if entry.instance is None:
                printing.tell(entry, entry.reason)
        if not (valid := [entry for entry in entries if entry.instance is not None]):
            raise UsageError("there is no valid problem to audit on")
        audit = audit_heuristic(family, heuristic, valid, given["max_states"], given["seed"])
    print(audit)
    return int(not audit.admissible)
