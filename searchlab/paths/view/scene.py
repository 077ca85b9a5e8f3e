"""What a replay draws a search on. Tiles and users' states, which need no map, are here."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, ClassVar

from jinja2.utils import htmlsafe_json_dumps
from PIL import Image, ImageDraw

from searchlab.paths.view.recording import Recording
from searchlab.playback.animation import INK, RULE, font

EXPANDED, FRONTIER, PATH, FOUND = "#9ccbea", "#f0a030", INK, "#a3127d"

_MOST_BYTES = 120


class Scene(ABC):
    """It numbers the states, as *places*, in a way that takes little room."""

    # An event adds at most about 25 bytes, so this keeps the page under 5 MB.
    events_per_page: ClassVar[int] = 160_000
    has_map: ClassVar[bool] = False

    def __init__(self, problem: Any) -> None:
        self.problem = problem

    @abstractmethod
    def place_of(self, state: Any) -> int:
        """From a state as a trace holds it."""

    def frame(self, places: set[int]) -> None:  # noqa: B027
        """Make ready to show these places, which are all that the searches reached."""

    @abstractmethod
    def page_data(self) -> dict[str, object]: ...

    @abstractmethod
    def still(
        self, recording: Recording, turn: int, path: Sequence[int], is_found: bool
    ) -> Image.Image:
        """For a GIF."""


class TilesScene(Scene):
    """A place is the blank's cell: with the places before it, that gives the board."""

    def place_of(self, state: Sequence[int]) -> int:
        return state.index(0)

    def page_data(self) -> dict[str, object]:
        problem = self.problem
        return {"start": problem.initial, "goal": problem.goal, "columns": problem.columns}

    def still(
        self, recording: Recording, turn: int, path: Sequence[int], is_found: bool
    ) -> Image.Image:
        problem, tiles = self.problem, list(self.problem.initial)
        for blank, cell in pairwise(path):
            tiles[blank], tiles[cell] = tiles[cell], 0
        side = 200 // max(problem.rows, problem.columns)
        image = Image.new("RGB", (230, side * problem.rows + 1), "white")
        pen = ImageDraw.Draw(image)
        for cell, tile in enumerate(tiles):
            y, x = (line * side for line in divmod(cell, problem.columns))
            if tile:
                ground = EXPANDED if tile == problem.goal[cell] else "white"
                pen.rounded_rectangle((x, y, x + side - 3, y + side - 3), 4, ground, INK)
                pen.text((x + side / 2 - 1, y + side / 2), str(tile), INK, font(side / 2), "mm")
        return image


class TextScene(Scene):
    events_per_page = 32_000

    def __init__(self, problem: Any) -> None:
        super().__init__(problem)
        self._places: dict[str, int] = {}

    def place_of(self, state: str) -> int:
        text = state
        while (
            len(htmlsafe_json_dumps(text, ensure_ascii=False).encode(errors="replace"))
            > _MOST_BYTES
        ):
            text = f"{text[: len(text) * 9 // 10 - 1]}…"
        return self._places.setdefault(text, len(self._places))

    def page_data(self) -> dict[str, object]:
        return {"names": list(self._places)}

    def still(
        self, recording: Recording, turn: int, path: Sequence[int], is_found: bool
    ) -> Image.Image:
        image = Image.new("RGB", (250, 100), "white")
        pen, text = ImageDraw.Draw(image), textwrap.fill(list(self._places)[path[-1]], 26)
        pen.rectangle((0, 0, 249, 99), outline=RULE)
        pen.multiline_text((125, 50), text, INK, font(15), "mm", align="center")
        return image
