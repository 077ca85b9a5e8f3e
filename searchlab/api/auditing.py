"""Auditing a heuristic."""

from collections.abc import Mapping, Sequence
from typing import cast

from searchlab.core.budget import MAX_MEMORY, SOLVE_TIMEOUT, Budget
from searchlab.core.errors import UsageError
from searchlab.core.options import Options
from searchlab.kinds.choice import as_sources, choose_kind
from searchlab.paths.audit.audit import MAX_STATES, audit_heuristic
from searchlab.paths.audit.findings import Audit
from searchlab.paths.instance import PathEntry
from searchlab.paths.kind import PathKind


def audit(
    heuristic: object,
    problems: object,
    *,
    max_states: int = MAX_STATES,
    timeout: float = SOLVE_TIMEOUT,
    max_memory: float = MAX_MEMORY,
    seed: int = 0,
    problem: object = None,
    **options: object,
) -> Audit:
    """Check a heuristic against true distances, on a path problem, a list of them, or a file.

    `heuristic` is a name, a function of `(problem, state)`, or "default" for the problem's own.
    The other keywords say how to read a file, as for `compare`.
    """
    values = as_sources(problems)
    found = cast(list[PathEntry], list(path_kind(values, problem, options).all_entries(values)))
    if not found:
        raise UsageError("there are no problems to audit on")
    return audit_heuristic(heuristic, found, max_states, seed, Budget(timeout, 0, max_memory))


def path_kind(
    sources: Sequence[object], problem: object, options: Mapping[str, object]
) -> PathKind[Options]:
    if isinstance(kind := choose_kind(sources, problem, options), PathKind):
        return kind
    raise UsageError("audit is for path problems: add --problem tiles, grid or graph, or your own")
