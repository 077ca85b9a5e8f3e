import io
import sys
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from searchlab.cli.main import run
from searchlab.heuristics.part import PARTS
from searchlab.strategies.plugins import LOADED_FILES
from searchlab.strategies.registry import STRATEGIES

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _fresh_folder_and_no_plugins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    saved = [(registry, dict(registry)) for registry in (PARTS, STRATEGIES, LOADED_FILES)]
    yield
    for registry, contents in saved:
        registry.clear()
        registry.update(contents)


@pytest.fixture
def cli(capfd, monkeypatch):
    """Runs a command in this process."""

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = run([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        errors = [line for line in err.splitlines() if "compiling the search" not in line]
        return SimpleNamespace(status=status, out=out, lines=out.splitlines(), errors=errors)

    return call
