"""What a family's runs measure, as data, so that the report needs no list of its own."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple


class Metric(NamedTuple):
    """A column on which strategies are judged. Less is better."""

    name: str
    title: str
    less: str
    more: str
    smallest: float = 1
    """Where zero is drawn on a log axis."""
    stand_in: str = ""
    """The counter that a strategy reports instead, if it never measures this one."""
    same: str = ""
    """Words for a tie, if "took the same" does not fit."""
    best: str = ""
    """Heads the answer."""
    is_effort: bool = True
    """Whether finishing more instances comes before the figure."""


class Size(NamedTuple):
    """What makes an instance large, for the chart of how effort grows."""

    name: str
    title: str
    caption: str
    of: Callable[[Any], Any]
    """From a DataFrame of runs, to a number for each."""


STEPS = Metric("steps", "Steps", "takes fewer steps", "takes more steps", best="Fewest steps")
SECONDS = Metric("seconds", "Time", "is faster", "is slower", smallest=1e-7, best="Fastest")
PROCESS_SECONDS = SECONDS._replace(
    name="process_seconds", title="Process time", best="Fastest program, as a whole process"
)
"""All that outside programs are judged on. It includes their starting up."""


class Schema(NamedTuple):
    """Only the first two members are required."""

    family: str
    title: str
    counters: Mapping[str, type] = MappingProxyType({"steps": int})
    """The columns that come from a result, besides its status, time and solution."""
    details: Mapping[str, type] = MappingProxyType({})
    """The columns that come from an instance, besides its text."""
    instance_columns: tuple[str, ...] = ()
    """Those that fully determine an instance, if any do. Otherwise its input and line must."""
    has_solution: Callable[[Mapping[str, str]], bool] = lambda row: True
    """Whether a stored row holds all that a solved run's must."""
    metrics: tuple[Metric, ...] = (STEPS, SECONDS)
    cost_metric: str = ""
    """The metric of what a solution costs, if they differ. Runs then have a `length` and may
    have an `optimal` value, and the report sets effort against both."""
    fair_effort: str = ""
    """The metric that leads, in place of the first, where users' own searches are compared."""
    defaults: tuple[str, ...] = ()
    """The strategies of a comparison that names none."""
    size: Size | None = None
    method: str = ""
    """What a step is, for the report."""
    unlike_steps: Mapping[str, str] = MappingProxyType({})
    """For each order whose step is not the others': what it is."""
    explain: Callable[[str], str] = lambda name: ""
    """What a built-in order or part is."""
    rerun: Callable[[Any, str], list[str]] = lambda run, place: []
    """From a run and its place in the input, the arguments that show it again."""

    @property
    def own_outputs(self) -> tuple[str, ...]:
        """The charts and tables that not every report has."""
        return (
            *((self.size.name,) if self.size else ()),
            *(("tradeoff", "depths", "sweep", "preparing") if self.cost_metric else ()),
        )
