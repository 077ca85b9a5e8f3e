"""Cell orders: which blank to branch on."""

from searchlab.csp.board import Board


def first(board: Board) -> int:
    """The first blank in order: on a grid, reading order."""
    return board.first_blank()


def mrv(board: Board) -> int:
    """Minimum remaining values: the blank with the fewest candidates."""
    best, fewest = -1, board.size + 1
    for cell in board.blank_cells():
        remaining = board.candidate_count(cell)
        if remaining == 0:
            return cell
        if remaining < fewest:
            best, fewest = cell, remaining
    return best


def degree(board: Board) -> int:
    """MRV, with ties going to the blank that has the most blank peers."""
    best = mrv(board)
    fewest, most_peers = board.candidate_count(best), -1
    for cell in board.blank_cells():
        if board.candidate_count(cell) == fewest:
            blank_peers = 0
            for peer in board.peers(cell):
                blank_peers += board.is_blank(peer)
            if blank_peers > most_peers:
                best, most_peers = cell, blank_peers
    return best
