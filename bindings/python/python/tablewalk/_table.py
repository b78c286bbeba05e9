"""Tables, changed tables, and searches that stand in for them."""

from __future__ import annotations

import pathlib
from collections.abc import Hashable, Mapping
from typing import Any

from ._answerer import Answerer
from ._arrays import exact_fractions
from ._changes import edges_of, sites_of
from ._native import Core, Rules, TableError
from ._places import Places
from ._progress import Progress, callback
from ._rules import Path
from ._warnings import warn


class Changeable(Answerer):
    def changed(
        self,
        *,
        close: Any = None,
        open: Any = None,
        costs: Mapping[Any, float] | None = None,
        edges: Any = None,
        both_ways: bool | None = None,
    ) -> Changed:
        """Answers exactly as a table built for the changed rules would. This one is not touched, and changes add up.

        `close` and `open` are lists of squares or nodes, or masks of the board. `costs` gives squares their costs of
        entry. `edges` sets or adds `(start, end, cost)`, and takes one away with `inf`. Each is one-way, unless
        `both_ways` is True, or is left out for a graph that was read both ways or was undirected. For a large piece,
        or in cells, a square is one of the map.

        >>> today = tw.build(n=3, piece="grid4").changed(close=[(0, 1), (1, 1)])
        >>> today.distance((0, 0), (0, 2)), today.changed(open=[(1, 1)]).moves((0, 0), (0, 2))
        (6.0, ['D', 'R', 'R', 'U'])
        """
        with exact_fractions() as fractions:
            sites, steps = sites_of(self._places.of_the_map, close, open, costs), edges_of(self._places, edges)
        changes = sites, steps, both_ways, sorted(fractions)
        core, notes = self._core.changed(*changes)
        for note in notes:
            warn(note)
        base, earlier = self._call[1] if isinstance(self, Changed) else (self, ())
        return Changed(core, self._places, (_changed_again, (base, (*earlier, changes))))

    def build(
        self,
        *,
        path: Path | None = None,
        layout: str = "auto",
        threads: int = 0,
        force: bool = False,
        progress: Progress = False,
    ) -> Table:
        """A whole table for its rules, as `tablewalk.build` makes one."""
        return built(self._core.rules(layout), self._places.given_labels, path, threads, force, progress)


class Table(Changeable):
    """The distance and the shortest path between every two squares or nodes. `build` or `open` makes one.

    A table can be shared by threads. It pickles as its path if it has a file, and otherwise as its bytes.

    >>> tw.build(n=(8, 12), piece="robot")  # doctest: +ELLIPSIS
    <tablewalk.Table: robot on 8 x 12, 96 open squares, ... kB in memory>
    """

    file: pathlib.Path | None

    def __init__(self, core: Core, file: pathlib.Path | None, labels: list[Hashable] | None) -> None:
        super().__init__(core, Places(core, labels))
        self.file = file

    def __repr__(self) -> str:
        info = self.info
        size = f"{info.bytes / 1e6:,.1f} MB" if info.bytes >= 1e6 else f"{info.bytes / 1e3:.1f} kB"
        return f"<tablewalk.Table: {self._subject()}, {size} in {self.file or 'memory'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.file or self.to_bytes(), self.info.fingerprint, self._places.given_labels)

    def to_bytes(self) -> bytes:
        """The contents of its file, for `from_bytes`."""
        return self._core.to_bytes()

    def verify(self) -> None:
        """Checks every byte against its checksum, and raises `TableError` if one is wrong."""
        self._core.verify()


class Unstored(Changeable):
    """It has no bytes of its own, so it pickles as the call that made it."""

    def __init__(self, core: Core, places: Places, call: tuple[Any, ...]) -> None:
        super().__init__(core, places)
        self._call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class Changed(Unstored):
    """A table with some squares or edges changed. It is immutable, and can be shared by threads.

    A start or a goal that a change closed has no path, and is no error.
    """

    def __repr__(self) -> str:
        return f"<tablewalk.Changed: {self._subject()}>"


class Search(Unstored):
    """A table's questions with no table: each answer takes a search that stops when it can. `search` makes one."""

    def __repr__(self) -> str:
        return f"<tablewalk.Search: {self._subject()}>"


def built(
    rules: Rules, labels: list[Hashable] | None, path: Path | None, threads: int, force: bool, progress: Progress
) -> Table:
    file = None if path is None else pathlib.Path(path).absolute()
    return Table(Core.build(rules, file, checked_threads(threads), force, callback(progress)), file, labels)


def checked_threads(threads: int) -> int:
    if not 0 <= threads <= 1024:
        raise ValueError(f"threads must be from 1 to 1024, or 0 for all cores, not {threads}")
    return threads


def _changed_again(base: Changeable, all_changes: tuple[Any, ...]) -> Changed:
    core = base._core
    for changes in all_changes:
        core, _ = core.changed(*changes)
    return Changed(core, base._places, (_changed_again, (base, all_changes)))


def _unpickled(source: pathlib.Path | bytes, fingerprint: str, labels: list[Hashable] | None) -> Table:
    if isinstance(source, bytes):
        return Table(Core.from_bytes(source), None, labels)
    table = Table(Core.open(source), source, labels)
    if table.info.fingerprint != fingerprint:
        raise TableError(f"{source} has been rebuilt from other rules since this table was pickled; open it afresh")
    return table
