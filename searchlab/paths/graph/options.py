"""What users say of their graphs."""

from dataclasses import dataclass
from typing import Annotated

from searchlab.core.errors import UsageError
from searchlab.core.options import Column, Option, PathLike
from searchlab.paths.options import QueryOptions

Form = Annotated[str | None, Option("NAME", "graph: edges, matrix or lists.")]


@dataclass(frozen=True)
class GraphOptions(QueryOptions):
    nodes: Annotated[PathLike | None, Option("FILE", "graph: each node's x and y, or its h.")] = (
        None
    )
    directed: Annotated[bool, Option("", "graph: each edge goes one way.")] = False
    column: Column = None
    form: Form = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.form not in (None, "edges", "matrix", "lists"):
            raise UsageError(f"--form must be edges, matrix or lists; got {self.form!r:.60}")
