"""Sudoku. To read the algorithms, start with `search` and `board`."""
