from searchlab.core.moved import moved

__getattr__ = moved("searchlab.sudoku.geometry", "geometry_of_box")
