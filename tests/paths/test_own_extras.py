from pathlib import Path

import browsers
import pytest

import searchlab

WALK = """
from searchlab import paths

class Walk(paths.Problem):
    def __init__(self, length):
        self.initial, self.goal = 0, length

    @classmethod
    def from_file(cls, path):
        return cls(int(open(path).read().split()[-1]))

    @classmethod
    def random(cls, rng):
        return rng.randint(1, 500)

    def successors(self, state):
        yield "on", state + 1, 1

    def picture(self, state):
        return f"{' ' * state}<b>\\n{'=' * (self.goal + 3)}"
"""
OWN = "--problem", "Walk", "--plugin", "walk.py", "--engine", "python"


@pytest.fixture(autouse=True)
def _walk():
    Path("walk.py").write_text(WALK)
    Path("a.lay").write_text("a title\nand a length: 2\n")


def test_a_whole_file_is_one_instance_and_is_drawn(cli):
    Path("bad.lay").write_text("no length\n")
    done = cli("bfs", "a.lay", "bad.lay", *OWN)
    assert done.lines == ["2\ton,on", "invalid"] and "bad.lay:1: from_file(" in done.errors[0]
    drawn = cli("bfs", "a.lay", *OWN, "--format", "grid").out
    assert "<b>\n=====\n\n <b>\n=====\n\n  <b>\n=====" in drawn
    assert "reads a whole file" in cli("bfs", "-", *OWN, stdin="2").errors[0]


def test_the_replay_shows_the_picture_as_text(cli, page):
    for out in ("r.html", "r.gif"):
        assert cli("replay", "a.lay", *OWN[:4], "--strategies", "bfs", "--out", out).status == 0
    window = browsers.Chromium(page)
    window.open("r.html")
    window.press("End")
    assert window.each(".state", "e.innerText") == ["  <b>\n====="]
    assert page.locator(".state b").count() == 0
    Path("walk.py").write_text(WALK.replace("self.goal + 3", "self.size"))
    assert "picture(0) failed: AttributeError" in cli("replay", "a.lay", *OWN[:4]).errors[0]


def test_random_instances_follow_the_seed_and_grow(cli):
    def lengths(count, seed, out):
        study = "--strategies", "bfs", "--random", count, "--seed", seed, "--out", out
        assert cli("compare", *OWN, *study).status == 0
        return searchlab.load_runs(out)["cost"].tolist()

    few, more = lengths(3, 1, "o"), lengths(5, 1, "o")
    assert more[:3] == few and len(set(more)) == 5
    assert "--random 5" in Path("o/report.html").read_text()
    for seed, is_same in ((1, True), (2, False)):
        runs = searchlab.compare(None, "bfs", problem="Walk", random=3, seed=seed, engine="python")
        assert (runs["cost"].tolist() == few) is is_same
    assert "name no others" in cli("compare", "a.lay", *OWN, "--random", 2).errors[0]
    assert "your own" in cli("compare", "--random", 2).errors[0]
