"""Graphs and arrays as other packages hold them: read right, or met with a warning or an error."""

import errno
from collections import namedtuple

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import tablewalk as tw
from scipy.sparse import csr_array

FRAME = pd.DataFrame({"target": ["b", "c"], "source": ["a", "b"], "time": [4, 5], "length": [100, 200]})
ROADS = nx.MultiDiGraph([("a", "b", {"time": 4}), ("a", "b", {"time": 6}), ("b", "c", {"time": 5})])


@pytest.mark.filterwarnings("ignore:skipped line 1")
def test_every_source_with_names_takes_weight_and_columns():
    FRAME.to_csv("roads.csv", index=False)
    nx.write_graphml(ROADS, "roads.graphml")
    tuples = [namedtuple("Road", FRAME.columns)(*row) for row in FRAME.to_numpy().tolist()]
    views = ROADS.edges, ROADS.edges(data=True), ROADS.edges(data=True, keys=True)
    for source in FRAME, FRAME.set_index(["source", "target"]), tuples, "roads.csv", "roads.graphml", ROADS, *views:
        for keywords, distance in (
            ({"weight": "time"}, 9),
            ({"weight": None}, 2),
            ({"columns": ["source", "target", "time"]}, 9),
            ({"columns": "source,target"}, 2),
        ):
            table = tw.build(graph=source, both_ways=False, **keywords)
            assert (table.distance("a", "c"), table.distance("c", "a")) == (distance, np.inf)


def test_a_length_is_a_surer_cost_than_a_time():
    with pytest.warns(tw.InputWarning, match="of several"):
        assert tw.build(graph=FRAME, both_ways=False).distance("a", "c") == 300


def test_a_matrix_is_dense_labelled_or_sparse():
    dense = np.array([[0, 1, 9], [1, 0, 2], [np.inf, 2, 0]])
    np.savetxt("m.txt", dense)
    for matrix in dense, dense.tolist(), "m.txt":
        assert tw.build(matrix=matrix).distance(0, 2) == 3
    frame = pd.DataFrame(dense, index=list("pqr"), columns=list("pqr"))
    assert tw.build(graph=frame).path("p", "r") == tw.build(matrix=frame[list("rqp")]).path("p", "r") == list("pqr")
    repeats = csr_array(([3.0, 2.0], [1, 1], [0, 2, 2]), shape=(2, 2))
    assert [tw.build(graph=repeats, **how).distance(0, 1) for how in ({}, {"weight": None})] == [2, 1]


def test_labels_and_directions_are_the_sources_own():
    assert tw.build(graph=nx.Graph([("a", "b")]).edges).distance("b", "a") == 1
    assert tw.build(graph=pd.DataFrame({"u": ["a"], "v": ["b"], "key": [0]}), both_ways=False).distance("a", "b") == 1
    assert tw.from_bytes(
        tw.build(graph=pd.DataFrame({"u": [1, 2], "v": [2.0, 3.0]}), both_ways=False).to_bytes()
    ).nodes == [1, 2, 3]
    swiss = tw.build(graph=[("a", "Z\u00fcrich"), ("Zu\u0308rich", "b")])
    assert swiss.distance(np.array(["a", "Zu\u0308rich"], np.dtypes.StringDType()), "b").tolist() == [2, 1]
    walls = np.ma.array(np.zeros((1, 3), bool), mask=[[0, 1, 0]])
    assert tw.build(walls=walls, piece="grid4").distance((0, 0), (0, 2)) == np.inf


@pytest.mark.parametrize(
    "rules,words",
    [
        ({"graph": [("a", 1), ("1", "b")]}, "1 and '1'"),
        ({"graph": [("a", "b", 2)], "weight": "km"}, "not used"),
    ],
)
def test_a_doubt_is_a_warning_at_the_callers_line(rules, words):
    with pytest.warns(tw.InputWarning, match=words) as caught:
        tw.build(**rules)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "rules,error,words",
    [
        ({"graph": nx.Graph([("a", "b", {"km": 9}), ("b", "c")]), "weight": "km"}, ValueError, "has no cost"),
        ({"graph": FRAME, "weight": "tme"}, ValueError, "time"),
        ({"graph": pd.DataFrame({"u": ["a", None], "v": ["b", "c"]})}, ValueError, r"graph\[1\] lacks a node"),
        ({"graph": pd.DataFrame({"u": ["a"], "v": ["b"], "km": [None]})}, ValueError, "NaN"),
        ({"graph": ROADS.edges(data="km")}, ValueError, "default="),
        ({"graph": [("a", "b", [1j])]}, TypeError, "numbers"),
        ({"matrix": np.ones((2, 3))}, ValueError, "square"),
        ({"costs": np.ones((2, 2), bool), "piece": "king"}, TypeError, "walls="),
        ({"n": 2, "piece": "king", "weights": np.ones((1,) * 33)}, ValueError, "shape"),
    ],
)
def test_what_cannot_be_read_is_refused(rules, error, words):
    with pytest.raises(error, match=words):
        tw.build(**rules)


def test_a_missing_file_has_its_number_and_its_name():
    with pytest.raises(FileNotFoundError) as caught:
        tw.build(graph="no-such.csv")
    assert (caught.value.errno, caught.value.filename) == (errno.ENOENT, "no-such.csv")
