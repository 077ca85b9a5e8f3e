import json
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest
from students import Jugs, by_states, like_pacman, textbook_astar, with_nodes
from support import rows_of

import searchlab
from searchlab import paths

QUICK = {"engine": "python"}
WALLED = paths.Grid("S.#.\n..#G")
STUDENTS = Path(__file__).with_name("students.py")


def problems():
    return [
        *islice(paths.read("8puzzle"), 0, 70, 23),
        *islice(paths.read("mazes"), 3),
        *islice(paths.read("mazes", moves=8), 2),
        *paths.read("romania"),
        Jugs(),
    ]


def test_a_textbook_astar_has_the_built_in_counts():
    for problem in problems():
        ours, theirs = (searchlab.solve(problem, s, **QUICK) for s in ("astar", textbook_astar))
        assert theirs.actions == ours.actions
        assert (theirs.steps, theirs.expanded) == (ours.steps, ours.expanded)
        assert theirs.peak_frontier is theirs.peak_stored is None


@pytest.mark.parametrize("search", [with_nodes, like_pacman])
def test_the_other_shapes_find_the_cheapest_path_with_the_heuristic(search):
    for problem in problems():
        cheapest, found = (searchlab.solve(problem, s, **QUICK) for s in ("ucs", search))
        assert found.cost == pytest.approx(cheapest.cost)
    # By hand: Arad, Sibiu, Rimnicu, Fagaras and Pitesti, with 3, 4, 3, 2 and 3 roads.
    found = searchlab.solve("romania", search)
    assert (found.expanded, found.steps) == (5, 16)


def test_states_serve_as_an_answer_and_a_heuristic_as_a_part():
    class Mine(paths.Strategy):
        def search(self, problem):
            assert (problem.rows, problem.goal[0]) == (3, 0)
            return textbook_astar(problem)

    assert searchlab.solve("romania", by_states).cost == 450
    ours, mine = (
        searchlab.solve("8puzzle:60", f"{s}+conflicts", **QUICK) for s in ("astar", "Mine")
    )
    assert mine.expanded == ours.expanded < searchlab.solve("8puzzle:60", Mine).expanded


def test_a_class_keeps_its_own_heuristic_and_weight():
    class Mine(paths.Strategy):
        weight = 2

        def heuristic(self, problem):
            return self.weight * problem.h(problem.initial)

        def search(self, problem):
            assert self.heuristic(problem) == 2 * 366
            return by_states(problem)

    assert searchlab.solve("romania", Mine).cost == 450


def test_a_built_in_order_may_be_overridden_and_called():
    class Twice(paths.AStar):
        def search(self, problem):
            super().search(problem)
            return super().search(problem)

    once, twice = (searchlab.solve("maze", s, **QUICK) for s in ("astar", Twice))
    assert (twice.cost, twice.expanded) == (once.cost, 2 * once.expanded)
    assert twice.steps == 2 * once.steps - 1
    assert searchlab.solve("maze", Twice, max_steps=9).status == "step_limit"


def test_an_overridden_bidirectional_search_still_goes_backward():
    class Both(paths.Bidirectional):
        def search(self, problem):
            return super().search(problem)

    for problem in ("romania", "maze", "8puzzle:45"):
        ours, mine = (searchlab.solve(problem, s, **QUICK) for s in ("bidirectional", Both))
        assert (mine.cost, mine.expanded) == (ours.cost, ours.expanded)


def test_a_board_of_the_wrong_parity_earns_no_credit_unsearched():
    board = paths.Tiles("0 2 1 3")
    assert searchlab.solve(board, lambda problem: 1 / 0).status == "error"
    assert searchlab.solve(board, by_states).status == "unsolvable"


def test_a_plugged_in_order_that_loses_a_solution_is_caught(cli):
    Path("lazy.py").write_text(
        "from searchlab import paths\n\nclass Lazy(paths.BFS):\n"
        "    def function(space, tree, frontier, early):\n        return paths.NONE\n"
    )
    done = cli("Lazy", "romania", "--plugin", "lazy.py", "--engine", "python")
    assert done.lines == ["error"] and "Lazy lost a solution" in done.err


def spin(problem):
    while True:
        pass


def hoard(problem):
    kept = []
    while True:
        kept.append(b"x" * 10**6)


def swallow(problem):
    for _ in range(100):
        with suppress(BaseException):
            list(problem.successors(problem.initial))
    return ["Sibiu", "Fagaras", "Bucharest"]


@pytest.mark.parametrize(
    ("search", "status", "words"),
    [
        (lambda problem: ["Sibiu", "Pitesti"], "error", "move 2, 'Pitesti', is illegal at Sibiu"),
        (lambda problem: ["Sibiu"], "error", "ends at 'Sibiu', which is not a goal"),
        (lambda problem: ["Arad", "Bucharest"], "error", "no move leads from 'Arad'"),
        (lambda problem: by_states(problem)[::-1], "error", "reverse it"),
        (lambda problem: 418, "error", "418 is not a list"),
        (lambda problem: None, "error", "lost a solution"),
        (lambda problem: [], "error", "lost a solution"),
        (lambda problem: "cutoff", "gave_up", "gave up"),
        (lambda problem: problem.rows, "error", "a graph problem has no 'rows'"),
        (lambda problem: sys.exit(1), "error", "SystemExit"),
        (spin, "timeout", "0.5 s"),
        (hoard, "memory_limit", "40 MiB"),
        (swallow, "step_limit", "99"),
    ],
)
def test_nothing_is_taken_on_trust(search, status, words):
    timeout = 0.5 if status == "timeout" else 60  # No other ending may race the clock.
    result = searchlab.solve("romania", search, timeout=timeout, max_memory=40, max_steps=99)
    assert (result.status, result.cost) == (status, None) and words in result.reason


def test_no_solution_stands_only_when_it_is_confirmed_and_claimed():
    class Hasty(paths.Strategy):
        complete = False

        def search(self, problem):
            return None

    assert searchlab.solve(WALLED, by_states).status == "unsolvable"
    assert searchlab.solve(WALLED, like_pacman).status == "unsolvable"
    assert searchlab.solve(WALLED, Hasty).status == "gave_up"


def test_a_flood_of_prints_is_cut(capfd):
    def chatty(problem):
        for _ in range(10**5):
            print("here I am")
        return by_states(problem)

    assert searchlab.solve("romania", chatty).cost == 450
    out, err = capfd.readouterr()
    assert not out and 0 < len(err) < 101_000 and err.endswith("prints are dropped\n")


def test_check_gives_the_cost_or_the_first_fault():
    assert paths.check("romania", ["Sibiu", "Fagaras", "Bucharest"]) == 450
    assert paths.check(paths.Tiles("1 2 5 3 4 0 6 7 8"), "ULL") == 3
    assert paths.check(Jugs(), ["fill", "pour", "empty", "pour", "fill", "pour"]) == 6
    with pytest.raises(searchlab.InputError, match="move 2, 'R', is illegal at 1,0"):
        paths.check(WALLED, ["R", "R"])


def test_the_report_is_fair_and_checks_a_claim(cli):
    Path("mine.py").write_text(
        f"{STUDENTS.read_text()}\n\nclass Boast(paths.Strategy):\n    optimal = True\n"
        "    search = staticmethod(by_states)\n"
    )
    entered = "--plugin", "mine.py", "--function", "mine=mine.py:with_nodes"
    done = cli("compare", "romania", "--strategies", "astar,ucs,Boast", *entered, "--out", "o")
    assert "Fewest expanded of those: astar and mine" in " ".join(done.out.split())
    (warning,) = done.errors
    assert "Boast should be optimal" in warning and "450 where astar found 418" in warning
    placed = {(r["metric"], r["strategy"]) for r in rows_of("o/ranking.csv") if r["place"]}
    assert not placed & {("seconds", "mine"), ("peak_stored", "mine")}
    assert "--function mine=mine.py:with_nodes" in Path("o/report.html").read_text()


def test_a_trace_of_a_textbook_astar_is_the_built_ins(cli):
    def events(search):
        found = searchlab.trace("romania", search)
        return [(e.kind, e.node, e.state, e.g) for e in found if e.kind != "skip"]

    ours, mine = events("astar"), events(textbook_astar)
    assert mine[: len(ours)] == ours
    assert [state for _, _, state, _ in mine[len(ours) :]] == searchlab.solve("romania").states
    done = cli("mine", "romania", "--function", f"mine={STUDENTS}:like_pacman", "--trace", "t")
    first, *_, last = map(json.loads, Path("t").read_text().splitlines())
    assert done.out.startswith("418\t") and first["version"] == 3 and last["complete"]


def test_a_replay_says_where_a_search_parts_from_astar(cli, page):
    entered = (f"--function={n}={STUDENTS}:{n}" for n in ("textbook_astar", "by_states"))
    assert cli("replay", "romania", *entered).status == 0
    page.goto(Path("replay.html").resolve().as_uri())
    summary = page.locator("#summary").text_content()
    assert "textbook_astar takes the same states as astar." in summary
    assert "by_states parts from astar at turn 2: it takes Zerind, not Sibiu." in summary


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("maze --function mine", "takes NAME=FILE:FUNCTION"),
        ("maze --function mine=gone.py:f", "cannot read gone.py"),
        ("maze --function */gone.py:f", "no file matches"),
        ("maze --function a=*.py:f", "leave out a="),
        ("easy1 --function a=b.py:f", "is for path problems"),
    ],
)
def test_a_mistake_in_entering_one_gets_one_line(cli, words, message):
    done = cli("compare", *words.split())
    assert done.status == 2 and message in done.errors[0]
