"""manifest.json: what an experiment is."""

import hashlib
import json
import os
import platform
import re
import sys
from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from itertools import groupby
from pathlib import Path
from typing import Any

import psutil

from searchlab.core.entry import BaseEntry
from searchlab.core.errors import InputError
from searchlab.core.version import VERSION
from searchlab.engine.sources import fingerprint
from searchlab.experiment.plan import Plan, Setup
from searchlab.running.family import Family
from searchlab.running.plugins import LOADED_FILES
from searchlab.running.program import BaseProgram

FORMAT_VERSION = 2
# Version 2 names the family, and gives each instance a seed.
# A folder of version 1 stays so until it is given more seeds, for which it lacks the column.
_FAMILY_OF_VERSION_1 = "sudoku"

Manifest = dict[str, Any]

_SHAPE = {
    **dict.fromkeys(("options", "inputs", "plugins", "programs", "versions", "machine"), dict),
    "planned_runs": int,
    "command": str,
    "created": str,
    "baseline": str,
}
_OPTIONS_SHAPE = {"strategies": list, "engine": str} | dict.fromkeys(
    ("timeout", "max_steps", "max_memory", "shuffles", "repeats", "seeds", "seed"), int | float
)


def describe_plan(plan: Plan, command: str) -> Manifest:
    setup = plan.setup
    code = dict(item for s in setup.strategies for item in setup.family.users_code(s).items())
    return {
        **_format_of(setup),
        "created": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "command": command,
        "baseline": plan.baseline,
        "planned_runs": plan.run_count,
        "options": {
            "strategies": plan.names,
            "engine": setup.engine,
            **asdict(setup.budget),
            "shuffles": plan.shuffles,
            "repeats": plan.repeats,
            "seeds": plan.seeds,
            "seed": setup.seed,
        },
        "randomised": plan.randomised,
        "inputs": described_inputs(setup.family, plan.entries),
        "order": numbering_of(plan.entries),
        "plugins": {name: _code_digest(thing) for name, thing in code.items()},
        # Only to be shown. A command that is run always comes from the user, not from a folder.
        "programs": {n: p._command.words for n, p in code.items() if isinstance(p, BaseProgram)},
        "versions": {"searchlab": VERSION, "python": platform.python_version()}
        | {name: _version_of(name) for name in ("numba", "numpy", "scipy")},
        "machine": describe_machine(),
    }


def _format_of(setup: Setup) -> Manifest:
    schema = setup.family.schema
    metrics = [metric.name for metric in schema.metrics]
    optimal = [strategy.name for strategy in setup.strategies if setup.family.is_optimal(strategy)]
    return {
        "format_version": FORMAT_VERSION,
        "family": schema.family,
        "metrics": metrics,
        "optimal_strategies": optimal,
        "local_strategies": [s.name for s in setup.strategies if setup.family.is_local(s)],
    }


def family_in(manifest: Manifest) -> str:
    return str(manifest.get("family", _FAMILY_OF_VERSION_1))


def occasions_in(manifest: Manifest) -> list[str]:
    """When each command that made runs was started."""
    return list(manifest.get("occasions") or [manifest["created"]])


def shares_seed(manifest: Manifest) -> bool:
    return bool(manifest["format_version"] == 1 or manifest.get("shared_seed"))


def _version_of(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "not installed"


def describe_machine() -> dict[str, object]:
    cpu_info = Path("/proc/cpuinfo")
    model = cpu_info.exists() and re.search(r"model name\s*: (.+)", cpu_info.read_text())
    return {
        "processor": model[1] if model else platform.processor() or platform.machine(),
        "cores": os.cpu_count(),
        "memory_gib": round(psutil.virtual_memory().total / 2**30),
        "system": f"{platform.system()} {platform.machine()}",
    }


def read_manifest(path: Path) -> Manifest:
    try:
        manifest: Manifest = json.loads(path.read_bytes())
        found = manifest["format_version"]
        if found > FORMAT_VERSION:
            raise InputError(
                f"{path}: format {found} is from a newer searchlab: upgrade to open it"
            )
        manifest["options"] = {**manifest["options"], "seeds": manifest["options"].get("seeds", 1)}
        manifest.setdefault("programs", {})
        for part, shape in ((manifest, _SHAPE), (manifest["options"], _OPTIONS_SHAPE)):
            for key, kind in shape.items():
                if not isinstance(part[key], kind):
                    raise KeyError(key)
        if not all(isinstance(given["puzzles"], int) for given in manifest["inputs"].values()):
            raise KeyError("puzzles")
        for words in manifest["programs"].values():
            if not (isinstance(words, list) and all(isinstance(word, str) for word in words)):
                raise KeyError("programs")
        if sum(count for _, count in manifest.get("order", ())) not in (
            0,
            instance_count(manifest),
        ):
            raise KeyError("order")
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        cause = f"bad or missing {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path}: not a searchlab manifest, or damaged ({cause})") from None
    return manifest


def described_inputs(family: Family[Any], entries: Iterable[BaseEntry[Any]]) -> Manifest:
    lines: dict[str, list[str]] = {}
    for entry in entries:
        identity = "" if entry.instance is None else family.identity(entry.instance)
        lines.setdefault(entry.source, []).append(f"{entry.line} {identity} {entry.name}")
    return {
        source: {"puzzles": len(texts), "digest": _digest("\n".join(texts).encode())}
        for source, texts in lines.items()
    }


def numbering_of(entries: Iterable[BaseEntry[Any]]) -> list[list[Any]]:
    """How the instances are numbered: so many from this source, then so many from that."""
    return [[source, len(list(run))] for source, run in groupby(e.source for e in entries)]


def instance_count(manifest: Manifest) -> int:
    return sum(given["puzzles"] for given in manifest["inputs"].values())


def _code_digest(thing: object) -> str:
    if isinstance(thing, BaseProgram):
        return _digest(thing._command.digest())
    module = sys.modules.get(getattr(thing, "__module__", ""))
    source = LOADED_FILES.get(getattr(module, "__file__", ""), b"")
    return _digest(fingerprint(thing).encode() + source)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
