"""Auditing a heuristic."""

from collections.abc import Mapping, Sequence
from typing import Any

from searchlab.api.families import PATH_OPTIONS, as_sources, family_for
from searchlab.core.errors import UsageError
from searchlab.paths.auditing.audit import MAX_STATES, audit_heuristic
from searchlab.paths.auditing.findings import Audit
from searchlab.paths.family import Paths


def audit(
    heuristic: Any, problems: object, *, max_states: int = MAX_STATES, seed: int = 0, **options: Any
) -> Audit:
    """Check a heuristic against true distances, on a path problem, a list of them, or a file.

    `heuristic` is a name, a function of `(problem, state)`, or "default" for the problem's own.
    The other keywords say how to read a file, as for `compare`.
    """
    if unknown := options.keys() - {"problem", "column", *PATH_OPTIONS}:
        raise UsageError(f"audit takes no option {min(unknown)!r}")
    values = as_sources(problems)
    family = path_family(values, options)
    found = list(family.entries(values))
    if not found:
        raise UsageError("there are no problems to audit on")
    return audit_heuristic(family, heuristic, found, max_states, seed)


def path_family(sources: Sequence[object], given: Mapping[str, Any]) -> Paths:
    if isinstance(family := family_for(sources, given), Paths):
        return family
    raise UsageError("audit is for path problems: add --problem tiles, grid or graph, or your own")
