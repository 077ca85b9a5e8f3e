"""What the name of a table's column, or of a key or variable in a list file, says that it holds."""

import re

from searchlab.reading.tables import normalised

# In order of preference.
PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "givens", "initial_board"),
    *("board", "grid", "sudoku", "input", "grids", "boards", "value", "data", "rows"),
)
LABEL_NAMES = ("name", "title", "id", "puzzle_id")

_SOLUTION = re.compile(r"(?:^|[\W_])(?:solutions?|solved|answers?|completed)(?:$|[\W_\d])")


def is_solution_name(name: str) -> bool:
    name = normalised(name)
    return _SOLUTION.search(name) is not None and name.count("_") < 3 and "puzzle_" not in name[:7]
