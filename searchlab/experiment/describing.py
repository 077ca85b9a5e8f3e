"""Makes a plan's manifest, with digests of its inputs and of users' code."""

import hashlib
import os
import platform
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import psutil

from searchlab.core.entry import BaseEntry
from searchlab.core.instance import Instance
from searchlab.core.version import VERSION
from searchlab.engine.sources import DIGEST_VERSION, fingerprint
from searchlab.experiment.manifest import Digest, Input, InputArguments, Manifest, Settings
from searchlab.experiment.plan import Plan
from searchlab.running.plugins import LOADED_FILES
from searchlab.running.program import BaseProgram


def describe_plan(plan: Plan, command: str, arguments: InputArguments) -> Manifest:
    setup, now = plan.setup, datetime.now(UTC).isoformat(timespec="milliseconds")
    code = {name: thing for own in plan.users_code.values() for name, thing in own.items()}
    valid = [entry.instance for entry in plan.entries if entry.instance is not None]
    return Manifest(
        family=setup.family.schema.family,
        created=now,
        start_times=[now],
        command=command,
        arguments=arguments,
        baseline=plan.baseline,
        planned_runs=plan.run_count,
        options=Settings(
            strategies=plan.names,
            engine=setup.engine,
            **asdict(setup.budget),
            shuffles=plan.shuffles,
            repeats=plan.repeats,
            seeds=plan.seeds,
            seed=setup.seed,
        ),
        shared_seed=plan.shares_seed,
        randomised=plan.randomised,
        optimal_strategies=[s.name for s in setup.strategies if all(map(s.is_optimal_on, valid))],
        heuristics={
            s.name: sorted(set(filter(None, map(s.heuristic_on, valid)))) for s in setup.strategies
        },
        local_strategies=[s.name for s in setup.strategies if s.is_local],
        inputs=describe_inputs(plan.entries),
        order=plan.order,
        plugins={name: Digest(DIGEST_VERSION, _code_digest(thing)) for name, thing in code.items()},
        programs={n: p.command.words for n, p in code.items() if isinstance(p, BaseProgram)},
        own_searches={s.name: o for s in setup.strategies if (o := s.own_search()) is not None},
        preparations={},
        versions={"searchlab": VERSION, "python": platform.python_version()}
        | {name: _version_of(name) for name in ("numba", "numpy", "scipy")},
        machine=describe_machine(),
    )


def describe_inputs(entries: Iterable[BaseEntry[Instance]]) -> dict[str, Input]:
    lines: dict[str, list[str]] = {}
    for entry in entries:
        identity = "" if entry.instance is None else entry.instance.identity()
        lines.setdefault(entry.source, []).append(f"{entry.line} {identity} {entry.name}")
    return {
        source: Input(len(texts), Digest(DIGEST_VERSION, _digest("\n".join(texts).encode())))
        for source, texts in lines.items()
    }


def describe_machine() -> dict[str, object]:
    cpu_info = Path("/proc/cpuinfo")
    model = cpu_info.exists() and re.search(r"model name\s*: (.+)", cpu_info.read_text())
    return {
        "processor": model[1] if model else platform.processor() or platform.machine(),
        "cores": os.cpu_count(),
        "memory_gib": round(psutil.virtual_memory().total / 2**30),
        "system": f"{platform.system()} {platform.machine()}",
    }


def _version_of(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "not installed"


def _code_digest(thing: object) -> str:
    if isinstance(thing, BaseProgram):
        return _digest(thing.command.digest())
    module = sys.modules.get(getattr(thing, "__module__", ""))
    source = LOADED_FILES.get(getattr(module, "__file__", ""), b"")
    return _digest(fingerprint(thing).encode() + source)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
