from pathlib import Path

import pandas as pd

import searchlab
from searchlab import paths
from searchlab.paths.family import Paths
from searchlab.paths.tiles import patterns
from searchlab.report.joining import joined
from searchlab.report.payback import paybacks
from searchlab.report.preparing import short_line
from searchlab.report.study import Study

OPEN, WIDE = (paths.Grid(["." * width] * 3, (0, 0), (2, 2), moves=8) for width in (3, 9))


def found_in(runs):
    return list(paybacks(Study(runs, Paths.schema)))


def test_each_maps_tables_survive_growing_redoing_and_joining(monkeypatch):
    monkeypatch.setattr("searchlab.report.build.write_charts", lambda *arguments: [])
    settings = {"engine": "python", "out": "o", "shuffles": 1}
    (first,) = found_in(searchlab.compare([OPEN], "jps", **settings))
    assert short_line([first]).endswith("has no rival that prepares nothing.")
    grids = [OPEN, WIDE, OPEN]
    small, wide = found_in(searchlab.compare(grids, "jps,astar", redo="jps", **settings))
    assert small.prepared.seconds != first.prepared.seconds
    assert [(one.race.rival, one.race.instances) for one in (small, wide)] == [
        ("astar", 4),
        ("astar", 2),
    ]
    assert "prepares its jump points" in Path("o/report.html").read_text(encoding="utf-8")
    assert list(pd.read_csv("o/preparing.csv")["bytes"]) == [
        one.prepared.bytes for one in (small, wide)
    ]
    again = found_in(joined([Path("o"), Path("o")], Paths.schema))
    assert [one.race for one in again] == [small.race, wide.race]


def test_the_verdict_follows_the_times_of_a_rival_that_is_as_good():
    runs = searchlab.compare([OPEN, OPEN], "jps,astar,greedy", engine="python")
    ((name, what, key, _, *rest),) = runs.attrs["preparations"]
    runs.attrs["preparations"] = [(name, what, key, 9.0, *rest)]
    for seconds, status, engine, words in [
        (3.0, "solved", "python", "pays after 5 queries against astar"),
        (3.0, "timeout", "python", "pays after at most 5 queries against astar"),
        (0.5, "solved", "python", "never pays: it is no faster than astar"),
        (1.01, "solved", "python", "astar is about as fast"),
        (0.5, "step_limit", "python", "astar gave up too soon"),
        (3.0, "solved", "compiled", "has no rival"),
    ]:
        runs["seconds"] = runs["strategy"].map({"jps": 1.0, "astar": seconds, "greedy": 0.1})
        runs.loc[runs["strategy"] == "astar", ["status", "engine"]] = status, engine
        assert words in short_line(found_in(runs))


def test_a_cached_database_counts_for_the_time_of_building_it(monkeypatch):
    monkeypatch.setattr(patterns, "user_cache_path", lambda name: Path("cache"))
    monkeypatch.setattr(patterns, "perf_counter", iter([1.0, 8.0]).__next__)
    for _ in ("built", "loaded"):
        (made,) = patterns.database(tuple(range(6)), 3).preparations
        assert (made.seconds, made.bytes) == (7.0, 6**2 + 6**3)
