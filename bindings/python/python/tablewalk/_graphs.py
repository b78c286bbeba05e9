"""SciPy's, NetworkX's and plain Python's graphs as edges, with neither package imported."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import floats, unsigned


class Edges(NamedTuple):
    nodes: int
    ends: NDArray[np.uint32]
    costs: NDArray[np.float64]
    labels: list[Hashable] | None = None

    def names(self) -> list[str] | None:
        """What the file calls the nodes, if their labels differ as text."""
        names = [str(label) for label in self.labels or ()]
        return names if names and len(set(names)) == len(names) else None


def edges_of(graph: Any, weight: str | None) -> Edges:
    if hasattr(graph, "tocoo"):
        return _of_sparse(graph)
    if hasattr(graph, "adjacency") and hasattr(graph, "is_multigraph"):
        return _of_labels(list(graph), _networkx_edges(graph, weight))
    if hasattr(graph, "itertuples"):
        graph = graph.itertuples(index=False)
    if isinstance(graph, np.ndarray | dict) or not isinstance(graph, Iterable):
        raise TypeError(
            f"graph cannot be {type(graph).__name__}; pass a file, a SciPy sparse matrix, a NetworkX graph, "
            "or a list of (start, end) or (start, end, cost)"
        )
    return _of_labels([], graph)


def _of_sparse(matrix: Any) -> Edges:
    """As in scipy.sparse.csgraph, a stored zero is an edge."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"a graph's matrix must be square, not {matrix.shape}")
    entries = matrix.tocsr(copy=True)
    entries.sum_duplicates()
    entries = entries.tocoo()
    ends = unsigned(np.column_stack([entries.row, entries.col]), "nodes")
    return Edges(min(matrix.shape[0], 2**32 - 1), ends, floats(entries.data, "costs"))


def _networkx_edges(graph: Any, weight: str | None) -> Iterable[tuple[Hashable, Hashable, Any]]:
    # A graph with no costs at all is common, but not beside the name of an attribute.
    if weight not in (None, "weight") and graph.edges:
        known = {key for *_, data in graph.edges(data=True) for key in data}
        if weight not in known:
            choices = ", ".join([*sorted(map(repr, known)), "None"])
            raise ValueError(f"no edge has the attribute {weight!r}; pass weight= one of {choices}")
    for start, neighbours in graph.adjacency():
        for end, found in neighbours.items():
            for data in found.values() if graph.is_multigraph() else [found]:
                yield start, end, data.get(weight, 1)


def _of_labels(labels: list[Hashable], edges: Iterable[Any]) -> Edges:
    numbers = {label: number for number, label in enumerate(labels)}
    ends, costs = [], []
    for index, edge in enumerate(edges):
        if isinstance(edge, str) or len(edge) not in (2, 3):
            raise ValueError(f"graph[{index}] is {edge!r}; write (start, end) or (start, end, cost)")
        ends.append([numbers.setdefault(label, len(numbers)) for label in edge[:2]])
        costs.append(edge[2] if len(edge) == 3 else 1)
    return Edges(len(numbers), unsigned(ends, "nodes").reshape(-1, 2), floats(costs, "costs"), list(numbers))
