"""Programs and files from release 1.0.0 keep working. It wrote the data: never edit that."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import observations
import pytest
from support import COMMAND, DATA, NAMED, rows_of

import searchlab

RELEASE = DATA / "release-1.0.0"
OBSERVED = json.loads((RELEASE / "observed.json").read_text())
NO_DEFAULT = "<class 'inspect._empty'>"


def test_public_names_keep_their_parameters():
    now = observations.signatures()
    for name, parameters in OBSERVED["signatures"].items():
        assert name in now
        if parameters is not None and name != "Status":  # An enum's signature is Python's own.
            positional = [p for p in parameters if p[1] != "KEYWORD_ONLY"]
            assert now[name][: len(positional)] == positional, name
            assert [p for p in now[name] if p in parameters or p[2] == NO_DEFAULT] == parameters


@pytest.mark.parametrize("name", observations.RESULTS)
def test_seeded_results_are_the_same(name):
    now, then = observations.RESULTS[name](), OBSERVED[name]
    if (
        name == "counts"
    ):  # `fast` is defined by its answers, and guesses in whatever way is quickest.
        now, then = ({k: v for k, v in c.items() if not k.startswith("fast")} for c in (now, then))
    assert now == then


def test_pickles_open():
    result, puzzle = pickle.loads((RELEASE / "result-and-puzzle.pickle").read_bytes())
    fresh = searchlab.solve("inkala", "propagate", engine="python")
    fresh.seconds = result.seconds
    assert type(result) is searchlab.Result
    assert result == fresh
    assert result.solution.line == NAMED["inkala"]["solution"]
    assert puzzle == searchlab.puzzle("12" + "." * 34, box="3x2")
    assert pickle.loads(pickle.dumps(result)) == result
    event, progress = pickle.loads((RELEASE / "event-and-progress.pickle").read_bytes())
    assert event == next(searchlab.trace("inkala"))
    assert progress == searchlab.Progress(1.5, 2, 3, 4, searchlab.puzzle("inkala"))


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="a digest covers Python's bytecode")
def test_a_half_finished_folder_with_plugins_resumes():
    shutil.copytree(RELEASE / "results", "o")
    shutil.copy(RELEASE / "plugin.py", ".")
    manifest, whole = json.loads(Path("o/manifest.json").read_text()), rows_of("o/runs.csv")
    kept = "".join(Path("o/runs.csv").read_text().splitlines(keepends=True)[:12])
    Path("o/runs.csv").write_text(kept)
    for folder in ("o", "fresh"):
        subprocess.run([*COMMAND, *manifest["command"].split()[1:], "--out", folder], check=True)
        rows = rows_of(f"{folder}/runs.csv")
        for old, new in zip(whole, rows, strict=True):
            # A new folder derives a seed for each instance, which changes a random search.
            if folder == "o" or old["strategy"] in ("Informed", "audit"):
                assert {name: new[name] for name in old} | {"seconds": old["seconds"]} == old
        assert ("seed" in rows[0]) == (folder == "fresh")
        assert (
            json.loads(Path(folder, "manifest.json").read_text())["plugins"] == manifest["plugins"]
        )
    assert Path("o/runs.csv").read_text().startswith(kept)


def test_a_strategy_named_as_a_later_command_still_runs(cli):
    Path("noisy.py").write_text((RELEASE / "plugin.py").read_text() + "\nprint('loaded')\n")
    done = cli("audit", "easy1", "--plugin", "noisy.py")
    assert done.lines == [NAMED["easy1"]["solution"]]
    assert done.errors.count("loaded") == 2  # Here, and in the worker.
