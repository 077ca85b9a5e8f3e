"""Sudoku's traces and replays."""
