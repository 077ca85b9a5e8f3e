"""Stating a constraint problem; what is refused; users' code; comparisons."""

from itertools import product
from operator import mul
from pathlib import Path

import networkx
import numpy as np
import pytest
from hypothesis import example, given, strategies as st
from pandas import DataFrame
from support import EASY_SOLUTION, ROOT

import searchlab
from searchlab import csp
from searchlab.csp.network import arcs


def two():
    return csp.Problem({"WA": "RG", "NT": "RG"})


def test_a_lambda_in_a_loop_means_what_it_meant_when_it_was_stated():
    problem = csp.Problem(dict.fromkeys(range(6), range(6)))
    for i in range(6):
        for j in range(i):
            problem.require(lambda a, b: abs(a - b) not in (0, i - j), i, j)  # noqa: B023
    assert searchlab.count(problem, limit=0) == 4


@pytest.mark.parametrize(
    ("before", "test", "after"),
    [
        ("", "differ(a, b) and abs(a - b) != i - j", "def differ(a, b): return a != b"),
        ("def safe(a, b): return abs(a - b) not in (0, i - j)", "safe(a, b)", ""),
    ],
)
def test_so_do_the_functions_that_it_calls(before, test, after):
    problem = csp.Problem(dict.fromkeys(range(6), range(6)))
    loop = f"for i in range(6):\n for j in range(i): p.require(lambda a, b: {test}, i, j)"
    exec(f"{before}\n{loop}\n{after}", {"p": problem})
    assert searchlab.count(problem, limit=0) == 4


@given(
    weights=st.lists(st.integers(-30, 30), min_size=1, max_size=3),
    sign=st.sampled_from(["==", "!=", "<=", ">="]),
    total=st.integers(-9, 9),
    unit=st.sampled_from([10, 100, 3, 1e12]),
)
@example([1, 2], "==", 3, 10)
@example([1, 2, -3], "<=", 0, 10)
def test_fractions_as_floats_count_as_their_whole_multiples(weights, sign, total, unit):
    def count(unit):
        problem = csp.Problem(dict.fromkeys(range(len(weights)), range(4)))
        problem.linear({n: w / unit for n, w in enumerate(weights)}, sign, total / unit)
        return searchlab.count(problem, limit=0, engine="python")

    sums = (sum(map(mul, weights, own)) for own in product(range(4), repeat=len(weights)))
    assert count(unit) == sum(eval(f"{found} {sign} {total}") for found in sums)


@pytest.mark.parametrize(
    ("least", "weights", "sign", "total", "count"),
    [
        (10**15, (1.0, 0), "==", 1e15, 2),
        (10**14, (1, -1), ">=", 0.5, 1),
        (0, np.float32([2**30, 2**30]), "==", 2**31, 1),
        (0, (10**400, 1), "<=", np.inf, 4),
        (0, (0.5, 1), ">=", np.inf, 0),
    ],
)
def test_whole_numbers_stay_exact_beside_floats(least, weights, sign, total, count):
    problem = csp.Problem(dict.fromkeys("xy", (least, least + 1)))
    problem.linear(dict(zip("xy", weights, strict=True)), sign, total)
    assert searchlab.count(problem, limit=0) == count


@pytest.mark.parametrize("kind", [networkx.Graph, networkx.DiGraph, networkx.MultiDiGraph])
def test_a_triangle_has_six_colourings_in_every_form(kind):
    edges = [("WA", "NT"), ("NT", "SA"), ("WA", "SA")]
    graph = kind(edges)
    networkx.set_edge_attributes(graph, 2, "weight")
    listed = list(map(set, edges)), graph.edges, graph.edges(), graph.edges(data=True), graph.adj
    tables = networkx.to_pandas_edgelist(graph), networkx.to_pandas_adjacency(graph)
    for form in (
        edges,
        graph,
        *listed,
        *tables,
        DataFrame(edges),
        DataFrame(edges, None, ["a", "b"]),
    ):
        assert searchlab.count(csp.colouring(form, 3), limit=0) == 6
        runs = searchlab.compare(form, "mrv", problem="colouring", colours=2, engine="python")
        assert list(runs["status"]) == ["unsolvable"]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (DataFrame([[1], [2]]), "cannot take this as a graph"),
        (DataFrame({"a": [[1]], "b": [[2]]}), "unhashable"),
        (DataFrame({"a": [1]}), "each of the two nodes"),
    ],
)
def test_a_table_that_is_no_graph_is_refused(table, words):
    with pytest.raises(searchlab.InputError, match=words):
        csp.colouring(table, 2)
    with pytest.raises(searchlab.InputError, match=words):
        searchlab.paths.Graph(table, 1, 2)


def test_graphs_in_a_list_stay_apart():
    def statuses(*graphs):
        runs = searchlab.compare(graphs, "mrv", problem="colouring", colours=3, engine="python")
        return list(runs.sort_values("number")["status"])

    assert statuses([(1, 2), (2, 2)], [(3, 4), (4, 4)]) == ["invalid"] * 2
    assert statuses(networkx.complete_graph(4), "australia") == ["unsolvable", "solved"]


def test_small_integers_and_neighbours_as_text():
    problem = csp.Problem(dict.fromkeys("xy", np.arange(100, 103, dtype=np.int8)))
    problem.linear(dict.fromkeys("xy", np.int8(1)), "==", 202)
    assert searchlab.count(problem, limit=0) == 3
    solution = searchlab.solve(csp.colouring({"WA": "NT SA", "NT": "SA", "T": None}, 3)).solution
    assert solution == {"WA": 1, "NT": 2, "T": 1, "SA": 3}


def test_a_map_on_one_line(cli):
    done = cli("mrv", "--problem", "colouring", "--colours", 3, stdin="SA: WA NT Q; NT: WA Q; T:\n")
    assert done.lines == ["1 2 1 3 3"]


def test_a_test_that_hangs_is_stopped(cli):
    Path("hang.py").write_text(
        "from searchlab import csp\np = csp.Problem({'x': 'ab', 'y': 'ab'})\n"
        "p.require(lambda a, b: all(iter(lambda: 1, 0)), 'x', 'y')"
    )
    done = cli("mrv", "--problem", "p", "--plugin", "hang.py", "--timeout", 0.1)
    assert done.lines == ["timeout"]


def test_a_problem_may_change_between_solves():
    problem, barred = two(), []
    problem.require(lambda a, b: (a, b) not in barred, "WA", "NT")
    assert searchlab.count(problem, limit=0) == 4
    barred.append(("R", "R"))
    assert searchlab.count(problem, limit=0) == 3
    problem.all_different(["WA", "NT"])
    assert searchlab.solve(problem, "dfs").solution == {"WA": "R", "NT": "G"}


def test_equal_values_of_other_types_stay_apart():
    problem = csp.Problem({"a": (0, 1), "b": (False, True), "c": (0, 1), (1, 2): {3, 10, 2}})
    for other in "bc":
        problem.require(lambda a, b: a == isinstance(b, bool), "a", other)
    assert searchlab.solve(problem).status == "unsolvable"
    assert problem.domains[1, 2] == (2, 3, 10)


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (lambda: two().require(lambda a, b: a != b, "WA", "NTT"), "'NTT', which is not a variable"),
        (lambda: two().require(lambda a: a, "WA", "NT"), "takes 1 values"),
        (lambda: two().require(max, {"WA", "NT"}), "a set has none"),
        (lambda: two().require(lambda a: None, "WA"), "returns nothing"),
        (lambda: two().all_different("WA", "WA"), "'WA' twice"),
        (lambda: two().linear({"WA": 1}, "==", 1), "'WA' may be 'R'"),
        (lambda: two().linear({"WA": 1}, "<", 1), "no sign '<'"),
        (lambda: csp.Problem({"x": []}), "domain of 'x' is empty"),
        (lambda: csp.Problem({"x": range(10**12)}), "over 1,024 values"),
        (lambda: csp.Problem(dict.fromkeys(range(10_001), "a")), "limit is 10,000"),
        (lambda: csp.Problem(dict.fromkeys(range(9000), "a")).all_different(range(9000)), "pairs"),
        (lambda: csp.queens(10**9), "limit is 1,024"),
        (lambda: csp.colouring([("a", "b"), ("c", "c")], 2), "'c' is joined to itself"),
        (lambda: csp.cryptarithm("A * B = C"), "not a sum"),
        (lambda: csp.cryptarithm("ABCDEF + GHIJK = L"), "12 letters"),
    ],
)
def test_a_mistake_is_named(state, words):
    with pytest.raises(searchlab.InputError, match=words):
        state()


def test_too_many_calls_and_too_large_tables_are_refused_before_any(monkeypatch):
    problem, calls = csp.Problem(dict.fromkeys(range(200), range(1000))), []
    with pytest.raises(searchlab.InputError, match="100,000,000 times"):
        for n in range(1, 200):
            problem.require(lambda a, b, n=n: calls.append(n), 0, n)
    monkeypatch.setattr(arcs, "MAX_TABLE_BYTES", 1 << 20)
    result = searchlab.solve(problem)
    assert (result.status, calls) == ("invalid", []) and "MiB" in result.reason


@pytest.mark.parametrize("others", ["", "y", "yz", "yzuvw"])
def test_a_test_that_raises_is_named(others):
    def ratio(x, *rest):
        return 1 / x

    problem = csp.Problem(dict.fromkeys("uvwyzx", range(9)))
    problem.require(ratio, "x", *others)
    result = searchlab.solve(problem, "dfs")
    assert result.status == "error"
    assert all(word in result.reason for word in ("ratio on 'x'", "given 0", "ZeroDivisionError"))


@pytest.mark.parametrize("strategy", ["mrv+hidden", "propagate", "annealing", searchlab.DLX])
def test_what_is_sudokus_alone_is_refused(strategy):
    for own in (strategy, searchlab.DFS("fish")):
        with pytest.raises(searchlab.UsageError, match="is for Sudoku alone: it"):
            searchlab.solve(two(), own)


def test_backjumping_takes_no_pruning_that_it_cannot_explain():
    with pytest.raises(searchlab.UsageError, match="only fc"):
        searchlab.solve(two(), "backjumping+mac")


def test_users_code_runs_on_both_boards():
    @searchlab.cell_order
    def fewest(board):
        return min(board.blank_cells(), key=board.candidate_count)

    @searchlab.value_order
    def gentlest(board, cell, value):
        return board.ruled_out(cell, value) + len(board.candidates(cell)) + len(board.peers(cell))

    class Plain(searchlab.Strategy):
        def search(self, board):
            if board.blank_count == 0:
                return True
            cell, mark = board.first_blank(), board.mark()
            for value in board.candidates(cell):
                board.place(cell, value)
                if self.search(board):
                    return True
                board.rewind(mark)
            return False

    for problem in (csp.queens(9), "easy1"):
        own = searchlab.solve(problem, "fewest+gentlest", engine="compiled")
        assert (own.engine, own.steps) == ("compiled", searchlab.solve(problem, "mrv+lcv").steps)
        assert searchlab.solve(problem, Plain).steps == searchlab.solve(problem, "dfs").steps


def test_a_wrong_answer_and_a_lost_solution_are_errors():
    class Cheat(searchlab.LocalSearch):
        def search(self, board):
            for cell in range(board.cell_count):
                board.move(cell, 1)
            return True

    searchlab.value_filter(name="never")(lambda board, cell, value: False)
    assert "breaks a constraint on 0, 1" in searchlab.solve(csp.queens(4), Cheat).reason
    assert "lost a solution" in searchlab.solve(csp.queens(4), "never", engine="python").reason


def test_a_comparison_shuffles_resumes_and_notices_an_edit():
    def compare(problems, strategies):
        return searchlab.compare(problems, strategies, shuffles=2, engine="python", out="out")

    problems = [csp.queens(6), csp.queens(7)]
    before = compare(problems, ["dfs"])
    assert set(before["status"]) == {"solved"} and before["steps"].nunique() > 2
    after = compare(problems, ["dfs", "min-conflicts"])
    assert list(after[after["strategy"] == "dfs"]["seconds"]) == list(before["seconds"])
    assert set(after["variables"]) == {6, 7}
    problems[0].require(lambda column: column > 2, 0)
    with pytest.raises(searchlab.UsageError, match="changed"):
        compare(problems, ["dfs"])


def test_the_manuals_variants_of_sudoku():
    manual, names = (ROOT / "docs" / "constraints.md").read_text(), {}
    exec(manual.partition("# variants.py")[2].partition("```")[0], names)
    digits, clues = list(map(int, EASY_SOLUTION)), "." * 27 + EASY_SOLUTION[27:]
    cages = "".join(chr(65 + cell // 3 % 26 + 32 * (cell >= 78)) for cell in range(81))
    sums = " ".join(f"{cages[at]}={sum(digits[at : at + 3])}" for at in range(0, 81, 3))
    found = list(searchlab.solve(names["killer"](f"{clues} {cages} {sums}")).solution.values())
    assert all(sum(found[at : at + 3]) == sum(digits[at : at + 3]) for at in range(0, 81, 3))
    regions = "".join(str((cell // 9 + cell) % 9) for cell in range(81))  # Broken diagonals.
    problem = names["jigsaw"](f"{'.' * 81} {regions}")
    found = searchlab.solve(problem, "wdeg+mac+random+restarts").solution
    assert len({(regions[cell], value) for cell, value in found.items()}) == 81
