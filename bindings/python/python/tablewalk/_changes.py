"""From the keywords of `changed` to numbers."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._arrays import floats
from ._places import Places
from ._rules import steps_of


def sites_of(places: Places, close: Any, open: Any, costs: Mapping[Any, float] | None) -> list[tuple[int, float]]:
    """Each square or node, with `inf` to close it, NaN to open it, or its cost."""
    if costs is not None and not isinstance(costs, Mapping):
        raise TypeError("costs must be a dict from squares to their costs, such as {(0, 3): 5}")
    closed, opened, priced = (numbers_of(places, sites) for sites in (close, open, list(costs or {})))
    values = floats(list((costs or {}).values()), "costs")
    if np.isnan(values).any():
        raise ValueError("a cost is NaN; give a number, or inf for a wall")
    for both in set(closed).intersection(opened + priced):
        raise ValueError(f"{places.of_goal(both)!r} is closed, and also opened or given a cost; leave one out")
    sites = [(site, math.inf) for site in closed] + [(site, math.nan) for site in opened]
    return sites + list(zip(priced, values.tolist(), strict=True))


def edges_of(places: Places, edges: Any) -> list[tuple[int, int, float]]:
    if edges is None:
        return []
    if places.shape:
        ends, costs = steps_of(edges)
        starts, goals = (places.many(half, False) if len(ends) else ends[:, 0] for half in np.hsplit(ends, 2))
    else:
        rows = [(*edge, 1) if len(edge) == 2 else tuple(edge) for edge in edges]
        if any(len(row) != 3 for row in rows):
            raise ValueError("each edge must be (start, end) or (start, end, cost)")
        starts, goals = (places.many([row[end] for row in rows], False) for end in (0, 1))
        costs = floats([row[2] for row in rows], "edges")
    return list(zip(starts.tolist(), goals.tolist(), costs.tolist(), strict=True))


def numbers_of(places: Places, sites: Any) -> list[int]:
    """A list of squares or nodes, a mask of the board, or None."""
    if isinstance(sites, str):
        raise TypeError(f"give a list of squares or nodes, such as [{sites!r}]")
    if isinstance(sites, np.ndarray) and sites.dtype == bool:
        if sites.shape != places.shape:
            raise ValueError(f"a mask must have the board's shape, {places.shape}, not {sites.shape}")
        sites = np.argwhere(sites)
    numbers: list[int] = (
        [] if sites is None or (isinstance(sites, list) and not sites) else places.many(sites, False).tolist()
    )
    return numbers
