"""The sets that come with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def bundled_sets() -> dict[str, Path]:
    # A wheel carries the folder inside the package; a checkout keeps it beside.
    folder = _PACKAGE / "inputs" if (_PACKAGE / "inputs").is_dir() else _PACKAGE.parent / "inputs"
    return {path.stem: path for path in sorted(folder.glob("*.txt"))}


def description_of(path: Path) -> str:
    """A set's first line, which is a comment."""
    with path.open(encoding="utf-8") as file:
        return file.readline().strip("# \n")
