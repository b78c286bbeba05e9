"""From keywords to rules."""

import operator
import os
import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypedDict

import numpy as np

from ._arrays import floats, unsigned
from ._graphs import edges_of
from ._native import Loader, Rules

Path = str | os.PathLike[str]


class InputWarning(UserWarning):
    """Something was assumed, skipped or rounded in reading the rules."""


class RuleKeywords(TypedDict, total=False):
    n: Any
    map: Path | None
    walls: Any
    costs: Any
    graph: Any
    piece: Path | None
    moves: str | Iterable[tuple[int, int]] | None
    cut_corners: str | None
    wrap: str | None
    terrain: str | Mapping[str, Any] | None
    turn_cost: float | str | None
    weights: Any
    edges: Any
    both_ways: bool
    weight: str | None
    decimals: int | None


def rules_of(keywords: Mapping[str, Any]) -> tuple[list[Rules], list[Hashable] | None]:
    """The rules for each board; or a graph's, with its labels if it came with any."""
    given = {key: value for key, value in keywords.items() if value is not None and value is not False}
    _refuse_clashes(keywords, set(given))
    if not 0 <= given.get("decimals", 0) <= 9:
        raise ValueError("decimals must be from 0 to 9")
    loader, labels = Loader(bool(given.get("both_ways")), given.get("decimals")), None
    if "graph" not in given:
        boards = [_with_steps(loader, rules, given) for rules in _boards(loader, given)]
    elif _is_path(given["graph"]):
        boards = [loader.graph_file(given["graph"])]
    else:
        edges = edges_of(given["graph"], keywords.get("weight", "weight"))
        boards, labels = [loader.graph(edges.nodes, edges.ends, edges.costs, edges.names())], edges.labels
    for note in dict.fromkeys(loader.take_notes()):
        warnings.warn(note, InputWarning, stacklevel=3)
    return boards, labels


def is_one_size(n: Any) -> bool:
    if isinstance(n, str):
        return not any(mark in n for mark in ",.-")
    return (isinstance(n, tuple) and len(n) == 2) or not isinstance(n, Iterable)


def _refuse_clashes(keywords: Iterable[str], given: set[str]) -> None:
    for key in set(keywords) - set(RuleKeywords.__annotations__):
        raise TypeError(f"unknown keyword {key!r}; the rules are {', '.join(RuleKeywords.__annotations__)}")
    sources = given & {"n", "map", "walls", "costs", "graph"}
    of_boards = sorted(given - {"graph", "both_ways", "weight", "decimals"})
    clashes = {
        "give one of n, map, walls, costs and graph": len(sources) != 1 and sources != {"walls", "costs"},
        f"a graph takes the place of a board and a piece; leave out {of_boards}": "graph" in given and of_boards,
        "a map does not say how one moves on it; add piece= ('grid4' or 'octile', say) or moves=": not (
            given & {"n", "graph", "piece", "moves"}
        ),
        "give piece or moves, not both": {"piece", "moves"} <= given,
        "terrain gives costs to a map's symbols; use it with map=": "terrain" in given and "map" not in given,
        "weights give turns their costs too; leave out turn_cost": {"weights", "turn_cost"} <= given,
        "both_ways is about edges; use it with edges= or graph=": given & {"both_ways", "edges", "graph"}
        == {"both_ways"},
        "weight names an attribute of a graph's edges; a board takes weights=": given & {"weight", "graph"}
        == {"weight"},
    }
    for why, is_so in clashes.items():
        if is_so:
            raise ValueError(why)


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


def _boards(loader: Loader, given: dict[str, Any]) -> list[Rules]:
    moves, turn_cost, terrain = given.get("moves"), given.get("turn_cost"), given.get("terrain", "")
    if moves is not None and not isinstance(moves, str):
        moves = " ".join(f"{operator.index(rows)},{operator.index(cols)}" for rows, cols in moves)
    piece = os.fspath(given["piece"]) if "piece" in given else None
    loader.set_piece(
        piece, moves, None if turn_cost is None else str(turn_cost), given.get("cut_corners"), given.get("wrap")
    )
    if "n" in given:
        return loader.open_boards(_sizes(given["n"]))
    if "map" in given:
        if isinstance(terrain, Mapping):
            terrain = ",".join(f"{symbol}={cost}" for symbol, cost in terrain.items())
        return [loader.map(given["map"], terrain)]
    costs = floats(given.get("costs", 1), "costs")
    if "walls" in given:
        walls = np.asarray(given["walls"])
        if walls.dtype.kind not in "biuf" or not np.isin(walls, (0, 1)).all():
            raise ValueError("walls must be True or 1 for a wall, and False or 0 elsewhere; for costs, pass costs=")
        if "costs" in given and costs.shape != walls.shape:
            raise ValueError(f"walls has the shape {walls.shape}, and costs {costs.shape}; make them alike")
        costs = np.where(walls, np.inf, costs)
    if costs.ndim != 2:
        raise ValueError(f"a board must have rows and columns, not the shape {costs.shape}")
    return [loader.board(costs)]


def _with_steps(loader: Loader, rules: Rules, given: dict[str, Any]) -> Rules:
    if (weights := given.get("weights")) is not None:
        rules = (
            loader.weights_file(rules, weights)
            if _is_path(weights)
            else loader.weights(rules, floats(weights, "weights"))
        )
    if (edges := given.get("edges")) is None:
        return rules
    if _is_path(edges):
        return loader.edges_file(rules, edges)
    if not isinstance(edges, np.ndarray):
        rows = [(*edge[0], *edge[1], *edge[2:]) if len(edge) <= 3 else tuple(edge) for edge in edges]
        edges = [(*row, 1) if len(row) == 4 else row for row in rows]
    table = floats(edges, "edges") if len(edges) else np.empty((0, 5))
    if (
        table.ndim != 2
        or table.shape[1] not in (4, 5)
        or not np.isin(table[:, :4], np.rint(table[:, :4]).clip(0, 2**31)).all()
    ):
        raise ValueError(
            "each edge must be (start, end) or (start, end, cost), with squares of two whole numbers from 0"
        )
    costs = table[:, 4].copy() if table.shape[1] == 5 else np.ones(len(table))
    return loader.edges(rules, unsigned(table[:, :4].astype(np.int64), "edges"), costs)
