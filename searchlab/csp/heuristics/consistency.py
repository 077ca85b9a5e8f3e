"""Forward checking and arc consistency. A cell's candidates are its domain."""

from searchlab.csp.board import Board


def forward_checking(board: Board) -> None:
    """Forward checking: give a node up as soon as a blank has no candidate."""
    # Placing a value has taken it from the peers' candidates already.
    for cell in board.blank_cells():
        if board.candidate_count(cell) == 0:
            board.dead_end(cell)
            return


def mac(board: Board) -> None:
    """Maintaining arc consistency: AC-3 at every node."""
    queue = [cell for cell in board.blank_cells() if board._is_narrow(cell)]
    while queue:
        cell = queue.pop()
        if board.candidate_count(cell) == 0:
            board.dead_end(cell)
            return
        for peer in board._revise(cell):
            if board._is_narrow(peer):
                queue.append(peer)


def ac3(board: Board) -> None:
    """Arc consistency by AC-3, once, before the search."""
    mac(board)
