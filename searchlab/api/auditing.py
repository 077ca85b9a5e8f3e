"""Auditing a heuristic."""

from typing import cast

from searchlab.core.budget import MAX_MEMORY, SOLVE_TIMEOUT, Budget
from searchlab.core.errors import UsageError
from searchlab.core.options import Options
from searchlab.kinds.choice import kind_and_sources
from searchlab.kinds.kind import Kind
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
    kind, values = kind_and_sources(problems, problem, options)
    found = cast(list[PathEntry], list(for_paths(kind).entries(values)))
    if not found:
        raise UsageError("there are no problems to audit on")
    return audit_heuristic(heuristic, found, max_states, seed, Budget(timeout, 0, max_memory))


def for_paths(kind: Kind[Options]) -> PathKind[Options]:
    if isinstance(kind, PathKind):
        return kind
    raise UsageError("audit is for path problems: add --problem tiles, grid or graph, or your own")
