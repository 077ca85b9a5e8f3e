"""Constraint problems, as the harness sees them."""

from searchlab.core.budget import Budget
from searchlab.core.metrics import SECONDS, STEPS, Schema, Size
from searchlab.core.result import Status
from searchlab.csp.catalogue import CATALOGUE
from searchlab.csp.network.model import Model
from searchlab.csp.network.result import Result
from searchlab.csp.orders import DFS
from searchlab.csp.result import COUNTERS
from searchlab.running.family import Family
from searchlab.running.solver import Setup

_SECOND_OPINION = Budget(timeout=5)


class Constraints(Family):
    catalogue, result = CATALOGUE, Result
    schema = Schema(
        family="csp",
        title="constraint problems",
        counters=dict.fromkeys(COUNTERS, int),
        details={"variables": int},
        has_solution=lambda row: bool(row["steps"]),
        metrics=(STEPS, SECONDS),
        defaults=("dfs", "backjumping", "fc", "mrv+fc", "mrv+mac"),
        size=Size(
            "variables",
            "Variables in the problem",
            "How the median effort grows with the number of variables.",
            lambda runs: runs["variables"],
        ),
        method=(
            "A step is a value given to a variable, by search or by inference; in local search, a "
            "move tried. A shuffle puts the variables, and their values, in another order."
        ),
        explain=CATALOGUE.explain,
        rerun=lambda run, place: ["replay", place, "--strategies", run.strategy],
    )

    def second_opinion(self, instance: Model) -> Status:
        search = DFS(*CATALOGUE.built_in_parts("wdeg", "mac"))
        return Setup(self, [search], _SECOND_OPINION).solver().search(instance).status
