from searchlab.core.moved import moved

__getattr__ = moved("searchlab.sudoku.view.tracing", "Event")
