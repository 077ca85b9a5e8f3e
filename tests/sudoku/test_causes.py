"""What a replay gives as the cause of an elimination must imply it."""

import json
import re
from itertools import permutations
from pathlib import Path
from random import Random

from hypothesis import given, settings, strategies as st
from support import EASY, SYMBOLS, candidates, grids, peers_of, spellings

import searchlab
from searchlab.csp.view.recording import DEAD_END, DEDUCTION, ELIMINATION, PLACEMENT


def domains_at(grid, recording, link):
    grid, moves = list(grid), list(recording.moves_to(link))
    for cell, value, kind in moves:
        grid[cell] = grid[cell] if kind == ELIMINATION else value
    gone = {(cell, value) for cell, value, _ in moves}
    blanks = (cell for cell, value in enumerate(grid) if not value)
    return {c: {v for v in candidates(grid, c) if (c, v) not in gone} for c in blanks}


def ways(cause, domains, units):
    """Every way in which the claim can come true, checking its premise by the rules alone."""
    cells, values = cause.cells, cause.values
    if cause.text.startswith(("Naked", "Arc")):
        assert len(cells) == len(values) and all(domains[cell] <= {*values} for cell in cells)
        assert all({*cells} <= {*units[unit]} for unit in cause.units)
        return [set(zip(cells, order, strict=True)) for order in permutations(values)]
    needs = [(unit, value) for unit in cause.units for value in values]
    for unit, value in needs:
        places = {cell for cell in units[unit] if value in domains.get(cell, ())}
        assert places and places <= {*cells}
    return [
        {(cell, value) for cell, (_, value) in zip(order, needs, strict=True)}
        for order in permutations(cells, len(needs))
        if all(cell in units[unit] for cell, (unit, _) in zip(order, needs, strict=True))
    ]


def check_causes(puzzle, strategy, max_events=300):
    """Returns the names of the patterns met."""
    grid, names = list(puzzle.cells), []
    (recording,) = searchlab.replay(
        puzzle, strategy, max_steps=150, max_events=max_events
    ).recordings
    peers, newest = peers_of(len(grid)), 0

    def clash(one, other):
        return (one[0] == other[0]) != (one[1] == other[1]) and one[0] in (
            other[0],
            *peers[other[0]],
        )

    for kind, link, cause, _ in recording.moments:
        if kind == DEDUCTION:
            domains = domains_at(grid, recording, newest + 1 - recording.back[newest + 1])
            removals = [move[:2] for move in recording.moves_to(link)][: link - newest]
            for way in ways(cause, domains, puzzle.geometry.units):
                if not any(clash(*pair) for pair in permutations(way, 2)):
                    assert all(any(clash(r, held) for held in way) for r in removals), cause
            names.append(cause.text.partition(":")[0])
        elif kind == DEAD_END and "has no candidate" in cause.text:
            assert domains_at(grid, recording, link)[cause.cells[0]] == set()
        newest = max(newest, link)
    return names


@settings(max_examples=30)
@given(grids(sizes=(6, 9), blanks=(0.55, 0.72)), spellings())
def test_each_cause_implies_its_eliminations(grid, strategy):
    check_causes(searchlab.puzzle(grid), strategy)


@settings(max_examples=15)
@given(st.integers(0, 99), st.sampled_from(["subsets", "fish", "locked+subsets+fish"]))
def test_so_do_the_rarer_patterns(number, techniques):
    check_causes(list(searchlab.read("master100"))[number], f"propagate+{techniques}")


def test_every_pattern_is_told_by_its_own_name():
    puzzles = Random(1).sample(list(searchlab.read("master100")), 14)
    each = [check_causes(puzzle, "logic") for puzzle in puzzles]
    assert all({"X-Wing", "Swordfish"} & {*names} for names in each)
    assert {name for names in each for name in names} >= {
        *("Locked candidates", "Naked pair", "Naked triple", "Hidden pair", "X-Wing", "Swordfish")
    }
    assert set(check_causes(puzzles[0], "mac")) == {"Arc consistency"}


def test_a_plugins_removals_get_its_name_and_no_made_up_cause():
    @searchlab.inference
    def hunch(board):
        board.eliminate(0, 9)

    (recording,) = searchlab.replay("." * 81, "hunch", max_steps=1).recordings
    assert [moment.kind for moment in recording.moments[1:]] == [DEDUCTION, PLACEMENT]
    assert recording.moments[1].cause == ("hunch", (), (), ())


def test_a_local_searchs_trace_replays_to_its_solution(cli):
    assert cli("anneal", "--trace", "t.jsonl", stdin=EASY).status == 0
    start, *events, end = map(json.loads, Path("t.jsonl").read_text().splitlines())
    grid = before = [SYMBOLS.index(symbol) for symbol in start["puzzle"]]
    for event in events:
        if event["kind"] == "undo":
            grid = before
            continue
        before, grid, cell = grid, list(grid), event["cell"]
        if event["kind"] == "swap":
            grid[event["other"]] = grid[cell]
        grid[cell] = event["value"]
    assert "".join(SYMBOLS[value] for value in grid) == end["solution"]
    assert sum(event["kind"] != "undo" for event in events) == end["steps"]
    assert (start["version"], end["complete"], events[-1]["conflicts"]) == (2, True, 0)


def test_a_trace_names_each_restart():
    options = {"strategy": "mrv+random+restarts", "max_steps": 2500}
    texts = [event.text for event in searchlab.trace("inkala", **options)]
    restarts = [text for text in texts if re.match("restart", text)]
    assert (
        restarts
        == ["restart: back to 60 blanks"] * searchlab.solve("inkala", **options).fired["restarts"]
    )
