"""The sets that come with the package."""

import os
from pathlib import Path

PATH_PROBLEMS = ("tiles", "grid", "graph")

_PACKAGE = Path(__file__).parent.parent
_SUFFIXES = {".scen": "grid", ".map": "grid", ".lay": "grid", ".gr": "graph"}


def bundled_sets(problem: str = "") -> dict[str, Path]:
    """Those of a kind of problem have a folder of its name."""
    return {path.stem: path for path in sorted((_folder() / problem).glob("*.txt"))}


def description_of(path: Path) -> str:
    """A set's first line, which is a comment."""
    with path.open(encoding="utf-8") as file:
        return file.readline().strip("# \n")


def split_place(source: str) -> tuple[str, int | None]:
    """From `FILE:LINE`, unless a file has that very name."""
    name, _, line = source.rpartition(":")
    is_place = name and line.isdecimal() and len(line) < 19 and not os.path.exists(source)
    return (name, int(line)) if is_place else (source, None)


def implied_problem(source: str) -> str | None:
    """The kind of problem that a file's suffix names, or a bundled set's folder."""
    source, _ = split_place(source)
    problem = _SUFFIXES.get(os.path.splitext(source.lower().removesuffix(".gz"))[1])
    if problem or os.path.isfile(source):
        return problem
    return next(
        (path.parent.name for path in _folder().glob("*/*.txt") if path.stem == source), None
    )


def _folder() -> Path:
    # A wheel carries it inside the package; a checkout keeps it beside.
    return _PACKAGE / "inputs" if (_PACKAGE / "inputs").is_dir() else _PACKAGE.parent / "inputs"
