"""From keywords to rules."""

import operator
import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._arrays import exact_fractions, floats, unsigned
from ._graphs import edges_of, matrix_of
from ._native import Description, Rules
from ._warnings import warn

Path = str | os.PathLike[str]


class RuleKeywords(TypedDict, total=False):
    rules: Path | None
    n: Any
    cube: bool
    map: Path | Iterable[Path] | None
    layer: str | Iterable[str] | None
    metres: bool
    hex: str | None
    walls: Any
    costs: Any
    graph: Any
    matrix: Any
    piece: Path | Iterable[Path] | None
    moves: str | Iterable[tuple[int, ...]] | None
    footprint: int | tuple[int, int] | str | None
    radius: float | None
    cell: int | None
    cut_corners: str | None
    wrap: str | None
    terrain: str | Mapping[Any, Any] | None
    turn_cost: float | str | None
    weights: Any
    edges: Any
    both_ways: bool | None
    columns: str | Iterable[str | int] | None
    weight: str | None
    graph_format: str | None
    decimals: int | None
    layout: str | None
    encoding: str | None


def rules_of(keywords: Mapping[str, Any]) -> tuple[list[Rules], list[Hashable] | None]:
    """The rules for each board; or a graph's, with its labels if it came with any."""
    with exact_fractions() as fractions:
        description, file, labels = _described(keywords)
    description.set_fractions(sorted(fractions))
    boards, notes = description.rules(file)
    for note in dict.fromkeys(notes):
        warn(note)
    return boards, labels


def _described(keywords: Mapping[str, Any]) -> tuple[Description, Path | None, list[Hashable] | None]:
    for key in set(keywords) - set(RuleKeywords.__annotations__):
        raise TypeError(f"unknown keyword {key!r}; the rules are {', '.join(RuleKeywords.__annotations__)}")
    given = {key: value for key, value in keywords.items() if value is not None and value is not False}
    description, labels = Description(), None
    file = given.pop("rules", None)
    given |= {key: False for key in ("both_ways", "cube", "metres") if keywords.get(key) is False}
    if keywords.get("weight", "weight") is None:
        given["weight"] = "none"
    elif given.get("weight") == "weight" and "graph" in given:
        del given["weight"]  # It is the surest of the known names, and a graph may lack it.
    if "matrix" in given:
        if "graph" in given:
            raise ValueError("matrix takes the place of a graph; leave one out")
        given |= {"graph": given.pop("matrix"), "graph_format": "matrix"}
    graph = None if _is_path(given.get("graph")) else given.pop("graph", None)
    if given.keys() & {"walls", "costs"}:
        if "map" in given:
            raise ValueError("walls and costs take the place of a map; leave one out")
        costs = _entry_costs(given.pop("walls", None), given.pop("costs", None))
        description.set_array("map", costs.shape, costs.ravel())
    for key, value in given.items():
        if key in ("map", "piece"):
            description.set_paths(key, list(value) if isinstance(value, list | tuple) else [value])
        elif key in ("weights", "edges", "graph") and _is_path(value):
            description.set_path(key, value)
        elif key == "layer":
            description.set_layers([value] if isinstance(value, str) else list(value))
        elif key == "weights":
            weights = floats(value, "weights")
            description.set_array(key, weights.shape, weights.ravel())
        elif key == "edges":
            description.set_edges(*steps_of(value))
        else:
            description.set("size" if key == "n" else key, _AS_TEXT.get(key, str)(value))
    if graph is not None:
        is_dense = given.get("graph_format") == "matrix" and not hasattr(graph, "tocoo")
        edges = (matrix_of(graph) if is_dense else edges_of(graph, description)).in_numeric_order()
        if edges.may_be_halved:
            description.set("graph_format", "edges")
        description.set_graph(edges.nodes, edges.ends, edges.costs, edges.names(), edges.is_undirected)
        labels = edges.labels
    return description, file, labels


def is_one_size(n: Any) -> bool:
    if isinstance(n, str):
        return not any(mark in n for mark in ",.-")
    return (isinstance(n, tuple) and len(n) in (2, 3)) or not isinstance(n, Iterable)


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _sizes(n: Any) -> str:
    if isinstance(n, str):
        return n
    if isinstance(n, range) and len(n) > 1 and n.step > 0:
        return f"{n[0]}..{n[-1]}:{n.step}"
    if is_one_size(n):
        return "x".join(str(operator.index(side)) for side in (n if isinstance(n, tuple) else [n]))
    return ",".join(map(_sizes, n))


def _moves(moves: Any) -> str:
    if isinstance(moves, str):
        return moves
    return " ".join(",".join(str(operator.index(part)) for part in move) for move in moves)


def _legend(terrain: Any) -> str:
    return terrain if isinstance(terrain, str) else ",".join(f"{symbol}={cost}" for symbol, cost in terrain.items())


def _columns(columns: Any) -> str:
    return (
        columns if isinstance(columns, str) else ",".join('"' + str(name).replace('"', '""') + '"' for name in columns)
    )


# How each keyword's value is written as its flag's, where `str` will not do.
_AS_TEXT: dict[str, Callable[[Any], str]] = {
    "n": _sizes,
    "footprint": _sizes,
    "cube": lambda value: str(bool(value)).lower(),
    "metres": lambda value: str(bool(value)).lower(),
    "moves": _moves,
    "terrain": _legend,
    "columns": _columns,
    "both_ways": lambda value: str(bool(value)).lower(),
}


def _entry_costs(walls: Any, costs: Any) -> NDArray[np.float64]:
    if np.asarray(costs).dtype == bool:
        raise TypeError("costs must be numbers, not bool; pass walls=, with True for a wall")
    entries = floats(1 if costs is None else costs, "costs")
    if walls is None:
        return entries
    walls = np.ma.filled(np.ma.asarray(walls), True) if np.ma.is_masked(walls) else np.asarray(walls)
    if walls.dtype.kind not in "biuf" or not np.isin(walls, (0, 1)).all():
        raise ValueError("walls must be True or 1 for a wall, and False or 0 elsewhere; for costs, pass costs=")
    if costs is not None and entries.shape != walls.shape:
        raise ValueError(f"walls has the shape {walls.shape}, and costs {entries.shape}; make them alike")
    return np.where(walls, np.inf, entries)


def steps_of(edges: Any) -> tuple[NDArray[np.uint32], NDArray[np.float64]]:
    """Each edge's ends, as a row of four numbers or with floors of six; and the costs."""
    if not isinstance(edges, np.ndarray):
        rows = [(*edge[0], *edge[1], *edge[2:]) if len(edge) <= 3 else tuple(edge) for edge in edges]
        edges = [row if len(row) % 2 else (*row, 1) for row in rows]
    table = floats(edges, "edges") if len(edges) else np.empty((0, 5))
    ends = table[:, : table.shape[1] // 2 * 2] if table.ndim == 2 else np.empty((0, 0))
    if ends.shape[1] not in (4, 6) or (ends != np.rint(ends).clip(0, 2**31)).any():
        raise ValueError(
            "each edge must be (start, end) or (start, end, cost), with squares of two whole numbers from 0, "
            "or three with floors"
        )
    costs = table[:, -1].copy() if table.shape[1] % 2 else np.ones(len(table))
    return unsigned(ends.astype(np.int64), "edges"), costs
