"""A constraint problem as it stood when it was handed over: the instance that is run."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import copy
from functools import cached_property
from itertools import combinations, product, starmap
from random import Random
from typing import TYPE_CHECKING, Any, Self

from searchlab.core.chance import permuted
from searchlab.core.deferred import imported
from searchlab.core.errors import InputError
from searchlab.core.instance import Instance
from searchlab.csp.network.constraints import Constraint, Domain
from searchlab.csp.network.problem import Problem
from searchlab.engine.sources import fingerprint
from searchlab.running.plugins import describe

if TYPE_CHECKING:
    from searchlab.csp.network.network import Network


class Model(Instance):
    """Its constraints number the variables as declared. A board's cells are in `order`."""

    runner_maker = "searchlab.csp.network.runner:ModelRunner"
    may_restart = True
    calling: Callable[[], AbstractContextManager[None]] = nullcontext

    def __init__(self, problem: Problem) -> None:
        problem._statements.complete()
        self.variables, self.domains = list(problem._numbers), list(problem._domains)
        self.constraints, self.groups = list(problem._constraints), list(problem._groups)
        self.pairs, self.order = list(problem._pairs), list(range(len(self.domains)))
        self._text, self.picture = problem._text(), problem._picture

    @cached_property
    def network(self) -> "Network":
        """Raises InputError."""
        network: Network = imported("searchlab.csp.network.tabulating:tabulated")(self)
        return network

    def build_tables(self, calling: Callable[[], AbstractContextManager[None]]) -> None:
        self.calling = calling
        with suppress(InputError):  # Each run reports it.
            self.network  # noqa: B018
        del self.calling

    def runner_key(self) -> Hashable:
        """Each copy has its own, so that its tables are made before its clock starts."""
        key: object = vars(self).setdefault("_key", object())
        return key

    def __getstate__(self) -> dict[str, Any]:
        return {name: v for name, v in vars(self).items() if name not in ("network", "_key")}

    def text(self) -> str:
        return self._text

    def details(self) -> tuple[int]:
        return (len(self.variables),)

    def identity(self) -> str:
        return fingerprint(
            (self.variables, self.domains, self.constraints, self.groups, self.pairs)
        )

    def shuffled(self, seed: int, number: int) -> Self:
        """Equal domains are shuffled alike, so that they still share their tables."""
        # Not its tests, whose code differs between versions of Python.
        shape = fingerprint((self._text, self.variables, [c.cells for c in self.constraints]))
        other, random = copy(self), Random(f"{seed} {number} {shape}")
        sizes = sorted(set(map(len, self.domains)))
        orders = {size: permuted(random, range(size)) for size in sizes}
        distinct = {id(domain): domain for domain in self.domains}
        new = {key: tuple([d[place] for place in orders[len(d)]]) for key, d in distinct.items()}
        other.domains = [new[id(domain)] for domain in self.domains]
        other.order = permuted(random, self.order)
        return other

    def broken(self, values: Sequence[Any]) -> Iterator[tuple[int, ...]]:
        """The variables of each constraint that fails. It asks the tests, and not the tables."""
        for test, cells in self.constraints:
            if not test(*[values[cell] for cell in cells]):
                yield cells
        for test, firsts, seconds in self.pairs:
            pairs = zip(firsts, seconds, strict=True)
            yield from ((a, b) for a, b in pairs if not test(values[a], values[b]))
        for cells in self.groups:
            yield from ((a, b) for a, b in combinations(cells, 2) if values[a] == values[b])

    def named(self, cells: Sequence[int]) -> str:
        return f"{', '.join(repr(self.variables[cell]) for cell in cells):.120}"

    def verdicts(self, constraint: Constraint, domains: Sequence[Domain]) -> bytes:
        """Of a test, on each way to take a value from every domain. Raises PredicateError."""
        with self.calling():
            with suppress(Exception):
                return bytes(map(bool, starmap(constraint.test, product(*domains))))
            # Again, slowly, to say where.
            return bytes(self.holds(constraint, values) for values in product(*domains))

    def holds(self, constraint: Constraint, values: Domain) -> bool:
        """Raises PredicateError."""
        try:
            return bool(constraint.test(*values))
        except Exception as error:
            name = getattr(constraint.test, "__name__", "the test")
            given = f"{', '.join(map(repr, values)):.120}"
            raise PredicateError(
                f"{name} on {self.named(constraint.cells)}, given {given}, raised {describe(error)}"
            ) from error


class PredicateError(InputError):
    """A user's test has raised."""
