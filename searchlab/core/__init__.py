"""Geometry, puzzles, the board, budgets, results and the solution check."""
