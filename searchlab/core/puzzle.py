from searchlab.core.moved import moved

__getattr__ = moved("searchlab.sudoku.puzzle", "Puzzle")
