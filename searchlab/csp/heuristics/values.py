"""Value orders rank a cell's candidates, lowest first; filters say which are worth trying."""

from searchlab.csp.board import Board


def ascending(board: Board, cell: int, value: int) -> float:
    """1, 2, 3, ..."""
    return value


def descending(board: Board, cell: int, value: int) -> float:
    """The largest value first."""
    return -value


def random(board: Board, cell: int, value: int) -> float:
    """A random order, fixed by the seed."""
    return board.random()


def lcv(board: Board, cell: int, value: int) -> float:
    """Least constraining value: the one that takes the fewest candidates from blank peers."""
    return board.ruled_out(cell, value)


def lookahead(board: Board, cell: int, value: int) -> bool:
    """Skip a value that would take a blank peer's last candidates."""
    return not board._starves(cell, value)
