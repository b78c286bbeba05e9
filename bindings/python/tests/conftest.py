import networkx as nx
import numpy as np
import pytest
import tablewalk as tw


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def costs():
    """Quarters, so that floats add them exactly."""
    random = np.random.default_rng(1)
    costs = np.where(random.random((14, 19)) < 0.25, np.inf, random.integers(1, 12, (14, 19)) / 4)
    costs[0, :2] = 1, np.inf
    return costs


@pytest.fixture(scope="session")
def graph(costs):
    graph = nx.grid_2d_graph(*costs.shape).to_directed()
    graph.remove_nodes_from(map(tuple, np.argwhere(np.isinf(costs)).tolist()))
    nx.set_edge_attributes(graph, {edge: costs[edge[1]] for edge in graph.edges}, "weight")
    return graph


@pytest.fixture(scope="session")
def expected(graph):
    return nx.floyd_warshall_numpy(graph)


@pytest.fixture(scope="session")
def table(costs):
    return tw.build(costs=costs, piece="grid4")
