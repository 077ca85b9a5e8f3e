"""The kinds of problem. Nothing else lists them."""

from searchlab.core.deferred import imported
from searchlab.core.options import Options
from searchlab.kinds.kind import Kind

# By name, since they are built on this package. The first is the default.
KINDS = [
    "searchlab.sudoku.kind:SudokuKind",
    "searchlab.paths.tiles.kind:TilesKind",
    "searchlab.paths.grid.kind:GridKind",
    "searchlab.paths.graph.kind:GraphKind",
    "searchlab.paths.own.kind:OwnKind",
    "searchlab.csp.network.kinds:QueensKind",
    "searchlab.csp.network.kinds:ColouringKind",
    "searchlab.csp.network.kinds:CryptarithmKind",
    "searchlab.csp.network.kinds:OwnKind",
]

KindType = type[Kind[Options]]


def all_kinds() -> list[KindType]:
    return [imported(name) for name in KINDS]
