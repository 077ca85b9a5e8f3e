"""Forward checking and arc consistency. A cell's candidates are its domain; peers must differ."""

from searchlab.core.bits import count, lowest
from searchlab.sudoku.board import Board


def forward_checking(board: Board) -> None:
    """Forward checking: give a node up as soon as a blank has no candidate."""
    # Placing a value has taken it from the peers' candidates already.
    for cell in board.blank_cells():
        if board.candidate_mask(cell) == 0:
            board.dead_end(cell)
            return


def mac(board: Board) -> None:
    """Maintaining arc consistency: AC-3 at every node."""
    # A value loses its support only in a peer that has no other, so the queue holds those cells.
    queue = [cell for cell in board.blank_cells() if board.candidate_count(cell) <= 1]
    while queue:
        cell = queue.pop()
        domain = board.candidate_mask(cell)
        if domain == 0:
            board.dead_end(cell)
            return
        for peer in board.peers(cell):
            if board.eliminate(peer, lowest(domain)) and count(board.candidate_mask(peer)) <= 1:
                queue.append(peer)


def ac3(board: Board) -> None:
    """Arc consistency by AC-3, once, before the search."""
    mac(board)
