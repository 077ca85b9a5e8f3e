"""The parts that need a Sudoku's units."""
