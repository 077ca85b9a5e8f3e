"""What an experiment is, as manifest.json holds it."""

from dataclasses import dataclass, is_dataclass
from typing import Any, get_args, get_origin, get_type_hints

from searchlab.core.budget import Budget


@dataclass(frozen=True)
class InputArguments:
    """What another command needs to read the same instances. All of it is in JSON's types."""

    files: list[str]
    plugins: list[str]
    options: dict[str, object]
    """Only those that were given."""


@dataclass(frozen=True)
class Settings:
    strategies: list[str]
    engine: str
    timeout: float
    max_steps: int
    max_memory: float
    shuffles: int
    repeats: int
    seeds: int
    seed: int

    @property
    def budget(self) -> Budget:
        return Budget(self.timeout, self.max_steps, self.max_memory)


@dataclass(frozen=True)
class Digest:
    """If two of different versions differ, users' code in them may still be the same."""

    version: int
    value: str


@dataclass(frozen=True)
class Input:
    puzzles: int
    digest: Digest


@dataclass(frozen=True)
class Prepared:
    """All that one strategy made for one map or goal: the sum of its `Preparation`s."""

    name: str
    key: str
    seconds: float
    bytes: int
    serves: str
    spans: list[tuple[int, int]]
    """The numbers of the instances that share it: from the first to the last of each pair."""


@dataclass(frozen=True)
class Manifest:
    family: str
    created: str
    start_times: list[str]
    """Of each command that made runs."""
    command: str
    arguments: InputArguments
    baseline: str
    planned_runs: int
    options: Settings
    shared_seed: bool
    """Whether every instance's first seed is the same."""
    randomised: list[str]
    optimal_strategies: list[str]
    heuristics: dict[str, list[str]]
    """For a strategy that names none, those that it took from the instances."""
    local_strategies: list[str]
    inputs: dict[str, Input]
    order: list[tuple[str, int]]
    """How instances are numbered: so many from this source, then from that. Empty if unknown."""
    plugins: dict[str, Digest]
    programs: dict[str, list[str]]
    """Only to be shown. A command that is run always comes from the user, not from a folder."""
    own_searches: dict[str, str]
    """The strategies that users wrote whole, each with its FILE:FUNCTION if it has one."""
    preparations: dict[str, list[Prepared]]
    """By strategy. Of one that is missing, nothing is known."""
    versions: dict[str, str]
    machine: dict[str, object]

    def __post_init__(self) -> None:
        if self.order and sum(count for _, count in self.order) != self.instance_count:
            raise KeyError("order")

    @property
    def instance_count(self) -> int:
        return sum(given.puzzles for given in self.inputs.values())


def from_json(hint: Any, value: Any, key: str = "") -> Any:
    """The value as the type that `hint` names. Raises KeyError with the key that does not fit."""
    kind, inner = get_origin(hint) or hint, get_args(hint)
    in_json: Any = dict if is_dataclass(kind) else {tuple: list, float: int | float}.get(kind, kind)
    if not isinstance(value, in_json):
        raise KeyError(key)
    if is_dataclass(kind):
        fields = get_type_hints(kind).items()
        return hint(*(from_json(field, value[name], name) for name, field in fields))
    if kind is dict:
        return {name: from_json(inner[1], item, key) for name, item in value.items()}
    if kind is list:
        return [from_json(inner[0], item, key) for item in value]
    if kind is tuple:
        return tuple(from_json(one, item, key) for one, item in zip(inner, value, strict=True))
    return value
