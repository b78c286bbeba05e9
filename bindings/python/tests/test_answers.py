"""Every kind of rules and of question, against NetworkX and SciPy."""

import doctest
import itertools
import json
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import tablewalk as tw
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path


def test_every_example_in_the_docstrings_and_the_manual_runs(monkeypatch):
    runner, root = doctest.DocTestRunner(), Path(__file__).parents[3]
    for thing in (tw, tw._answerer, tw._building, tw._field, tw._figures, tw._table, tw.Table.distance):
        for test in doctest.DocTestFinder().find(thing, globs={"tw": tw}):
            runner.run(test)
    monkeypatch.chdir(root)
    for page in (root / "README.md", *root.glob("docs/*.md")):
        text = page.read_text().replace("\n```", "\n\n```")
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page.name, page.name, 0))
    assert runner.failures == 0 and runner.tries > 30


def test_all_ways_of_asking_agree(table, graph, expected):
    squares = np.array(table.nodes)
    assert table.nodes == list(graph)
    assert (table.matrix() == expected).all()
    assert (table.distance(squares[:, None], squares) == expected).all()
    for index in (0, 50, 100):
        square, at = table.nodes[index], tuple(squares.T)
        assert [table.distance(square, goal) for goal in table.nodes] == expected[index].tolist()
        assert (table.distances_from(square)[at] == expected[index]).all()
        assert (table.distances_to(square)[at] == expected[:, index]).all()
        for found, row in (
            (table.nearest(square, squares, 5), expected[index]),
            (table.nearest_sources(squares, square, 5), expected[:, index]),
        ):
            assert found == [(i, row[i]) for i in np.argsort(row, kind="stable")[:5] if row[i] < np.inf]


def test_paths_cost_their_distances(table, graph):
    for start, goal in itertools.product(table.nodes[::17], repeat=2):
        path, moves = table.path(start, goal), table.moves(start, goal)
        if path is None:
            assert moves is None and not nx.has_path(graph, start, goal)
        else:
            assert nx.path_weight(graph, path, "weight") == table.distance(start, goal)
            assert (path[0], path[-1], len(moves)) == (start, goal, len(path) - 1)
            assert table.best_moves(start, goal)[:1] == moves[:1]
            assert table.next_move(start, goal) == next(iter(moves), None)


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "u4", ">u8", "i8"])
def test_arrays_of_any_type_and_stride(table, expected, dtype):
    squares = np.array(table.nodes, dtype)
    unaligned = np.frombuffer(b" " + squares.tobytes(), dtype, offset=1).reshape(-1, 2)
    for starts in (
        np.asfortranarray(squares),
        np.repeat(squares, 3, axis=0)[::3],
        squares[::-1].copy()[::-1],
        unaligned,
    ):
        assert (table.distance(starts, table.nodes[9]) == expected[:, 9]).all()
    assert table.distance(squares[:0], (0, 0)).shape == (0,) and table.matrix([], squares).shape == (0, len(squares))


def test_graphs_from_every_source(graph, expected):
    edges = [(a, b, cost) for a, b, cost in graph.edges(data="weight")]
    assert (tw.build(graph=graph).matrix() == expected).all()
    assert (tw.build(graph=nx.to_scipy_sparse_array(graph)).matrix() == expected).all()
    for source in (edges, pd.DataFrame(edges), nx.MultiDiGraph(graph)):
        built = tw.build(graph=source)
        assert built.distance(*edges[0][:2]) == edges[0][2] and built.path(*edges[0][:2]) == list(edges[0][:2])
    free = csr_array(([0.0, -2.0], ([0, 1], [1, 2])), shape=(3, 3))
    assert (tw.build(graph=free).matrix() == shortest_path(free, method="BF")).all()


def test_a_graphs_file_keeps_its_names():
    Path("metro.csv").write_text("Harbour,Old Town,3\nOld Town,Museum,4.5\n")
    with pytest.raises(ValueError, match="both_ways=True"):
        tw.build(graph="metro.csv", path="metro.twk")
    tw.build(graph="metro.csv", both_ways=False, path="metro.twk")
    metro = tw.open("metro.twk")
    assert metro.path("Harbour", "Museum") == metro.nodes == ["Harbour", "Old Town", "Museum"]
    assert metro.distance(np.array([0, 2]), "Museum").tolist() == [7.5, 0]
    assert metro.stats().farthest_pair == ("Harbour", "Museum")


def test_integers_are_labels_where_labels_are_integers():
    roads = tw.build(graph=[(1, 2, 10), (2, 3, 1)])
    for labels in [1, 2], pd.Series([1, 2]), np.array([1, 2], object), np.array([1, 2]):
        assert roads.distance(labels, 3).tolist() == [11, 1] and roads.matrix(labels, [3]).tolist() == [[11], [1]]
    assert roads.distance(np.array([1, 2]), np.int64(3)).tolist() == [11, 1]
    metro = tw.build(graph=[("Harbour", "Market", 3)])
    assert metro.distance(np.array([["Harbour"], ["Market"]]), "Market").tolist() == [[3], [0]]
    assert metro.indices([]).shape == (0,)


def test_a_graphs_costs_are_the_named_attribute():
    graph = nx.Graph([(1, 2, {"length": 7})])
    assert [tw.build(graph=graph, weight=name).distance(1, 2) for name in ("length", None)] == [7, 1]
    assert tw.build(graph=graph).distance(1, 2) == 7
    with pytest.raises(ValueError, match="one of 'length', None"):
        tw.build(graph=graph, weight="lenght")


def test_arrays_and_files_give_the_same_rules():
    weights = np.random.default_rng(2).integers(1, 9, (4, 5, 5)) / 10
    Path("lanes.w").write_text(json.dumps(weights.ravel().tolist()))
    Path("lifts.txt").write_text("0,0 3,4 0.5\n")
    of_files = tw.build(n=(4, 5), piece="robot", weights="lanes.w", edges="lifts.txt", both_ways=True)
    of_arrays = tw.build(
        n="4x5", piece="robot", weights=weights.astype("f4"), edges=[((0, 0), (3, 4), 0.5)], both_ways=True
    )
    assert of_files.to_bytes() == of_arrays.to_bytes()
    assert (of_files.distance((3, 4, "N"), (0, 0)), of_files.moves((3, 4, "N"), (0, 0))) == (0.5, ["to:0,0"])
    assert of_files.distances_to((0, 1), by_heading=True)[0, 0, 0] == weights[0, 0, 0]


def test_maps_and_their_notes():
    Path("maze.txt").write_text("S~G\n...\n")
    assert tw.build(map="maze.txt", piece="grid4", terrain={"~": 2.5}).distance("S", "G") == 3.5
    with pytest.warns(tw.InputWarning, match="rounded"):
        assert tw.build(costs=[[1, 4 / 3]], moves=[(0, 1)]).distance((0, 0), (0, 1)) == 1.333333


def test_statistics(table, expected):
    stats, finite = table.stats(), expected[np.isfinite(expected) & ~np.eye(len(expected), dtype=bool)]
    assert (stats.diameter, stats.mean) == (finite.max(), pytest.approx(finite.mean()))
    assert [array.tolist() for array in np.unique(finite, return_counts=True)] == [
        stats.distances.tolist(),
        stats.counts.tolist(),
    ]
    frame = pd.DataFrame(tw.stats(n=range(2, 6), piece="king"))
    assert (frame.rows.tolist(), frame.diameter.tolist()) == ([2, 3, 4, 5], [1, 2, 3, 4])


def test_rules_in_a_file():
    Path("rules.toml").write_text('size = "2x4"\npiece = "robot"\nturn-cost = 0.5\n')
    assert tw.build(rules="rules.toml").distance((0, 0, "E"), (1, 3)) == 4.5
    assert tw.build(rules="rules.toml", turn_cost=2, walls=[[0, 0, 0, 1], [0] * 4]).distance((0, 0, "E"), (1, 3)) == 8
    with pytest.raises(ValueError, match="leave out turn_cost= or weights="):
        tw.build(rules="rules.toml", weights=np.ones((2, 4, 5)))
    Path("roads.toml").write_text("both-ways = true")
    roads = [tw.build(rules="roads.toml", graph=[("a", "b", 1)], both_ways=ways) for ways in (None, False)]
    assert [table.distance("b", "a") for table in roads] == [1, np.inf]
