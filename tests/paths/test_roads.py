"""Road graphs: OSMnx's files, haversine, points for nodes, and queries drawn at random."""

import html
import re
import shlex
from pathlib import Path

import networkx
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from pandas import DataFrame

import searchlab
from searchlab import paths
from searchlab.paths.graph.scene import GraphScene

NODES = {1: (-60.0, -70.0), 2: (-60.0, -69.98), 3: (-59.99, -69.98), 4: (-59.99, -70.0)}
ROADS = [(1, 2, 1200, 90), (1, 2, 1500, 50), (2, 1, 1200, 20), (2, 3, 1150, 70), (3, 4, 1130, 60)]


@pytest.fixture
def city():
    """As OSMnx holds it and saves it."""
    graph = networkx.MultiDiGraph(crs="epsg:4326")
    nodes = ["osmid,y,x,street_count,geometry"]
    edges = ["u,v,key,osmid,oneway,reversed,length,speed_kph,travel_time,geometry"]
    for node, (y, x) in NODES.items():
        graph.add_node(node, y=y, x=x)
        nodes.append(f"{node},{y},{x},2,POINT ({x} {y})")
    for u, v, length, time in ROADS:
        key = graph.add_edge(u, v, osmid=7, length=length, speed_kph=50, travel_time=time)
        edges.append(f'{u},{v},{key},"[7, 8]",{u + v > 3},False,{length},50,{time},"LINE (0, 1)"')
    networkx.write_graphml(graph, "city.graphml")
    Path("nodes.csv").write_text("\n".join(nodes))
    Path("edges.csv").write_text("\n".join(edges))
    return graph


@pytest.mark.parametrize(("column", "cost"), [(None, 3480), ("travel_time", 180)])
def test_osmnx_reads_alike_in_each_form(city, column, cost):
    query = {"start": 1, "goal": 4, "column": column}
    for graph in (
        *paths.read("city.graphml", **query),
        *paths.read("edges.csv", problem="graph", nodes="nodes.csv", **query),
        paths.Graph(city, 1, 4, weight=column or "weight"),
    ):
        assert searchlab.solve(graph, "astar", engine="python").cost == cost
        assert searchlab.solve(graph.query(4, 1), "astar", engine="python").cost is None
        assert graph.default_heuristic().__name__ == "haversine"
        assert 0 < graph.h(graph.initial) < cost


@pytest.mark.parametrize(
    ("nodes", "default"),
    [
        ("id,Latitude,Longitude\n1,41.9,12.5\n2,42,12.6", "haversine"),
        ("id,x,y\n1,12.5,41.9\n2,12.6,42", "zero"),
        ("osmid,y,x\n1,6641470,404921\n2,6641476,405009", "euclidean"),
        ("osmid,y,x,lon,lat\n1,6641470,404921,9,60\n2,6641476,405009,9.1,60", "haversine"),
        ("c TIGER/Line nodes\np aux sp co 2\nv 1 -73530767 41085396\nv 2 -73530538 4", "haversine"),
    ],
)
def test_degrees_are_told_from_other_coordinates(nodes, default):
    Path("e").write_text("1 2 100")
    Path("n").write_text(nodes)
    (graph,) = paths.read("e", problem="graph", nodes="n", start=1, goal=2)
    assert graph.default_heuristic().__name__ == default


PLACES = st.tuples(
    st.sampled_from([-90, 0, 1e-200, 90]) | st.floats(-90, 90),
    st.sampled_from([-180, 0, 179.99999, 180]) | st.floats(-180, 180),
)
ARCS = st.tuples(st.integers(0, 4), st.integers(0, 4), st.just(0) | st.floats(1e-9, 1e9))


@settings(max_examples=60)
@given(st.lists(PLACES, min_size=5, max_size=5), st.lists(ARCS, max_size=12))
def test_haversine_never_overestimates(places, arcs):
    roads = networkx.MultiDiGraph()
    roads.add_nodes_from((n, {"lat": lat, "lon": lon}) for n, (lat, lon) in enumerate(places))
    roads.add_weighted_edges_from(arcs)
    for graph in map(paths.Graph(roads, 0, 0).query, range(5), [0] * 5):
        best, found = (searchlab.solve(graph, s, engine="python") for s in ("ucs", "astar"))
        assert found.status == best.status
        if best.cost is not None:
            assert graph.h(graph.initial) <= best.cost == pytest.approx(found.cost, rel=1e-12)


def test_a_point_stands_for_the_nearest_node(city, cli):
    solve = "astar", "city.graphml", "--engine", "python"
    run = cli(*solve, "--start", "-60.001,-70", "--goal", 3)
    assert run.lines == ["2350\t2,3"] and "as the node 1, 111 m away" in run.err
    assert "give the latitude first" in cli(*solve, "--start", "-70,-60", "--goal", 3).err
    for text in (
        "-60,-70 -59.99,-69.98",
        'from,to\n"-60,-70",3',
        "start_lon,start_lat,goal_lon,goal_lat\n-70,-60,-69.98,-59.99",
    ):
        Path("q").write_text(text)
        assert cli(*solve, "--queries", "q").lines == run.lines
    places = {"0,0": (5, 5), "B": (0, 0)}
    graph = paths.Graph([("0,0", "B")], "0,0", (0.1, 0), coordinates=places)
    assert (graph.initial, graph.goal) == ("0,0", "B")


def test_drawn_queries_are_reachable_and_grow(city):
    def drawn(source, count, **options):
        runs = searchlab.compare(source, "bfs", random=count, engine="python", **options)
        assert set(runs["status"]) == {"solved"} and runs["length"].all()
        return list(runs.sort_values("number")["puzzle"])

    every = drawn("city.graphml", 99)
    assert len(set(every)) == len(every) == 7
    assert drawn(paths.Graph(city, 1, 1), 4) == every[:4] != drawn("city.graphml", 4, seed=1)
    assert sorted(drawn("..#.\n###.\n##.#", 9, problem="grid"))[:2] == ["0,0 to 1,0", "1,0 to 0,0"]


def test_one_graph_or_matrix_is_not_taken_for_a_list_of_problems(city):
    def costs(given, **options):
        runs = searchlab.compare(given, "ucs", engine="python", **options)
        return list(runs.sort_values("number")["cost"])

    for roads in (city, [city], city.edges(data=True)):
        assert costs(roads, random=7) == costs("city.graphml", random=7)
    assert searchlab.solve(city, start=1, goal=3).cost == 1200 + 1150
    edges, ends = [("a", "b", 2), ("b", "c", 3)], {"start": "a", "goal": "c"}
    table = DataFrame(edges, columns=["from", "to", "cost"])
    for graph in (edges, table, {"a": {"b": 2}, "b": {"c": 3}}, [edges]):
        assert costs(graph, problem="graph", **ends) == [5]
    assert costs([edges, [("a", "c", 3)]], problem="graph", **ends) == [5, 3]
    assert costs(np.zeros((1, 2)), problem="grid", random=2) == [1, 1]
    assert costs([list("S#G"), list("...")], problem="grid") == [4]
    assert costs([["S#G", "..."], ["SG"]], problem="grid") == [4, 1]
    assert costs([[1, 0, 2, 3], [4, 5, 6, 7]], problem="tiles") == [1]
    assert costs([1, 0, 2, 3], problem="tiles") == [1]
    assert costs(np.array([[1, 0, 2, 3], [0, 1, 2, 3]]), problem="tiles") == [1, 0]
    for pairs in ([("WA", "NT"), ("NT", "SA")], list(networkx.grid_2d_graph(2, 2).edges)):
        assert len(costs(iter(pairs), problem="graph", random=5)) == 5
    assert searchlab.audit("zero", edges, problem="graph", **ends).states == 3


def test_what_cannot_be_honoured_of_a_graph_is_named(city):
    for problem in (city, paths.Graph(city, 1, 3)):
        with pytest.raises(searchlab.UsageError, match="no option 'weight'"):
            searchlab.solve(problem, weight=None)
    runs = searchlab.compare(
        [("a", "b", 2), ("b", "c", 2)], "ucs", problem="graph", start="a", goal="z"
    )
    assert len(runs) == 1 and "'z' is not a node" in runs["reason"][0]
    with pytest.raises(searchlab.InputError, match="sparse matrix"):
        paths.Graph(networkx.to_scipy_sparse_array(networkx.complete_graph(3)), 0, 2)


def test_a_networkx_graph_with_moves_of_its_own_is_a_users_problem():
    class Own(networkx.DiGraph):
        initial, is_goal = 0, lambda self, node: node == 2

        def successors(self, node):
            return [(other, other, 7) for other in self.adj[node]]

    assert searchlab.solve(Own([(0, 1), (1, 2)]), "bfs").cost == 14


def test_a_folder_of_drawn_queries_grows_and_names_its_hardest(cli):
    Path("two.lay").write_text("%%%%\n%P.%\n%%%%\n\n%%%%%%%\n%P   .%\n%%%%%%%\n")
    for count in (1, 2):
        study = "--strategies", "bfs", "--engine", "python", "--random", count, "--out", "o"
        assert cli("compare", "two.lay", *study).status == 0
    fewer = cli("compare", "two.lay", *study[:5], 1, "--out", "o")
    assert "two.lay <random> gave 2 and now gives only 1;" in fewer.errors[0]
    runs = searchlab.load_runs("o")
    page = html.unescape(Path("o/report.html").read_text())
    assert cli(*shlex.split(re.search("searchlab (replay [^<\n]*)", page)[1])).status == 0
    hardest = runs["puzzle"][runs["steps"] == runs["steps"].max()]
    assert len(runs) == 4 and any(f"from {q}" in Path("replay.html").read_text() for q in hardest)


def test_a_map_keeps_its_shape_across_the_antimeridian(city):
    for node, x in zip(NODES, (179.99, -179.99, -179.99, 179.99), strict=True):
        city.nodes[node]["x"] = x
    (scene := GraphScene(paths.Graph(city, 1, 4))).frame(set())
    corners = [x for point in scene.page_data()["points"] for x in point]
    assert corners == pytest.approx([0, 4000, 4000, 4000, 4000, 0, 0, 0], abs=2)
