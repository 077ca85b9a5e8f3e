"""Compare search algorithms on Sudoku, constraint problems and path problems."""

import lazy_loader

# The public names are in __init__.pyi. Each is imported on first use, so that solving never loads
# pandas, and so that the command line can catch Ctrl-C from its first moments.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
