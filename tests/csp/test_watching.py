"""Traces and replays of constraint problems."""

import browsers
import pytest
from hypothesis import given, settings, strategies as st

import searchlab
from searchlab import csp

STRATEGIES = ("dfs", "backjumping", "backjumping+mrv+fc", "bfs", "astar+mac", "greedy+naked")


@st.composite
def problems(draw):
    domains = st.lists(st.integers(0, 4), min_size=2, max_size=4, unique=True)
    problem = csp.Problem({name: draw(domains) for name in "abcde"})
    scopes = st.lists(st.sampled_from("abcde"), min_size=1, max_size=3, unique=True)
    for scope in draw(st.lists(scopes, max_size=7)):
        sign = draw(st.sampled_from(["!=", "<=", ">="]))
        problem.linear(dict.fromkeys(scope, 1), sign, 2 * len(scope))
    return problem


@settings(max_examples=40)
@given(problems(), st.sampled_from((*STRATEGIES, "min-conflicts")))
def test_a_trace_gives_the_runs_counts_and_solution(problem, strategy):
    result = searchlab.solve(problem, strategy, max_steps=300, engine="python")
    events, changes = list(searchlab.trace(problem, strategy, max_steps=300)), []
    for event in events:
        if event.kind == "rewind":
            del changes[event.mark :]
        elif event.kind != "dead_end":
            changes.append(event)
    kinds, domains = [event.kind for event in events], list(problem.domains.items())
    assert kinds.count("place") + kinds.count("move") == result.steps
    assert kinds.count("dead_end") == (result.backtracks or 0)
    assert "backjumping" in strategy or not any("backjump" in event.text for event in events)
    held = [(*domains[e.cell], e.value) for e in changes if "elimin" not in e.kind]
    assert result.solution in (None, {name: values[value - 1] for name, values, value in held})


def test_what_cannot_be_drawn_is_refused(tmp_path):
    with pytest.raises(searchlab.UsageError, match=r"1,024 values.* 33 with 1,089: use --trace"):
        searchlab.replay(csp.queens(33))
    with pytest.raises(searchlab.UsageError, match="has no GIF"):
        searchlab.replay(csp.queens(1), "dfs").save(tmp_path / "queens.gif")


def test_the_page_shows_domains_causes_and_backjumps(page, tmp_path):
    window, path = browsers.Chromium(page), tmp_path / "replay.html"
    searchlab.replay(csp.queens(8), "backjumping,mac").save(path)
    window.open(path, step=1)
    assert len(window.texts("section:first-child .row .removed")) == 14
    window.press("j")
    said = "Backjump to row 3, undoing 2 placements: other values of row 4 would not help."
    assert (window.texts(".happened")[0], window.texts(".row.skipped b")) == (said, ["4"])

    name = "</script><i>: a"
    problem = csp.Problem({name: ["<b>"], "other": ["<b>", "&amp;"]})
    problem.all_different(name, "other")
    searchlab.replay(problem, "mac,min-conflicts").save(path)
    window.open(path)
    window.press("t")
    said = f"Arc consistency: {name} has only <b>, so <b> leaves other."
    assert window.texts(".happened")[0] == said
    window.press("End")
    assert window.texts(".row .forced") == ["<b>", "&amp;"] * 2

    searchlab.replay(csp.colouring([(1, 2)], 1, nodes=[3]), "fc").save(path)
    window.open(path)
    window.press("d")
    assert window.texts(".happened") == ["Dead end: node 2 has no candidate."]
