import gc
import io
import os
import re
import shutil
import signal
import sys
from types import SimpleNamespace

import browsers
import pytest
from hypothesis import HealthCheck, settings
from support import DATA

import searchlab
from searchlab.cli.main import run
from searchlab.paths import catalogue as path_catalogue
from searchlab.running.plugins import LOADED_FILES
from searchlab.sudoku.catalogue import CATALOGUE
from searchlab.sudoku.formats.entry import ReadOptions
from searchlab.sudoku.formats.reader import read_entries

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
# A shell's background job ignores Ctrl-C, and so would the commands that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Numba and matplotlib make millions of objects, and the usual threshold has them scanned often.
USUAL_THRESHOLD, LAZY_THRESHOLD = gc.get_threshold(), (50_000, 20, 20)
gc.set_threshold(*LAZY_THRESHOLD)
# As the command does: idle BLAS threads spin, on the core that the other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def _fresh_folder_and_no_plugins(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    saved = [
        (registry, dict(registry))
        for registry in (CATALOGUE.plugins, path_catalogue.CATALOGUE.plugins, LOADED_FILES)
    ]
    yield
    for registry, contents in saved:
        registry.clear()
        registry.update(contents)


@pytest.fixture(autouse=True)
def _no_charts_unless_marked(request, monkeypatch):
    """Drawing them takes seconds, and most tests of a comparison never look."""
    if not request.node.get_closest_marker("charts"):
        monkeypatch.setattr("searchlab.report.build.write_charts", lambda *arguments: [])


@pytest.fixture
def usual_collector():
    """Garbage is collected as often as it is for a user."""
    gc.set_threshold(*USUAL_THRESHOLD)
    yield
    gc.set_threshold(*LAZY_THRESHOLD)


@pytest.fixture
def cli(capfd, monkeypatch):
    """Runs a command in this process."""

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = run([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        unwrapped = re.sub(r"\n  (?=\S)", " ", err).splitlines()
        errors = [line for line in unwrapped if "compiling the search" not in line]
        return SimpleNamespace(
            status=status, out=out, err=err, lines=out.splitlines(), errors=errors
        )

    return call


@pytest.fixture
def entries(tmp_path):
    def entries(content, name="puzzles.txt", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_entries(str(tmp_path / name), ReadOptions.of(**options)))

    return entries


@pytest.fixture
def read(entries):
    """Each puzzle as a line, and None for each that is invalid."""
    return lambda *file, **options: [
        e.instance and e.instance.line for e in entries(*file, **options)
    ]


@pytest.fixture(scope="session")
def stored_report(tmp_path_factory):
    """The address of the report on the format 1 folder, with its charts."""
    folder = shutil.copytree(DATA / "format1/results", tmp_path_factory.mktemp("stored") / "o")
    return searchlab.write_report(folder).resolve().as_uri()


@pytest.fixture(scope="session")
def chromium():
    """One window, kept open by a blank tab: a new window costs more than most tests."""
    from playwright.sync_api import sync_playwright

    quiet = [
        *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
        *("--disable-background-networking", "--disable-component-update"),
    ]
    # Chromium's sandbox cannot run as root.
    options = {"args": quiet, "chromium_sandbox": os.geteuid() != 0}
    path = browsers.program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=path, **options).new_context()
        context.new_page()
        yield context


@pytest.fixture
def page(chromium):
    """It fails a test whose page logs anything, or asks for the network."""
    page, problems = chromium.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on(
        "request", lambda sent: sent.url.startswith(("file:", "data:")) or problems.append(sent)
    )
    yield page
    page.close()
    assert problems == []
