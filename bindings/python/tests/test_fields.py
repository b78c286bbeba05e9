"""Fields, ranges and next states, from a table and from a search."""

import networkx as nx
import numpy as np
import pytest
import tablewalk as tw


@pytest.fixture(params=[tw.build, tw.search])
def make(request):
    return request.param


def test_a_board_against_networkx(make, costs, graph, expected):
    board, squares = make(costs=costs, piece="grid4"), np.array(list(graph))
    assert (board.matrix() == expected).all() and (
        board.distance(squares[:, None], squares[:9]) == expected[:, :9]
    ).all()
    goals = [5, 90, 170]
    for field in board.field(*map(tuple, squares[goals].tolist())), board.field(squares[goals]):
        least = expected[:, goals].min(axis=1)
        assert (field.distance(squares) == least).all() and field.distance((0, 1)) == np.inf
        after = field.next(squares)
        moves = (after != squares).any(axis=1)
        assert (moves == (np.isfinite(least) & (least > 0))).all()
        assert (field.distance(after) + costs[tuple(after.T)] == least)[moves].all()
    goal = tuple(squares[90].tolist())
    paths = [board.path(start, goal) or [start] for start in graph]
    assert board.next(squares, goal).tolist() == [list(path[:2][-1]) for path in paths]
    places, distances = board.within(goal, 7.25)
    assert dict(zip(map(tuple, places.tolist()), distances, strict=True)) == nx.single_source_dijkstra_path_length(
        graph, goal, cutoff=7.25
    )
    assert (np.diff(distances) >= 0).all()


def test_poses_and_nodes(make):
    robot = make(n=4, piece="robot")
    assert robot.next((0, 0, "N"), (0, 3)) == (0, 0, "E") and robot.field((0, 3)).distance((0, 0)) == 3
    assert robot.field((0, 3)).next([(0, 0), (0, 3)]).tolist() == [[0, 1, 0], [0, 3, 3]]
    roads = make(graph=[(3, 1, 2), (1, 2, 5)])
    nodes, distances = roads.within(3, 2)
    assert (nodes.tolist(), distances.tolist()) == ([3, 1], [0, 2])
    assert roads.field(2).distance(nodes).tolist() == [7, 5] and roads.next(3, 2) == 1


def test_bad_questions(make):
    board = make(walls=[[0, 1, 0]], piece="grid4")
    for ask, words in (
        (lambda: board.field(), "one or more"),
        (lambda: board.field((0, 0), (0, 1)), r"goals\[1\].*wall"),
        (lambda: board.field((0, 0)).distance((5, 0)), "off the board"),
        (lambda: board.within((0, 0), np.nan), "NaN"),
        (lambda: board.next([(0, 0), (0, 1)], (0, 2)), r"\[1\].*wall"),
    ):
        with pytest.raises(ValueError, match=words):
            ask()


def test_a_list_of_goals_may_hold_names(make):
    king = make(n=8, piece="king")
    assert [king.field(goals).distance((5, 0)) for goals in (["a1", "h8"], [(0, 0), "a2"], [5, 3])] == [2, 1, 3]
