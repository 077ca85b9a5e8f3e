"""searchlab list"""

from typing import Any

import click

from searchlab.cli import options
from searchlab.reading.bundled import bundled_sets, description_of
from searchlab.sudoku.catalogue import CATALOGUE


@click.command(epilog="Example: searchlab list --plugin my_parts.py")
@options.plugins
def command(**given: Any) -> None:
    """Show the strategies, the parts that join them with +, and the bundled puzzle sets."""
    options.load_plugins(given)
    sets = [("set", name, description_of(path)) for name, path in bundled_sets().items()]
    rows = [*CATALOGUE.listing(), *sets]
    width = max(len(name) for _, name, _ in rows)
    for kind, name, description in rows:
        print(f"{name:{width}}  {kind:9}  {description}")
