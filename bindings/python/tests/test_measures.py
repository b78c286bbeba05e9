"""Measures, components and counts of paths."""

import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import tablewalk as tw


def test_measures_agree_with_networkx():
    graph = nx.grid_2d_graph(4, 5)
    found = pd.DataFrame(tw.build(graph=graph).measures(within=[1.0]))
    assert list(found.node) == list(graph) and list(found.within_1) == [degree for _, degree in graph.degree]
    assert np.allclose(found.closeness, list(nx.closeness_centrality(graph).values()))
    assert np.allclose(found.harmonic, [nx.harmonic_centrality(graph)[node] for node in graph])
    on_board = pd.DataFrame(tw.search(n=(4, 5), piece="grid4").measures(within=1))
    assert list(zip(on_board.row, on_board.col, strict=True)) == list(graph)
    assert on_board.iloc[:, 2:].equals(found.iloc[:, 1:])


def test_components_and_several_pieces():
    assert [part.squares for part in tw.stats(n=5, piece="bishop", component="each")] == [13, 12]
    assert tw.stats(n=5, piece="bishop", component="largest").connected
    assert [board.diameter for board in tw.stats(n=5, piece=["king", "rook"])] == [4, 2]
    with pytest.raises(ValueError, match="largest"):
        tw.stats(n=5, component="all")


def test_paths_are_counted_exactly_and_listed_lazily():
    table = tw.build(n=100, piece="grid4")
    assert table.count_paths((0, 0), (99, 99)) == math.comb(198, 99)
    assert next(table.paths((0, 0), (99, 99))) == table.path((0, 0), (99, 99))
    assert list(table.changed(close=[(0, 1), (1, 0)]).paths((0, 0), (5, 5))) == []
