"""searchlab list"""

import sys
from typing import Any

import click

from searchlab.api.families import family_for
from searchlab.cli import options
from searchlab.reading.bundled import bundled_sets, description_of
from searchlab.sudoku.family import Sudoku


@click.command(epilog="Example: searchlab list --plugin my_parts.py")
@options.plugins
@options.problem
def command(**given: Any) -> None:
    """Show the strategies, the parts that join them with +, and the bundled sets."""
    options.load_plugins(given)
    family = family_for([], given)
    sets = bundled_sets("" if isinstance(family, Sudoku) else str(family.options.problem))
    rows = [
        *family.catalogue.listing(),
        *(("set", name, description_of(path)) for name, path in sets.items()),
    ]
    width = max(len(name) for _, name, _ in rows)
    for kind, name, description in rows:
        print(f"{name:{width}}  {kind:9}  {description}")
    if given["problem"] is None and sys.stdout.isatty():
        print("\nThese are Sudoku's. For path search, add --problem tiles, grid or graph.")
