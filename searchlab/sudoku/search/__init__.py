"""The searches that need a Sudoku's units."""
