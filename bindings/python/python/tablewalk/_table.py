"""Tables, and searches that stand in for them."""

import pathlib
from collections.abc import Hashable
from typing import Any

from ._answerer import Answerer
from ._figures import Stats, stats_from
from ._native import Core, TableError
from ._progress import Progress, callback


class Table(Answerer):
    """The distance and the shortest path between every two squares or nodes. `build` or `open` makes one.

    A table can be shared by threads. It pickles as its path if it has a file, and otherwise as its bytes.

    >>> tw.build(n=(8, 12), piece="robot")  # doctest: +ELLIPSIS
    <tablewalk.Table: robot on 8 x 12, 96 open squares, ... kB in memory>
    """

    file: pathlib.Path | None

    def __init__(self, core: Core, file: pathlib.Path | None, labels: list[Hashable] | None) -> None:
        super().__init__(core, labels)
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

    def stats(self, *, progress: Progress = False) -> Stats:
        """The distribution of the table's distances."""
        return stats_from(self._core.stats(callback(progress)), self._places.of_state)

    def verify(self) -> None:
        """Checks every byte against its checksum, and raises `TableError` if one is wrong."""
        self._core.verify()


class Search(Answerer):
    """A table's questions with no table: each answer takes a search. `search` makes one."""

    def __repr__(self) -> str:
        return f"<tablewalk.Search: {self._subject()}>"


def _unpickled(source: pathlib.Path | bytes, fingerprint: str, labels: list[Hashable] | None) -> Table:
    if isinstance(source, bytes):
        return Table(Core.from_bytes(source), None, labels)
    table = Table(Core.open(source), source, labels)
    if table.info.fingerprint != fingerprint:
        raise TableError(f"{source} has been rebuilt from other rules since this table was pickled; open it afresh")
    return table
