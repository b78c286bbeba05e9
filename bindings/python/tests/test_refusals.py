"""Bad input raises the usual exception, with a message that names the cause."""

from pathlib import Path

import numpy as np
import pytest
import tablewalk as tw


@pytest.mark.parametrize(
    "start,error,words",
    [
        ((0, 1), ValueError, "wall"),
        ((99, 0), ValueError, "off the board"),
        ((-1, 0), ValueError, "off the board"),
        ((2**32, 0), ValueError, "off the board"),
        ((2**70, 0), ValueError, "too large"),
        (np.array([[0, 0], [0, 2**32]]), ValueError, r"starts\[1\]"),
        (np.array([[2**64 - 1, 0]], np.uint64), ValueError, "too large"),
        (np.array([[0, 0]] * 9000 + [[0, 1]]), ValueError, r"\[9000\].*wall"),
        ((0.0, 0.0), TypeError, "integers"),
        (np.zeros((3, 2), bool), TypeError, "integers"),
        (None, TypeError, "integers"),
        (np.zeros((3, 4), int), ValueError, "shape"),
        (7, ValueError, "row, col"),
        ((0, 0, "N"), ValueError, "has none"),
        ((0, 0, "up"), ValueError, "heading"),
        ("z99", ValueError, "board"),
    ],
)
def test_bad_starts(table, start, error, words):
    with pytest.raises(error, match=words):
        table.distance(start, (0, 0))


@pytest.mark.parametrize(
    "rules,error,words",
    [
        ({}, ValueError, "give one of"),
        ({"n": 5, "peice": "king"}, TypeError, "unknown keyword"),
        ({"n": 5, "piece": "knigth"}, ValueError, "knight"),
        ({"n": -5}, ValueError, "size"),
        ({"n": 5.5}, TypeError, "integer"),
        ({"n": 10**7}, ValueError, "limit"),
        ({"n": range(5, 9)}, ValueError, "one size"),
        ({"n": 5, "threads": -1}, ValueError, "threads"),
        ({"map": "no-such.map", "piece": "king"}, FileNotFoundError, "no-such.map"),
        ({"walls": [[0, 2]], "piece": "king"}, ValueError, "costs="),
        ({"walls": [0, 1], "piece": "king"}, ValueError, "rows and columns"),
        ({"walls": np.zeros((0, 3)), "piece": "king"}, ValueError, "sizes start at 1"),
        ({"costs": [[1, np.nan]], "piece": "king"}, ValueError, r"costs\[0, 1\].*NaN"),
        ({"costs": [["a"]], "piece": "king"}, TypeError, "numbers"),
        ({"n": 3, "piece": "robot", "weights": np.ones((3, 3, 4))}, ValueError, "45"),
        ({"n": 3, "piece": "king", "edges": [((0, 0), (3, 3))]}, ValueError, "off the board"),
        ({"n": 3, "piece": "king", "edges": [((0, 0), (-1, 0))]}, ValueError, "whole numbers from 0"),
        ({"graph": [("a", "b", -1), ("b", "a", -1)]}, ValueError, "negative"),
        ({"graph": np.eye(3)}, TypeError, "sparse"),
        ({"graph": [("a",)]}, ValueError, r"graph\[0\]"),
        ({"graph": [("a", "b")], "piece": "king"}, ValueError, "leave out"),
    ],
)
def test_bad_rules(rules, error, words):
    with pytest.raises(error, match=words):
        tw.build(**rules)


def test_bad_nodes_headings_and_types(table):
    graph = tw.build(graph=[("Harbour", "Market")])
    for start, words in ("Harbor", "Harbour"), (np.array([2]), "no node"), (np.array([-1]), "no node"):
        with pytest.raises(ValueError, match=words):
            graph.distance(start, "Market")
    with pytest.raises(ValueError, match="0 to 3"):
        tw.build(n=3, piece="robot").distance(np.array([0, 0, 4]), (1, 1))
    with pytest.raises(ValueError, match="cannot hold"):
        table.matrix(dtype="uint16")
    with pytest.raises(TypeError, match="cannot be"):
        table.matrix(dtype=complex)
    with pytest.raises(MemoryError, match="memory"):
        table.matrix(*[np.zeros((2_000_000, 2), int)] * 2)


def test_bad_files(table):
    data = table.to_bytes()
    with pytest.raises(FileNotFoundError):
        tw.open("no-such.twk")
    with pytest.raises(tw.TableError, match="damaged"):
        tw.from_bytes(data[:-5])
    with pytest.raises(tw.TableError, match="damaged"):
        tw.from_bytes(data[:5000] + bytes([data[5000] ^ 1]) + data[5001:]).verify()
    Path("notes.txt").write_text("keep me")
    with pytest.raises(tw.TableError, match=r"^notes\.txt: "):
        tw.open("notes.txt")
    with pytest.raises(FileExistsError, match="force=True"):
        tw.build(n=5, path="notes.txt")
    assert Path("notes.txt").read_text() == "keep me"
