"""With default settings an answer is right, or an error names what must be said."""

import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import tablewalk as tw


def frame():
    return pd.DataFrame({"u": [2, 0], "v": [0, 1], "length": np.float32([5.1, 7])})


def test_integer_labels_are_labels_in_arrays_too():
    table = tw.build(graph=frame(), both_ways=False)
    assert table.nodes == [0, 1, 2]
    assert table.distance(frame().u.values, frame().v.values).tolist() == [5.1, 7]
    roads = tw.build(graph=[(30, 10), (10, 25)])
    assert roads.next(np.array([30, 10]), 25).tolist() == [10, 25]
    assert roads.within(30, 1)[0].tolist() == [30, 10]
    with pytest.raises(ValueError, match="no node 0"):
        roads.distance(np.array([0]), 25)


def test_a_known_name_is_the_cost():
    assert tw.build(graph=nx.Graph([("a", "b", {"length": 900})])).distance("b", "a") == 900
    assert tw.build(graph=frame().set_index("u"), both_ways=False).distance(2, 1) == 12.1


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"graph": frame()}, "both_ways=True or both_ways=False"),
        ({"graph": nx.MultiDiGraph([("a", "b", {"weight": 5})]).edges()}, "weight=None"),
        ({"graph": nx.DiGraph([("a", "b", {"lanes": 2})])}, "weight=None"),
        ({"graph": nx.DiGraph([("a", "b", {"weight": 9}), ("b", "c")])}, "no cost"),
        ({"graph": pd.DataFrame([[0, 1, 9], [1, 0, 2], [9, 2, 0]])}, "matrix="),
        ({"costs": [[1, 0, 1], [1, 1, 1]], "piece": "grid4"}, "0=wall"),
    ],
)
def test_what_could_mean_two_things_is_refused(rules, cause):
    with pytest.raises(ValueError, match=cause):
        tw.build(**rules)


def test_a_word_settles_a_cost_of_zero():
    for terrain, distance in ({0: "wall"}, 4), ("signed", 1):
        assert (
            tw.build(costs=[[1, 0, 1], [1, 1, 1]], terrain=terrain, piece="grid4").distance((0, 0), (0, 2)) == distance
        )


def test_a_tuple_of_three_is_floors():
    assert tw.stats(n=(3, 4, 5), piece="grid6").diameter == 9


def test_changed_tables_and_searches_pickle():
    for base in tw.build(n=3, piece="grid4"), tw.search(n=3, piece="grid4"):
        today = base.changed(close=[(0, 1)]).changed(close=[(1, 1)])
        assert pickle.loads(pickle.dumps(today)).distance((0, 0), (0, 2)) == 6
