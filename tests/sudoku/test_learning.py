"""Parts that keep state, hear of dead ends and restart."""

import pytest
from hypothesis import given, settings
from support import UNSOLVABLE, all_solutions, counters, grids, solves

import searchlab
from searchlab.csp.heuristics.learning import luby
from searchlab.sudoku.catalogue import CATALOGUE


def test_luby():
    assert [luby(term) for term in range(1, 17)] == [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1]


def test_restarts_follow_the_sequence_on_both_engines():
    results = [
        searchlab.solve("inkala", "wdeg+random+fc+restarts", engine=engine, max_steps=4000)
        for engine in ("python", "compiled")
    ]
    assert counters(results[0]) == counters(results[1])
    due = [100, 200, 400, 500, 600, 800, 1200, 1300, 1400, 1600]
    for result in results:
        assert 0 < result.fired["restarts"] == sum(at <= result.backtracks for at in due)


@settings(max_examples=60)
@given(grids(sizes=(6, 9), blanks=(0.5, 0.66)))
def test_search_with_restarts_is_complete(grid):
    result = searchlab.solve(grid, "wdeg+random+restarts", engine="compiled")
    if result.solution:
        assert solves(grid, list(result.solution.cells))
    else:
        assert (result.status, next(all_solutions(grid), None)) == ("unsolvable", None)


def test_a_proof_that_takes_many_restarts():
    puzzle = "82" + searchlab.puzzle("inkala").line[2:]  # Its one solution begins 81.
    result = searchlab.solve(puzzle, "propagate+wdeg+random+restarts", engine="compiled")
    assert result.status == "unsolvable"
    result = searchlab.solve(puzzle, "mrv+random+restarts", engine="compiled")
    assert (result.status, result.fired["restarts"] > 3) == ("unsolvable", True)


def test_listeners_hear_of_each_dead_end_with_its_true_cause():
    heard = []

    @searchlab.listener
    def ear(board, cell, unit):
        if unit >= 0:
            open_values = {value for own in board.unit(unit) for value in board.candidates(own)}
            assert len(open_values) < board.missing_mask(unit).bit_count()
        elif cell >= 0:
            assert board.is_blank(cell) and not board.candidates(cell)
        heard.append((cell >= 0, unit >= 0))

    for strategy, causes in (
        ("propagate", {(True, False), (False, True)}),
        ("dfs", {(True, False)}),
        ("bfs+mrv+mac", {(True, False)}),
        ("astar", {(False, False)}),
    ):
        heard.clear()
        result = searchlab.solve("inkala", f"{strategy}+ear", engine="python", max_steps=1500)
        assert (len(heard), set(heard)) == (result.backtracks, causes)
        assert result.status != "error"


def test_each_part_has_its_own_state_and_each_run_starts_afresh():
    def note(board, cell, unit):
        board.state()[-1] += 1

    @searchlab.value_order(state=lambda board: board.size, on_dead_end=note)
    def turning(board, cell, value):
        return value if board.state()[-1] % 2 else -value

    @searchlab.listener(state=1)
    def impatient(board, cell, unit):
        board.state()[:] += 1
        if board.state()[0] == 7:
            board.give_up()

    for engine in ("python", "compiled"):
        runs = searchlab.compare(["inkala"] * 2, "mrv+turning+impatient", engine=engine)
        assert set(runs["engine"]) == {engine}
        assert (set(runs["status"]), set(runs["backtracks"])) == ({"gave_up"}, {7})
        assert runs["steps"].nunique() == 1


def test_misuse_is_explained():
    @searchlab.listener
    def again(board, cell, unit):
        board.restart()

    @searchlab.cell_order
    def forgetful(board):
        return int(board.state()[0])

    def run(puzzle, strategy):
        return searchlab.solve(puzzle, strategy, engine="python", max_steps=500)

    assert (
        "again failed: ValueError: only a part of depth-first"
        in run("inkala", "bfs+mrv+again").reason
    )
    assert "forgetful failed: ValueError: it has no state" in run("inkala", "forgetful").reason
    assert run("inkala", "again").status == "step_limit"
    assert run(UNSOLVABLE, "mrv+again").status == "unsolvable"
    for wrong in ({"state": -1}, {"state": "many"}, {"state": len}, {"on_dead_end": lambda: 0}):
        with pytest.raises(searchlab.UsageError, match="of forgetful"):
            searchlab.cell_order(**wrong)(forgetful)


def test_a_changed_listener_is_noticed_on_resuming():
    def compare(listener):
        searchlab.cell_order(name="mine", on_dead_end=listener)(lambda board: board.first_blank())
        searchlab.compare("easy1", "mine", out="kept", engine="python")

    compare(lambda board, cell, unit: None)
    with pytest.raises(searchlab.UsageError, match="mine"):
        compare(lambda board, cell, unit: board.give_up())


def test_leaving_out_wdeg_leaves_mrv():
    assert "mrv+naked+hidden" in CATALOGUE.ablations("propagate+wdeg")


def test_a_folder_never_mixes_a_plugin_with_the_built_in_of_its_name():
    def compare(folder):
        searchlab.compare("easy1", "wdeg", out=folder, engine="python")

    compare("ours")
    searchlab.cell_order(name="wdeg")(lambda board: board.first_blank())
    compare("yours")
    with pytest.raises(searchlab.UsageError, match="wdeg was built in and is now a plug-in"):
        compare("ours")
    del CATALOGUE.plugins["wdeg"]
    with pytest.raises(searchlab.UsageError, match="wdeg was a plug-in and is now built in"):
        compare("yours")
