"""Knuth's Algorithm X with dancing links.

Sudoku as exact cover: a *row* puts a value in a cell, and a *column* is a need that exactly one
row must meet: a cell needs a value, or a unit needs a place for a value. Branching on the column
with the fewest rows therefore branches on units as well as on cells.
"""

from searchlab.sudoku.board import Board
from searchlab.sudoku.links import Links


def algorithm_x(board: Board, links: Links) -> bool:
    """Search until `links.wanted` solutions are found, and say whether they were."""
    links.build(board)
    return cover_all(board, links, 1)


def cover_all(board: Board, links: Links, depth: int) -> bool:
    if board.blank_count == 0:
        links.found += 1
        return links.found == links.wanted
    if board.steps > links.last_step:
        return True
    board.note_frontier(depth)
    column = links.shortest_column()
    options, mark = links.height[column], board.mark()
    if options == 0:
        board.dead_end()
        return False
    links.cover(column)
    row = links.down[column]
    while row != column:
        board.place(links.cell[row >> 2], links.value[row >> 2], options)
        for turn in (1, 2, 3):
            links.cover(links.column[row ^ turn])
        if cover_all(board, links, depth + 1):
            return True
        for turn in (3, 2, 1):
            links.uncover(links.column[row ^ turn])
        board.rewind(mark)
        row = links.down[row]
    links.uncover(column)
    return False
