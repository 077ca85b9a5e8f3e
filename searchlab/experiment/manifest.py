"""manifest.json: what an experiment is, and whether stored runs belong to a plan."""

import hashlib
import json
import os
import platform
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

import psutil

from searchlab.core.errors import InputError
from searchlab.core.version import VERSION
from searchlab.engine.sources import fingerprint
from searchlab.experiment.plan import Plan, Setup
from searchlab.running.plugins import LOADED_FILES

FORMAT_VERSION = 2
# Version 2 names the family, and gives each instance a seed. A folder keeps its version.
_FAMILY_OF_VERSION_1 = "sudoku"

Manifest = dict[str, Any]

_SHAPE = {
    **dict.fromkeys(("options", "inputs", "plugins", "versions", "machine"), dict),
    "planned_runs": int,
    "command": str,
    "created": str,
    "baseline": str,
}
_OPTIONS_SHAPE = {"strategies": list, "engine": str} | dict.fromkeys(
    ("timeout", "max_steps", "max_memory", "shuffles", "repeats", "seed"), int | float
)


def describe_plan(plan: Plan, command: str) -> Manifest:
    setup = plan.setup
    code = dict(item for s in setup.strategies for item in setup.family.users_code(s).items())
    return {
        **_format_of(setup),
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "command": command,
        "baseline": plan.baseline,
        "planned_runs": plan.run_count,
        "options": {
            "strategies": plan.names,
            "engine": setup.engine,
            **asdict(setup.budget),
            "shuffles": plan.shuffles,
            "repeats": plan.repeats,
            "seed": setup.seed,
        },
        "inputs": _inputs(plan),
        "plugins": {name: _code_digest(thing) for name, thing in code.items()},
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
    }


def family_in(manifest: Manifest) -> str:
    return str(manifest.get("family", _FAMILY_OF_VERSION_1))


def shares_seed(manifest: Manifest) -> bool:
    return bool(manifest["format_version"] == 1)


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
        for part, shape in ((manifest, _SHAPE), (manifest["options"], _OPTIONS_SHAPE)):
            for key, kind in shape.items():
                if not isinstance(part[key], kind):
                    raise KeyError(key)
        if not all(isinstance(given["puzzles"], int) for given in manifest["inputs"].values()):
            raise KeyError("puzzles")
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        cause = f"bad or missing {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path}: not a searchlab manifest, or damaged ({cause})") from None
    return manifest


def changes(stored: Manifest, wanted: Manifest) -> Iterator[str]:
    """What forbids adding the wanted runs to the stored ones."""
    if family_in(stored) != family_in(wanted):
        yield f"its problems were {family_in(stored)} and are now {family_in(wanted)}"
        return
    for name, now in wanted["options"].items():
        before = stored["options"][name]
        if before != now and not (name == "strategies" and sorted(before) == sorted(now)):
            yield f"{name} was {_shown(before)} and is now {_shown(now)}"
    if list(stored["inputs"]) != list(wanted["inputs"]):
        before, now = (_shown(list(manifest["inputs"])) for manifest in (stored, wanted))
        yield f"the inputs were {before} and are now {now}"
    inputs = (
        "the puzzles in"
        if family_in(wanted) == _FAMILY_OF_VERSION_1
        else "the instances, goal or moves of"
    )
    for section, what in (("inputs", inputs), ("plugins", "the code of the plug-in")):
        for name in stored[section].keys() & wanted[section].keys():
            if stored[section][name] != wanted[section][name]:
                yield f"{what} {name} changed"


def _shown(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).removesuffix(".0")


def _inputs(plan: Plan) -> dict[str, dict[str, object]]:
    lines: dict[str, list[str]] = {}
    for entry in plan.entries:
        identity = "" if entry.instance is None else plan.setup.family.identity(entry.instance)
        lines.setdefault(entry.source, []).append(f"{entry.line} {identity} {entry.name}")
    return {
        source: {"puzzles": len(texts), "digest": _digest("\n".join(texts).encode())}
        for source, texts in lines.items()
    }


def _code_digest(thing: object) -> str:
    module = sys.modules.get(getattr(thing, "__module__", ""))
    source = LOADED_FILES.get(getattr(module, "__file__", ""), b"")
    return _digest(fingerprint(thing).encode() + source)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
