"""Changed tables."""

import numpy as np
import pytest
import tablewalk as tw


@pytest.mark.parametrize("make", [tw.build, tw.search])
def test_a_changed_board_is_like_a_rebuilt_one(make, costs):
    before, costs = make(costs=costs, piece="robot"), costs.copy()
    squares, walls = np.argwhere(np.isfinite(costs)), np.argwhere(np.isinf(costs))
    shut = np.zeros(costs.shape, bool)
    shut[tuple(squares[7::41].T)] = True
    first, last = (tuple(square) for square in squares[[0, -1]].tolist())
    today = before.changed(close=shut, open=walls[::5]).changed(costs={first: 0.5}, edges=[(first, last, 2)])
    costs[shut], costs[tuple(walls[::5].T)], costs[first] = np.inf, 1, 0.5
    rebuilt = tw.build(costs=costs, piece="robot", edges=[(first, last, 2)])
    assert today.nodes == rebuilt.nodes and (today.matrix() == rebuilt.matrix()).all()
    assert [today.moves(start, last) for start in today.nodes] == [rebuilt.moves(start, last) for start in today.nodes]
    assert today.build().to_bytes() == rebuilt.to_bytes()
    assert today.distance(squares[7], last) == np.inf and today.path(first, tuple(squares[7].tolist())) is None


def test_a_graph_changes_by_labels():
    roads = tw.build(graph=[(10, 20, 1), (20, 30, 1), (10, 30, 5)])
    assert roads.changed(close=[20]).path(10, 30) == [10, 30]
    assert roads.changed(edges=[(30, 10)], both_ways=True).build().distance([10, 30], [30, 10]).tolist() == [1, 1]
    assert roads.distance(10, 30) == 2


def test_bad_changes_are_named():
    table = tw.build(n=3, piece="grid4")
    for changes, message in [
        ({"close": [(0, 0)], "open": [(0, 0)]}, "is closed, and also opened"),
        ({"close": [(3, 0)]}, "off the"),
        ({"close": np.zeros((2, 2), bool)}, "the board's shape"),
        ({"costs": {(0, 0): -2}}, "negative"),
        ({"costs": {(0, 0): np.nan}}, "NaN"),
    ]:
        with pytest.raises(ValueError, match=message):
            table.changed(**changes)
