"""The files, bundled sets and values that make constraint problems."""

from pathlib import Path

import pytest

import searchlab
from searchlab.kinds.choice import choose_kind
from searchlab.reading import bundled

PYTHON = ("--engine", "python")
MONEY, OUT = "SEND + MORE = MONEY", "TO + GO = OUT"
PATH = "p edge 4 2\ne 3 2\ne 2 1\n"
PLUGIN = """
from searchlab import csp

pair = csp.Problem({"a": [1, 2], "b": [1, 2]})
pair.all_different("a", "b")

def above(line):
    return csp.Problem({"x": range(int(line) + 1, 99)})

class Fixed(csp.Problem):
    def __init__(self, line):
        super().__init__({"x": [line]})

class Whole(csp.Problem):
    def __init__(self):
        super().__init__({"x": [5]})
"""


def texts(problem, content, encoding="utf-8", **options):
    Path("in.txt").write_text(content, encoding=encoding)
    entries = choose_kind([], problem, options).read("in.txt")
    return [e.instance.text() if e.instance else f"{e.line}: {e.reason}" for e in entries]


@pytest.mark.parametrize(
    "content",
    [
        "N = 4\n8 queens\n",
        "4x4\n\n,,\n8-Queens  # usual\n",
        "4 8",
        "4; 8",
        "4.0,\n8.0,\n",
        "Boards of 2024\nn\n4\n8\n",
        "id,N,solutions\n-,rows,-\n1,4,2\n2,8,92\nTotal,12,94\n",
        "n solutions\n4 2\n8 92\n",
        "small\t4\nusual\t8\n",
    ],
)
def test_queens_as_people_write_them(content):
    assert texts("queens", content) == ["4 queens", "8 queens"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("8.5", "'8.5' is not"),
        ("8x9", "'8x9' is not"),
        ("4-12", "'4-12' is not"),
        ("1.000", "'1.000' is not"),
        ("2,000", "2,000 queens: the limit"),
        ("4\neight", "2: 'eight' is not"),
        ("n,name\n4,a\n,none", "3: '' is not"),
    ],
)
def test_a_doubtful_number_of_queens_is_refused(content, cause):
    assert cause in texts("queens", content)[-1]


def test_columns_of_numbers_need_a_heading(cli):
    ran = cli("mrv", "--problem", "queens", *PYTHON, stdin="a,b\n4,2\n")
    assert (ran.status, ran.out) == (2, "")
    assert "<stdin>:2: several columns may be the one: head it n" in ran.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        "=== Sums ===\nsend+more=money\n\nto + go == out // short\n",
        f'puzzle;answer\n"{MONEY}";9567+1085=10652\n{OUT};21+81=102\n',
        f"1,{MONEY}\n2,TO,+,GO,=,OUT\n",
    ],
)
def test_sums_as_people_write_them(content, encoding):
    assert texts("cryptarithm", content, encoding) == [MONEY, OUT]


def test_a_damaged_first_sum_is_no_title():
    assert "is not a sum" in texts("cryptarithm", "SEND + MORE\n")[0]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (PATH, "1 2 1 1"),
        ("c\n" * 99 + "p col 4 4\ne 3 2\ne 2 3\ne 2 1\ne 1 2\n", "1 2 1 1"),
        (PATH + "e 1 2\ne 2 3\n", "1 2 1 1"),
        (PATH.replace(" ", ","), "1 2 1 1"),
        ("from,to\nb,a\nb,c\n", "1 2 2"),
        ("b: a c\nd:\n", "1 1 2 2"),
    ],
)
def test_graphs(cli, content, expected):
    Path("g.col").write_text(content)
    ran = cli("dfs", "g.col", "--colours", 2, *PYTHON)
    assert (ran.lines, ran.err) == ([expected], "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PATH.replace("2 1", "2 2"), "g.col:3: the node 2 is joined to itself"),
        ("a b\n\nb b\nb c\n", "g.col:3: the node 'b' is joined to itself"),
        ("a: b\nb: b\n", "g.col:2: the node 'b' is joined to itself"),
        (PATH.replace("2 1", "2 5"), "g.col:3: '5' is not a node"),
        (PATH.replace("2 1", "2"), "g.col:3: expected `e NODE NODE`"),
        (PATH.replace("e 2 1", ""), "g.col:1: this line promises 2 edges, but there are 1"),
        ("e 1 2\ne 2 3\n", "g.col:1: expected `p edge NODES EDGES`"),
        ("c\np edge 10001 1\ne 0\n", "g.col:2: there are 10,001 variables: the limit is 10,000"),
    ],
)
def test_a_damaged_graph_is_placed(cli, content, message):
    Path("g.col").write_text(content)
    ran = cli("dfs", "g.col", "--colours", 2, *PYTHON)
    assert ran.status and message in ran.err


def test_colours_are_given_or_stated(cli):
    Path("g.col").write_text(f"c colours: 2\n{PATH}{PATH}")
    assert "g.col:5: the graph needs a number of colours" in cli("dfs", "g.col", *PYTHON).err
    assert cli("count", "australia", "--limit", 0, *PYTHON).lines == ["18"]
    assert cli("count", "australia", "--colours", 2, *PYTHON).lines == ["0"]


def test_bundled_sets():
    paths = list(bundled._folder().rglob("*.txt"))
    assert len(paths) == len(bundled.all_bundled_sets())
    read = {
        name: [entry.valid().text() for entry in choose_kind([name], None, {}).read(name)]
        for name in ("queens", "sums", "colourings", "usa")
    }
    assert list(map(len, read.values())) == [13, 12, 8, 1]
    assert read["usa"] == ["48 nodes, 105 edges, 4 colours"]


def test_an_instance_in_place_of_a_file(cli):
    assert cli("dfs", 4, "N=1", "--problem", "queens", *PYTHON).lines == ["2 4 1 3", "1"]
    assert cli("mrv", OUT, "--problem", "cryptarithm", *PYTHON).lines == ["2 1 8 0"]
    assert searchlab.count(6, problem="queens", limit=0, engine="python") == 4
    assert searchlab.count([("a", "b")], problem="colouring", colours=2, engine="python") == 2


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["pair"], ["1 2"]),
        (["above"], ["8"]),
        (["above", "3"], ["4"]),
        (["Fixed"], ["7"]),
        (["Whole"], ["5"]),
    ],
)
def test_a_plugins_problem(cli, words, expected):
    Path("mine.py").write_text(PLUGIN)
    ran = cli("dfs", "--plugin", "mine.py", *PYTHON, "--problem", *words, stdin="# one\n7\n")
    assert ran.lines == expected
