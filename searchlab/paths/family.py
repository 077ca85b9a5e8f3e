"""Path search, as the harness sees it."""

from searchlab.core.budget import Budget
from searchlab.core.metrics import SECONDS, STEPS, Metric, Schema
from searchlab.core.result import Status
from searchlab.paths.catalogue import CATALOGUE
from searchlab.paths.instance import PathInstance
from searchlab.paths.orders import BFS, Greedy
from searchlab.paths.result import Result
from searchlab.paths.space import zero
from searchlab.running.family import Family
from searchlab.running.solver import Setup

_SECOND_OPINION = Budget(30, 2_000_000)

_SCHEMA = Schema(
    family="paths",
    title="path problems",
    counters={
        "steps": int,
        "expanded": int,
        "cost": float,
        "length": int,
        "peak_frontier": int,
        "peak_stored": int,
    },
    details={"optimal": float},
    metrics=(
        STEPS._replace(same="took the same steps"),
        Metric(
            "expanded",
            "Expanded",
            "expands fewer states",
            "expands more states",
            same="expanded as many states",
            best="Fewest expanded",
        ),
        Metric(
            "cost",
            "Cost",
            "finds cheaper paths",
            "finds costlier paths",
            same="found paths of equal cost",
            best="Lowest cost",
            is_effort=False,
        ),
        Metric(
            "peak_stored",
            "Peak stored",
            "stores fewer states",
            "stores more states",
            same="stored as many states",
            best="Lowest peak stored",
            is_effort=False,
        ),
        SECONDS,
    ),
    method=(
        "A step is a state generated, and a state is expanded when its successors are asked for. "
        "Peak stored, the measure of memory, is the most states held at once. "
        "g is the cost of the path to a state, and h the heuristic's estimate of the cost "
        "from there to the goal. A shuffle tries the moves in another order."
    ),
    unlike_steps={"jps": "a jump over any number of cells"},
    explain=CATALOGUE.explain,
    rerun=lambda run, place: ["replay", place, "--strategies", run.strategy],
    cost_metric="cost",
    fair_effort="expanded",
    defaults=("bfs", "dfs", "ucs", "greedy", "astar"),
    has_solution=lambda row: bool(row["cost"] and row["steps"]),  # A long path is not stored.
)


class Paths(Family):
    catalogue, result, schema = CATALOGUE, Result, _SCHEMA
    trusts_unchecked = False

    def second_opinion(self, instance: PathInstance) -> Status:
        if instance.why_unsolvable():
            return Status.UNSOLVABLE
        has_h = instance.default_heuristic(may_overestimate=True) is not zero
        search = Greedy() if has_h else BFS()
        return Setup(self, [search], _SECOND_OPINION).solver().search(instance).status
