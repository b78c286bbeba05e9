"""Making and opening tables, and statistics with none stored."""

from __future__ import annotations

import pathlib
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

from . import _native
from ._figures import Formula, Stats, stats_from
from ._places import Places, labels_from
from ._progress import Progress, callback
from ._rules import Path, RuleKeywords, is_one_size, rules_of
from ._table import Search, Table, built, checked_threads

if TYPE_CHECKING:
    from typing_extensions import Unpack


def build(
    *,
    path: Path | None = None,
    threads: int = 0,
    force: bool = False,
    progress: Progress = False,
    **rules: Unpack[RuleKeywords],
) -> Table:
    """Builds a table: in memory, or into the file `path`, which is kept if it is up to date.

    The rules are the command's flags for rules, over those of any TOML file `rules`. Give one of:

    - `n`: an open board, 8, (rows, cols) or (floors, rows, cols)
    - `map`: a map file, or a list of one for each floor, with any `terrain` as `"~=2.5"` or `{"~": 2.5}`
    - `walls`: an array of two axes, or three with floors, True for a wall
    - `costs`: such an array of numbers, with `inf` for a wall, and 0 or less as `terrain` says
    - `graph`: a file, a pandas DataFrame, a SciPy sparse matrix, a NetworkX graph, or a list of `(start, end, cost)`
    - `matrix`: a graph's dense matrix, in which 0 and `inf` are no edge

    `columns` names a graph's start, end and any cost, or `weight` just the cost; with `weight=None`, each edge costs 1.

    A board takes `piece` or `moves`, and any of `hex`, `cube`, `layer` (one or a list), `metres`, `footprint`,
    `radius`, `cell`, `cut_corners`, `wrap`, `turn_cost`, `weights` (a file or an array) and `edges` (a file, or a list
    of `(start, end, cost)`).
    `both_ways` and `decimals` are about edges and costs. `layout` is "full", "compact" or, by default, "auto".

    `threads` is 0 for all cores. `progress` is True for a line on standard error, or a function of the pairs done
    and in all. Ctrl-C stops a build, and leaves no unfinished file.

    >>> metro = tw.build(graph=[("Harbour", "Market", 3), ("Market", "Museum", 4.5)], both_ways=True)
    >>> metro.distance("Museum", "Harbour"), metro.path("Museum", "Harbour")
    (7.5, ['Museum', 'Market', 'Harbour'])
    """
    boards, labels = rules_of(rules)
    if len(boards) != 1:
        raise ValueError("build takes one size and one piece; loop over them, or give them all to stats")
    return built(boards[0], labels, path, threads, force, progress)


def search(**rules: Unpack[RuleKeywords]) -> Search:
    """Answers for the rules that `build` takes, with nothing built: for a map too large, or too brief, for a table.

    >>> tw.search(n=100, piece="knight").distance((0, 0), (99, 99))
    66.0
    """
    boards, labels = rules_of(rules)
    if len(boards) != 1:
        raise ValueError("search takes one size and one piece; loop over them")
    core = _native.Core.search(boards[0])
    return Search(core, Places(core, labels), (_searched_again, (rules, core.fingerprint())))


def _searched_again(rules: RuleKeywords, fingerprint: str) -> Search:
    found = search(**rules)
    if found._core.fingerprint() != fingerprint:
        raise ValueError("a file or an array of this search's rules has changed since it was made; search afresh")
    return found


def open(path: Path) -> Table:
    """Maps a table's file into memory. It reads only the header."""
    try:
        return Table(_native.Core.open(path), pathlib.Path(path).absolute(), None)
    except _native.TableError as error:
        raise _native.TableError(f"{path}: {error}") from None


def from_bytes(data: bytes) -> Table:
    """Reads a table from the contents of its file.

    >>> tw.from_bytes(tw.build(n=8, piece="king").to_bytes()).distance("a1", "h8")
    7.0
    """
    return Table(_native.Core.from_bytes(memoryview(data).tobytes()), None, None)


def stats(
    *, component: str | None = None, threads: int = 0, progress: Progress = False, **rules: Unpack[RuleKeywords]
) -> Any:
    """The `Stats` of the rules that `build` takes, with nothing stored.

    If `n` is a range, a list, or text such as `"5..200"`, the result is a list, which `pandas.DataFrame` takes. So it
    is for a list of pieces, and for `component="each"`. With `component="largest"`, the figures are of that alone.

    >>> [board.diameter for board in tw.stats(n=range(10, 41, 10), piece="zebra")]
    [6.0, 10.0, 14.0, 18.0]
    """
    boards, labels = rules_of(rules)
    all_labels = cache(lambda: labels or labels_from(boards[0].names()))
    found: list[Stats] = [
        stats_from(fields, lambda node: all_labels()[node])
        for fields in _native.stats(boards, component, checked_threads(threads), callback(progress))
    ]
    return found[0] if is_one_size(rules.get("n")) and len(found) == 1 and component != "each" else found


def fit(
    metric: str = "diameter",
    *,
    component: str | None = None,
    threads: int = 0,
    progress: Progress = False,
    **rules: Unpack[RuleKeywords],
) -> Formula | None:
    """Guesses a formula for the diameter, radius, wiener, mean or total over a range of `n`; None if none fits.

    >>> diameter = tw.fit(n=range(1, 31), piece="knight")
    >>> print(diameter, "from", diameter.start, "so", diameter(1000))
    ceil(2n/3) from 5 so 667
    """
    found = _native.fit(rules_of(rules)[0], metric, component, checked_threads(threads), callback(progress))
    if found is None:
        return None
    text, start, polynomials, divisors, limit = found
    exact = ([list(map(Fraction, each)) for each in by_turns] for by_turns in (polynomials, divisors or [["1"]]))
    return Formula(text, start, next(exact), next(exact), Fraction(limit) if limit else None)
