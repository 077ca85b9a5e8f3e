"""Runs the manual's examples, page by page, in order."""

import contextlib
import os
import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from support import EASY_SOLUTION, ROOT

import searchlab

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- not run -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


def shell(cli, command):
    """Runs `[echo TEXT |] searchlab ... [> FILE]`."""
    words, stdin, target = shlex.split(command, comments=True), "", None
    if words[0] == "echo":
        stdin, words = words[1], words[3:]
    if ">" in words:
        target, words = words[-1], words[:-2]
    assert words[0] == "searchlab"
    done = cli(*words[1:], stdin=stdin)
    assert done.status == 0, (command, done.errors)
    assert not any("cannot be compiled" in line for line in done.errors)
    if target:
        Path(target).write_text(done.out)
    return done.out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(cli, page):
    text, namespace = page.read_text(), {}
    for is_skipped, language, code in BLOCK.findall(text):
        if is_skipped:
            continue
        if language == "sh":
            for command in code.splitlines():
                shell(cli, command)
        elif language == "console":
            for command, expected in re.findall(r"\$ (.*)\n([^$]*)", code):
                assert shell(cli, command) == expected
        elif language == "python" and (name := re.match(r"# (\w+\.py)\n", code)):
            Path(name[1]).write_text(code)
        elif language == "python":
            with contextlib.redirect_stdout(None):
                exec(code, namespace)
        elif language == "text" and page.stem == "formats":
            assert cli("dlx", stdin=code).status == 0, code
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w ]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_public_function_and_part_is_in_the_manual(cli):
    manual = "".join(page.read_text() for page in PAGES)
    lines = cli("list").lines + cli("list", "--problem", "tiles").lines
    listed = [line.split()[0] for line in lines if line.split()[1] not in ("set", "problem")]
    names = [*searchlab.__all__, *searchlab.paths.__all__, *searchlab.csp.__all__, *listed]
    assert [name for name in names if name not in manual] == []


def test_the_manual_shows_the_stored_example():
    table, _, penalty, _ = (ROOT / "results/example/summary.md").read_text().split("\n\n")
    assert f"{table}\n\n{penalty}" in (ROOT / "docs/comparing.md").read_text()


def test_the_compare_script_is_the_compare_command():
    command = [sys.executable, ROOT / "scripts/compare.py", "--help"]
    assert "Usage: searchlab compare" in subprocess.check_output(command, text=True)


def test_a_wheel_works_away_from_the_checkout():
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", "dist", ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = Path("dist").iterdir()
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, "site"], check=True)
    # Without `site`, the editable install of the checkout is not seen.
    paths = os.pathsep.join([os.path.abspath("site"), sysconfig.get_path("purelib")])

    def run(arguments):
        command = [sys.executable, "-S", "-m", "searchlab", *arguments.split()]
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}, text=True)

    assert run("dfs easy1").strip() == EASY_SOLUTION
    assert run("astar 8puzzle").startswith("6\t")
    assert run("astar romania").startswith("418\t")
    assert "Report:" in run("compare size4 --strategies dfs --engine python")
    assert "Replay:" in run("replay easy1")
    assert Path("site/searchlab/py.typed").exists()
