"""How the solving commands show puzzles, counters and progress."""

import sys
from typing import Any

from searchlab.core.entry import BaseEntry
from searchlab.core.metrics import Schema
from searchlab.core.result import BaseProgress


def write(text: str) -> None:
    """At once, since a pipe may be waiting for it."""
    sys.stdout.write(text)
    sys.stdout.flush()


def laid_out(text: str, layout: str) -> str:
    return f"{text}\n\n" if layout == "grid" else f"{text}\n"


def tell(entry: BaseEntry[Any], text: str) -> None:
    print(f"{entry.place}: {text}", file=sys.stderr)


def stats(entry: BaseEntry[Any], result: Any, schema: Schema) -> str:
    counts = ((name.replace("_", " "), getattr(result, name)) for name in schema.counters)
    measures = [f"{name} {count:,}" for name, count in counts if count is not None]
    text = f"{entry.name + ': ' if entry.name else ''}{result.status} in {result.seconds:.6f} s"
    text += f" ({result.engine}); {', '.join(measures)}".rstrip("; ")
    fired = ", ".join(f"{name} {count:,}" for name, count in getattr(result, "fired", {}).items())
    return f"{text}; fired: {fired}" if fired else text


class ProgressDisplay:
    """Redraws the board in place on a terminal; elsewhere, writes a line a second."""

    def __init__(self) -> None:
        self._height, self._second = 0, -1

    def __call__(self, progress: BaseProgress) -> None:
        text, line = progress._texts()
        if sys.stderr.isatty():
            self.clear()
            self._height = text.count("\n") + 1
            print(text, file=sys.stderr)
        elif int(progress.seconds) != self._second:
            self._second = int(progress.seconds)
            print(line, file=sys.stderr)

    def clear(self) -> None:
        if self._height:
            print(f"\x1b[{self._height}F\x1b[J", end="", file=sys.stderr, flush=True)
            self._height = 0
