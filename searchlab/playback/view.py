"""How a kind of problem shows its searches."""

from abc import ABC, abstractmethod
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.playback.replay import BaseReplay
from searchlab.playback.tracer import Tracer
from searchlab.running.solver import Setup


class View(ABC):
    @abstractmethod
    def tracer(self, setup: Setup, max_events: int) -> Tracer:
        """For the setup's one strategy."""

    def check_gif(self) -> None:  # noqa: B027
        """Raises UsageError if its replays have none."""

    @abstractmethod
    def replay(self, entry: BaseEntry[Any], setup: Setup, max_events: int | None) -> BaseReplay:
        """Raises InputError if the entry is invalid. With no `max_events`, the page stays small."""
