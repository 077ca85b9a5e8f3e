"""Nothing in a graph's files is dropped or guessed in silence."""

from pathlib import Path

import networkx
import pytest

import searchlab
from searchlab import paths
from searchlab.kinds.choice import choose_kind

FAULTS = sorted((Path(__file__).parents[1] / "data" / "path_faults").glob("graph-*"))
REFUSED = {"graph-first-edges-dropped": "roads.txt:1: 'Port Elm Ash 4' seems to be an edge"}
CHAIN = "".join(f"n{n} n{n + 1} 1\n" for n in range(30_000))  # More than one batch.


def entry_of(text, **options):
    Path("graph").write_text(text)
    options = options if "queries" in options else {"start": "?", "goal": "?"} | options
    return next(iter(list(choose_kind([], "graph", options).read("graph"))))


def arcs_of(text, start, **options):
    graph = entry_of(text, start=start, goal=start, **options).valid()
    moves = ((node, move) for node in graph.network.names for move in graph.successors(node))
    return " ".join(sorted(f"{node}>{to}:{cost:g}" for node, (_, to, cost) in moves))


@pytest.mark.parametrize("folder", FAULTS, ids=lambda folder: folder.name)
def test_a_file_that_was_misread(cli, monkeypatch, folder):
    monkeypatch.chdir(folder)
    done = cli(*Path("args").read_text().split(), "--engine", "python")
    if folder.name in REFUSED:
        assert done.lines == ["invalid"] and done.errors[0].startswith(REFUSED[folder.name])
    else:
        assert [line.split("\t")[0] for line in done.lines] == Path("expected").read_text().split()


ONE_WAY, BOTH_WAYS = "A>B:2 B>C:3", "A>B:2 B>A:2 B>C:3 C>B:3"
MIXED, UNIT = "A>B:2 B>C:3 C>B:3", "A>B:1 B>A:1 B>C:1 C>B:1"
# The text, its arcs, and a part of the notice if there is one.
READ = [
    ("# Directed graph (each pair once): x\n# Nodes: 3 Edges: 2\nA\tB\t2\nB\tC\t3\n", ONE_WAY, ""),
    ("# Undirected graph: x\nA B 2\nB C 3\n", BOTH_WAYS, ""),
    ("# not directed\nA B 2\nB C 3\n", BOTH_WAYS, ""),
    ("# A small directed network\nA B 2\nB C 3\n", ONE_WAY, "go one way"),
    ("# FromNodeId ToNodeId Timestamp\nA B 99\nB C 98\n", UNIT, "the column 'Timestamp'"),
    ("Source,Target,Type,Weight\nA,B,Directed,2\nB,C,Undirected,3\n", MIXED, ""),
    ("from,to,type,km\nA,B,lane,2\nB,C,road,3\n", BOTH_WAYS, "the column 'type'"),
    ("u,v,key,oneway,length\nA,B,0,True,2\nB,C,0,False,3\n", MIXED, "the column 'key'"),
    ("from,to,km,oneway\nB,A,2,-1\nB,C,3,\n", MIXED, ""),
    ("from;to;directed;km\nA;B;yes;2,0\nB;C;no;3\n", MIXED, ""),
    ("from,to,two_way,km\nA,B,0,2\nB,C,1,3\n", MIXED, ""),
    ("from,to,oneway\nA,B,1\nB,C,0\n", "A>B:1 B>C:1 C>B:1", ""),
    ("from,to,year\nA,B,1999\nB,C,2004\n", UNIT, "the column 'year'"),
    ("a,b,year\nA,B,1999\nB,C,2004\n", UNIT, "the column 'year'"),
    ("A B {'year': 1999}\nB C {}\n", UNIT, "the attribute 'year'"),
    ("start_time,end_time,from,to,km\n8,9,A,B,2\n9,10,B,C,3\n", BOTH_WAYS, "'end_time'"),
    ("von,nach,Weite\nA,B,2\nB,C,3\n", BOTH_WAYS, "to cost 'Weite'"),
    ("Week three\nA B 2\nB C 3\n", BOTH_WAYS, "line 1 ('Week three')"),
    ("3 2\nA B 2\nB C 3\n", BOTH_WAYS, ""),
    ("3 2\nA B\nB C\n", UNIT, "taken as a heading"),
    ("0,1,2\nA,B,2\nB,C,3\n", BOTH_WAYS, "taken as a heading"),
    ("A,B,2\nB.,C,3\n", "A>B:2 B.>C:3 B>A:2 C>B.:3", "'B' and 'B.' are taken as two nodes"),
    ("B,Gate 1,2\nGate 1,7,3\n", "7>Gate 1:3 B>Gate 1:2 Gate 1>7:3 Gate 1>B:2", ""),
    (
        "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 2\n2 3 3\n",
        "1>2:2 2>3:3",
        "3 3 2",
    ),
    ("A B 2\nB C 3\nEND OF INPUT\n\n", BOTH_WAYS, ""),
    ("A B 2\nB C 3\nEND OF INPUT\nA C 1\n", BOTH_WAYS, "line 4"),
    ("A B 2,0\nB C 3,0\n", BOTH_WAYS, ""),
    ("A\tB\t1.200\nA\tA\t2,5\n", "A>A:2.5 A>B:1200 B>A:1200", "a point marks thousands"),
    ("A;B;1.200,5\n", "A>B:1200.5 B>A:1200.5", "a point marks thousands"),
    ("A;B;1.200\n", "A>B:1.2 B>A:1.2", "not thousands"),
    ("1 2.0 2\n2 3 3\n", "1>2:2 2>1:2 2>3:3 3>2:3", "2.0 and 2 are taken as one node"),
    ("A a 2\n", "A>a:2 a>A:2", "'A' and 'a' are taken as two nodes"),
    ("from,to,km\nA,B,2\nB,C,3\n\nname,x,y\nA,0,0\nB,1,1\nC,2,2\n", BOTH_WAYS, ""),
    ("NODES\nA 0 0\nB 1 1\nC 2 2\nEDGES\nA B 2\nB C 3\n", BOTH_WAYS, ""),
    (",A,B,C\nA,0,2,0\nB,2,0,3\nC,0,3,0\n", BOTH_WAYS, ""),
    ("Roads\nkm;A;B;C\nA;;2;\nB;;;3\nC;;;\n", ONE_WAY, "goes one way"),
    ("  A B C\nA 0 2 inf\nB 2 0 3\nC inf 3 0\n", BOTH_WAYS, ""),
    ("A B C\n0 2 0\n2 0 3\n0 3 0\n", BOTH_WAYS, ""),
    ("A 0 2 0\nB 2 0 3\nC 0 3 0\n", BOTH_WAYS, ""),
    (",1,2\n1,0,5\n2,5,0\n", "1>2:5 2>1:5", ""),
    ("4\n0 2 0 0\n0 0 3 0\n0 0 0 0\n1 0 0 0\n", "0>1:2 1>2:3 3>0:1", "numbered from 0"),
    ("1 2 3\n2 3 4\n3 1 5\n", "1>2:3 1>3:5 2>1:3 2>3:4 3>1:5 3>2:4", ""),
    ("A: B\nB: A, C\nC: B\n", UNIT, ""),
    ("A: B 2\nB: A 2, C 3\nC: B 3\n", BOTH_WAYS, ""),
    ("A -> B(2)\nB -> C(3)\nC ->\n", ONE_WAY, "goes one way"),
    ("1: (2, 5)\n2: (1, 5)\n", "1>2:5 2>1:5", ""),
    ("1: 2 3\n2: 1\n3: 1\n", "1>2:1 1>3:1 2>1:1 3>1:1", ""),
    ("#x.py\n# GMT Mon\n# \nB A C\nA\nC\n", UNIT, ""),
]


@pytest.mark.parametrize(("text", "arcs", "notice"), READ)
def test_a_file_is_read_as_it_says(caplog, text, arcs, notice):
    assert arcs_of(text, arcs[0]) == arcs
    assert notice in caplog.text if notice else not caplog.text


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("from,to,minutes,length\nA,B,1,2\n", 1, "'minutes' or 'length': choose with --column"),
        ("from,to,lanes\nA,B,2\n", 1, "--column none"),
        ("from,to,oneway\nA,B,yes\nB,C,reversible\n", 3, "write yes or no"),
        ("New York Los Angeles 9\nA B 1\nB C 1\n", 1, "quote names"),
        ("Port Elm A\nA B\nB C\n", 1, "quote names"),
        ("A 1 2\nB 3 4\nC 5 6\nA B 1\nB C 1\n", 1, "--nodes"),
        ("1 2 7\n2 3 7\n1 0.5 2\n2 1.5 4\n3 2.5 6\n", 3, "--nodes"),
        ("3 2\n1 2\n2 3\n", 1, "seems to count the nodes and edges"),
        (",A,B,C\nA,0,2,0\nB,2,0,far\nC,0,3,0\n", 3, "'far' is not a number"),
        ("0 1 5\n1 0 3\n1 2 0\n", 1, "--form matrix or --form edges"),
        ("1 2 5 2019\n2 3 5 2019\n3 4 5 2020\n4 1 5 2021\n", 1, "add a header"),
        (",A,B,C\nA,0,2,0\nB,2,0,3\n", 3, "give each node a row"),
        ("A: B 2, C\nB: A 2\n", 1, "a cost or none"),
        ("A;B;1.200\nB;C;2,5\nC;D;1.5\n", 1, "thousands or decimals"),
        pytest.param(f"A B 1.200\n{CHAIN}B C 2,5\n", 30_002, "thousands", id="a late comma"),
        ('<?xml version="1.0"?>\n<!DOCTYPE g [<!ENTITY a "b">]>\n<graphml/>', 2, "the entity 'a'"),
        ('<?xml version="1.0"?>\n<gexf/>', 2, "export it as GraphML"),
        ("<graphml>\n<graph>", 2, "cut short"),
        ("<graphml><graph/>\n<graph/></graphml>", 2, "second graph"),
        ('<graphml><graph>\n<edge source="A"/></graph></graphml>', 2, "has no target"),
    ],
)
def test_a_doubt_is_refused_at_its_line(text, line, cure):
    entry = entry_of(text)
    assert (entry.instance, entry.line) == (None, line) and cure in entry.reason


@pytest.mark.parametrize(
    ("text", "options", "arcs"),
    [
        ("0 1 5\n0 0 3\n0 0 0\n", {"form": "matrix"}, "0>1:1 0>2:5 1>2:3"),
        ("0 1 5\n1 0 3\n1 2 0\n", {"form": "edges", "directed": True}, "0>1:5 1>0:3 1>2:0"),
        ("3 2\n1 2\n2 3\n", {"form": "edges", "directed": True}, "1>2:1 2>3:1 3>2:1"),
        ("B A C\n", {"form": "lists"}, UNIT),
        ("from,to,lanes\nA,B,2\nB,C,3\n", {"column": "none"}, UNIT),
        ("from,to,lanes\nA,B,2\nB,C,3\n", {"column": "lanes"}, BOTH_WAYS),
    ],
)
def test_an_option_settles_it(text, options, arcs):
    assert arcs_of(text, arcs[0], **options) == arcs


def test_the_directed_option_says_what_it_overrides(caplog):
    assert arcs_of("from,to,km,oneway\nB,A,2,-1\nB,C,3,no\n", "A", directed=True) == ONE_WAY
    assert "--directed makes one-way" in caplog.text


def test_graphml_as_osmnx_saves_it(caplog):
    roads = networkx.MultiDiGraph()
    roads.add_nodes_from([("A", {"x": "1.5", "y": "2", "h": 2}), ("B", {"x": "0", "y": "0"})])
    roads.add_edge("A", "B", length="9", travel_time="1", osmid="7", oneway="True")
    roads.add_edge("A", "B", length="2", travel_time="4", osmid="8", oneway="True")
    networkx.write_graphml(roads, "city.graphml")
    (graph,) = paths.read("city.graphml", start="A", goal="B")
    assert (list(graph.successors("A")), list(graph.successors("B"))) == ([("B", "B", 2)], [])
    assert graph.position("A") == (1.5, 2) and graph.network.values["h"][0] == 2
    assert "OSMnx's attributes other than 'length'" in caplog.text


def test_graphml_has_defaults_and_a_direction_for_each_edge(caplog):
    text = """<graphml><key id="w" for="edge" attr.name="Weight"><default>3</default></key>
        <graph edgedefault="undirected"><edge source="B" target="C"/>
        <edge source="A" target="B" directed="true"><data key="w">2</data></edge>
        </graph></graphml>"""
    assert (arcs_of(text, "A"), caplog.text) == (MIXED, "")


def test_graphml_as_yed_saves_it():
    node = (
        '<node id="n{0}"><data key="d0"><y:ShapeNode><y:Geometry x="{0}" y="1"/>'
        "<y:NodeLabel>{1}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>"
    )
    text = f"""<graphml><key for="node" id="d0" yfiles.type="nodegraphics"/>
        <graph edgedefault="directed">{node.format(0, "A")}{node.format(1, "B")}
        <edge source="n0" target="n1"><data key="d1"><y:PolyLineEdge>
        <y:EdgeLabel>2.5</y:EdgeLabel></y:PolyLineEdge></data></edge></graph></graphml>"""
    assert arcs_of(text, "A") == "A>B:2.5"


@pytest.mark.parametrize(
    ("text", "h", "notice"),
    [
        ("Guesses\nnode,h,people\n1,5,900\n2,0,80\n", 5, "line 1 ('Guesses'), the column 'people'"),
        ("1.0 5\n2.0 0\n9 1\n", 5, "nodes:3: this node is in no edge"),
        ("node,far\n1,5\n2,0\n", 5, "the column 'far' is taken as h"),
        ("node;h\n1;1.200\n2;0,0\n", 1200, "a point marks thousands"),
    ],
)
def test_a_file_of_nodes_says_what_it_leaves(caplog, text, h, notice):
    Path("nodes").write_text(text)
    assert entry_of("1 2 9000\n", start=1, goal=2, nodes="nodes").instance.h("1") == h
    assert notice in caplog.text


@pytest.mark.parametrize("text", ["Route 66 4\nA 0\nB 1\n", "A 0\nB 1\nRoute 66 4\n"])
def test_a_node_with_a_space_is_not_misread(text):
    Path("nodes").write_text(text)
    with pytest.raises(searchlab.InputError, match="quote names"):
        entry_of("A,B\nB,Route 66\n", nodes="nodes")


@pytest.mark.parametrize(
    ("text", "line", "notice"),
    [
        ("c trips\np aux sp p2p 1\nq 1 2\n", 3, ""),
        ("1\n1 2\n", 2, ""),
        ("Trips\nfrom,to,year\n1,2,1999\n", 3, "line 1 ('Trips'), the column 'year'"),
        ("1 2 -1 x\n", 1, "the column 4"),
    ],
)
def test_a_file_of_queries_says_what_it_leaves(caplog, text, line, notice):
    Path("queries").write_text(text)
    entry = entry_of("p sp 2 1\na 1 2 7\n", queries="queries")
    assert (entry.line, entry.instance.text(), entry.instance.optimal) == (line, "1 to 2", None)
    assert notice in caplog.text if notice else not caplog.text


def test_dimacs_queries_keep_their_word():
    Path("queries").write_text("p aux sp p2p 2\nq 1 2\n")
    with pytest.raises(searchlab.InputError, match="queries:1: this line promises 2"):
        entry_of("1 2\n", queries="queries")


def test_the_bundled_graph_gives_no_notice(caplog):
    assert (len(list(paths.read("romania"))), caplog.text) == (1, "")
