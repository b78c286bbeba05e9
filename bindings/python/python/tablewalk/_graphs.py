"""SciPy's, NetworkX's, pandas' and plain Python's graphs as edges, with none of those packages imported."""

import itertools
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arrays import floats, unsigned
from ._native import Description
from ._warnings import warn

# So many rows tell what a table's columns hold.
_ROWS_LOOKED_AT = 40


class Edges(NamedTuple):
    nodes: int
    ends: NDArray[np.uint32]
    costs: NDArray[np.float64]
    labels: list[Hashable] | None = None
    # Whether it is of a kind that often gives each road only once.
    may_be_halved: bool = False
    is_undirected: bool = False

    def in_numeric_order(self) -> "Edges":
        """Nodes that are all integers rise, as a file's do."""
        values = as_integers(self.labels or [])
        if values is None:
            return self
        order = np.argsort(values)
        return self._replace(ends=np.argsort(order).astype(np.uint32)[self.ends], labels=values[order].tolist())

    def names(self) -> list[str] | None:
        """What the file calls the nodes."""
        names = [str(label) for label in self.labels or ()]
        if len(set(names)) == len(names):
            return names or None
        [(name, _)] = Counter(names).most_common(1)
        alike = " and ".join(repr(label) for label in self.labels or () if str(label) == name)
        warn(f"read {alike} as separate nodes, so a saved table names each node by its index; give them one type")
        return None


def as_integers(labels: Sequence[Any]) -> NDArray[np.int64] | None:
    """The labels as an array, if there are some, and all are integers."""
    are_integers = all(isinstance(label, int | np.integer) and not isinstance(label, bool) for label in labels)
    return np.array(labels, np.int64) if labels and are_integers and max(map(abs, labels)) < 2**63 else None


def composed(label: Any) -> Any:
    """Text is compared in Unicode's composed form."""
    return unicodedata.normalize("NFC", label) if isinstance(label, str) else label


def edges_of(graph: Any, description: Description) -> Edges:
    """The description says which columns or which attribute to take."""
    has_ends, has_cost, weight = description.choice()
    is_unweighted = has_cost and weight is None
    if hasattr(graph, "tocoo"):
        if has_ends or weight:
            warn("a sparse matrix has no names, so its entries are the costs; leave out columns= and weight=")
        return _of_sparse(graph)
    if hasattr(graph, "itertuples"):
        return _of_frame(graph, description)
    if hasattr(graph, "adjacency") and hasattr(graph, "is_multigraph"):
        edges = _of_rows(_networkx_edges(graph), description, nodes=list(graph))
        return edges._replace(is_undirected=not graph.is_directed())
    if type(graph).__module__ == "networkx.classes.reportviews" and "Edge" in type(graph).__name__:
        # Only its class tells whether they go both ways.
        is_directed = type(graph).__name__.startswith(("Out", "In"))
        edges = _of_rows(_viewed_edges(graph, is_directed, is_unweighted), description)
        return edges._replace(is_undirected=not is_directed)
    if isinstance(graph, np.ndarray | dict) or not isinstance(graph, Iterable) or hasattr(graph, "to_pandas"):
        raise TypeError(
            f"graph cannot be {type(graph).__name__}; pass a file, a SciPy sparse matrix, a NetworkX graph, a pandas "
            "DataFrame, or a list of (start, end) or (start, end, cost); a dense matrix goes in matrix="
        )
    rows = list(graph)
    header = getattr(rows[0], "_fields", None) if rows else None
    if header or (has_ends and not weight):
        return _of_table(header, list(zip(*rows, strict=True)), description)
    return _of_rows(rows, description)


def matrix_of(matrix: Any) -> Edges:
    """A dense matrix, in which 0, inf and a DataFrame's empty cells are no edges."""
    labels = None
    if hasattr(matrix, "itertuples"):
        labels = matrix.index.tolist()
        if len(set(labels)) != len(labels) or Counter(map(str, labels)) != Counter(map(str, matrix.columns)):
            raise ValueError("a matrix's rows and columns must have the same names, each once; see set_index")
        matrix = matrix.rename(columns=str)[[str(label) for label in labels]].fillna(0).to_numpy()
    costs = floats(matrix, "matrix")
    _check_square(costs.shape)
    is_edge = (costs != 0) & (costs != np.inf)
    is_halved = labels is not None and not (np.triu(is_edge, 1).any() and np.tril(is_edge, -1).any())
    return Edges(len(costs), unsigned(np.argwhere(costs), "nodes"), costs[costs != 0], labels, is_halved)


def _check_square(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"a graph's matrix must be square, not {shape}")


def _of_sparse(matrix: Any) -> Edges:
    """As in scipy.sparse.csgraph, a stored zero is an edge, and of repeats in CSR the least counts."""
    _check_square(matrix.shape)
    entries = matrix.tocsr().sorted_indices().tocoo()
    ends = unsigned(np.column_stack([entries.row, entries.col]), "nodes")
    return Edges(min(matrix.shape[0], 2**32 - 1), ends, floats(entries.data, "costs"))


def _of_frame(frame: Any, description: Description) -> Edges:
    is_numbered = list(frame.columns) == list(range(frame.shape[1]))
    if len(frame) > 1 and list(map(str, frame.index[: frame.shape[1] + 1])) == list(map(str, frame.columns)):
        if len(frame) > 3 or not is_numbered:
            return matrix_of(frame)
        if all(frame.iat[at, at] == 0 for at in range(len(frame))) and not description.choice()[0]:
            raise ValueError("this could be edges or a matrix; pass columns=(1, 2, 3), or pass it as matrix=")
    if frame.index.nlevels > 1 or frame.index.name is not None:
        frame, is_numbered = frame.reset_index(), False
    header = None if is_numbered else [str(name) for name in frame.columns]
    columns = [_values(frame.iloc[:, at]) for at in range(frame.shape[1])]
    return _of_table(header, columns, description)._replace(may_be_halved=True)


def _values(column: Any) -> list[Any]:
    """A missing value of any kind becomes NaN, which is refused wherever it is used. A float keeps its digits."""
    if column.dtype.kind == "f":
        return list(floats(column.to_numpy(f"f{column.dtype.itemsize}", na_value=np.nan), "costs").tolist())
    return list(column.astype(object).where(column.notna(), np.nan).tolist())


def _of_table(header: Sequence[str] | None, columns: Sequence[Sequence[Any]], description: Description) -> Edges:
    """By the rules for a CSV file's columns."""
    has_ends, _, _ = description.choice()
    if len(columns) < 2 or (header is None and len(columns) > 3 and not has_ends):
        raise ValueError(f"the graph has {len(columns)} columns; give it a start, an end and any cost, or use columns=")
    first_rows = [[str(cell) for cell in row] for row in itertools.islice(zip(*columns, strict=True), _ROWS_LOOKED_AT)]
    start, end, cost = _columns(description, None if header is None else list(header), first_rows)
    ends = [columns[start], columns[end]]
    if all(isinstance(label, int | float) and label % 1 == 0 for label in itertools.chain(*ends)):
        ends = [[int(label) for label in column] for column in ends]
    costs = [] if cost is None else columns[cost : cost + 1]
    return _of_rows(zip(*ends, *costs, strict=True), None)


def _columns(description: Description, header: list[str] | None, rows: list[list[str]]) -> tuple[int, int, int | None]:
    start, end, cost, note = description.columns(header, rows)
    if note:
        warn(note)
    return start, end, cost


def _networkx_edges(graph: Any) -> Iterable[tuple[Hashable, Hashable, Any]]:
    for start, neighbours in graph.adjacency():
        for end, found in neighbours.items():
            for data in found.values() if graph.is_multigraph() else [found]:
                yield start, end, data


def _viewed_edges(view: Any, is_directed: bool, is_unweighted: bool) -> Iterable[tuple[Hashable, Hashable, Any]]:
    """Those of `G.edges` or `G.edges(...)`."""
    has_keys = getattr(view, "keys", False) is True
    for start, end, *rest in view.data() if hasattr(view, "data") else view:
        if len(rest) <= has_keys and not is_unweighted:
            raise ValueError("this view hides the edges' costs; pass the graph itself, or weight=None to count hops")
        data = rest[-1] if len(rest) > has_keys else {}
        if data is None:
            raise ValueError(f"the edge from {start!r} to {end!r} lacks that attribute; give the view a default=")
        yield start, end, data
        if not is_directed:
            yield end, start, data


def _of_rows(rows: Iterable[Any], description: Description | None, nodes: list[Hashable] | None = None) -> Edges:
    """A row's third value is its cost, or with a `description`, a mapping that holds it."""
    labels = nodes or []
    numbered = {label: number for number, label in enumerate(labels)}

    def number(label: Any) -> int:
        key = label if nodes else composed(label)
        if key not in numbered:
            if label != label:
                raise ValueError(f"graph[{len(ends)}] lacks a node; fill it in, or drop the row")
            numbered[key] = len(labels)
            labels.append(label)
        return numbered[key]

    ends: list[tuple[int, int]] = []
    values = []
    for edge in rows:
        if isinstance(edge, str | Mapping) or len(edge) not in (2, 3):
            raise ValueError(f"graph[{len(ends)}] is {edge!r}; write (start, end) or (start, end, cost)")
        ends.append((number(edge[0]), number(edge[1])))
        values.append(edge[2] if len(edge) == 3 else {})
    return Edges(
        len(labels), unsigned(ends, "nodes").reshape(-1, 2), floats(_costs(values, description), "costs"), labels
    )


def _costs(values: list[Any], description: Description | None) -> list[Any]:
    """An edge with no cost has an empty mapping. Attributes are chosen by the rule for a file's columns."""
    _, has_cost, key = description.choice() if description else (False, False, None)
    if has_cost and key is None:
        return [1] * len(values)
    examples = {name: each for value in values if isinstance(value, Mapping) for name, each in value.items()}
    if key is not None and examples and key not in examples:
        choices = ", ".join([*sorted(map(repr, examples)), "None"])
        raise ValueError(f"no edge has the attribute {key!r}; pass weight= one of {choices}")
    if key is not None and values and not examples:
        warn(f"the edges have no attributes, so weight={key!r} is not used")
    elif key is None and examples and description:
        names = list(examples)
        *_, cost = _columns(description, ["from", "to", *map(str, names)], [["a", "b", *map(str, examples.values())]])
        key = None if cost is None else names[cost - 2]
    lacks = [isinstance(value, Mapping) and key not in value for value in values]
    if all(lacks):
        return [1] * len(values)
    if any(lacks):
        raise ValueError(f"graph[{lacks.index(True)}] has no cost, and other edges do; give it one")
    return [value[key] if isinstance(value, Mapping) else value for value in values]
