"""Fields with values, ranges, straight paths, named places and traffic."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import tablewalk as tw

WALLS = np.random.default_rng(3).random((12, 15)) < 0.2
WALLS[0, 0] = WALLS[-1, -1] = False


@pytest.mark.parametrize("make", [tw.build, tw.search])
def test_a_map_for_fleeing(make):
    level = make(walls=WALLS, piece="octile")
    threat = level.field((0, 0)).distances()
    assert np.array_equal(threat, level.distances_to((0, 0)))
    squares = np.argwhere(np.isfinite(threat))
    values = -1.2 * threat[tuple(squares.T)]
    flight, sums = level.field(squares, values=values), level.matrix(squares, squares) + values
    assert np.allclose(flight.distance(squares), sums.min(axis=1))
    assert np.allclose(sums[np.arange(len(squares)), flight.nearest(squares)], sums.min(axis=1))


def test_ranges_and_straight_paths():
    level = tw.build(walls=[[0, 0, 0, 1, 0], [0, 0, 0, 1, 0]], piece="grid8")
    assert level.within((0, 0), 1, blocked=[(0, 1)])[0].tolist() == [[0, 0], [1, 0]]
    assert level.closest((0, 0), (1, 4)) == (1, 2)
    assert level.moves((1, 0), (1, 2), straight=True) == ["R", "R"]
    assert level.waypoints((1, 0), (1, 2)) == [(1, 0), (1, 2)] and level.waypoints((0, 0), (0, 4)) is None


def test_points_and_frames(tmp_path):
    (tmp_path / "hill.asc").write_text("ncols 3\nnrows 1\nxllcorner 100\nyllcorner 0\ncellsize 30\n1 2 1\n")
    hill = tw.from_bytes(tw.build(map=tmp_path / "hill.asc", piece="grid4", metres=True).to_bytes())
    assert (hill.square_at(170, 10), hill.point_of((0, 2))) == ((0, 2), (175, 15))
    farms = pd.DataFrame({"x": [110, 170], "y": [10, 10]}, ["West", "East"])
    assert hill.matrix(farms, farms).loc["West", "East"] == 90
    with pytest.raises(ValueError, match="East"):
        hill.matrix(farms.replace(170, 500), farms)


def test_betweenness_and_weights():
    graph = nx.gnp_random_graph(40, 0.1, seed=1, directed=True)
    found = tw.build(graph=graph).measures(betweenness=True)
    assert np.allclose(found["betweenness"], list(nx.betweenness_centrality(graph, normalized=False).values()))
    chain = tw.search(graph=[("a", "b", 1), ("b", "c", 2)])
    for jobs in ([0, 1, 10], {"c": 10, "b": 1}, pd.Series([10, 1], ["c", "b"])):
        assert chain.measures(weights=jobs)["total"].tolist() == [31, 20, 0]
    with pytest.raises(ValueError, match="shape"):
        chain.measures(weights=[1, 2])


def test_a_change_to_an_undirected_graph_goes_both_ways():
    roads = tw.from_bytes(tw.build(graph=nx.path_graph(3)).to_bytes())
    assert roads.changed(edges=[(0, 1, 5)]).distance(2, 0) == 6
    assert roads.changed(edges=[(0, 1, 5)], both_ways=False).distance(2, 0) == 2


def test_two_columns_of_costs_get_a_word():
    roads = pd.DataFrame({"from": ["a"], "to": ["b"], "time": [7], "length": [3]})
    with pytest.warns(tw.InputWarning, match="length"):
        assert tw.build(graph=roads, both_ways=True).distance("b", "a") == 3


def test_a_fit_is_exact():
    mean = tw.fit("mean", n=range(1, 13), piece="king")
    assert mean.limit == Fraction(7, 15) and float(mean(20)) == tw.stats(n=20, piece="king").mean
    assert tw.fit(n=range(4, 7), piece="knight") is None
