"""Exact shortest paths between all squares of a board, or all nodes of a graph, from small tables.

>>> import tablewalk as tw
>>> table = tw.build(n=7, piece="red-knight")
>>> table.distance((6, 6), (0, 1)), table.moves((6, 6), (0, 1))
(4.0, ['UL', 'UL', 'UL', 'L'])
"""

from ._building import build, fit, from_bytes, open, search, stats
from ._field import Field
from ._figures import Formula, Info, Stats
from ._native import TableError, __version__, pieces
from ._table import Changed, Search, Table
from ._warnings import InputWarning

__all__ = [
    "Changed",
    "Field",
    "Formula",
    "Info",
    "InputWarning",
    "Search",
    "Stats",
    "Table",
    "TableError",
    "__version__",
    "build",
    "fit",
    "from_bytes",
    "open",
    "pieces",
    "search",
    "stats",
]
