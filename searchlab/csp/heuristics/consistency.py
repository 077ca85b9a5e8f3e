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
    queue, length = board._queue, 0  # Growing and shrinking a list would take a third of the time.
    for cell in board.blank_cells():
        queue[length] = cell
        length += board._is_narrow(cell)
    while length > 0:
        length -= 1
        cell = queue[length]
        if board.candidate_count(cell) == 0:
            board.dead_end(cell)
            return
        for peer in board._revise(cell):
            queue[length] = peer
            length += board._is_narrow(peer)


def ac3(board: Board) -> None:
    """Arc consistency by AC-3, once, before the search."""
    mac(board)
