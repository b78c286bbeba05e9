"""One goal's distances."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import FieldCore
from ._places import Places


class Field:
    """The distance from every start to one goal, or to the nearest of several. It can be shared by threads.

    >>> exits = tw.build(n=5, piece="grid4").field((0, 4), (4, 0))
    >>> exits.distance((1, 4)), exits.next((1, 4))
    (1.0, (0, 4))
    """

    def __init__(self, core: FieldCore, places: Places) -> None:
        self._core, self._places = core, places

    def distance(self, starts: Any) -> Any:
        """A float, or for many starts an array. It is `inf` on a wall, and where there is no path."""
        plain = self._core.plain_distance(starts)
        if plain is not None:
            return plain
        starts = self._places.coordinates(starts, True)
        found = self._core.distances(starts.reshape(-1, starts.shape[-1]))
        return found.reshape(starts.shape[:-1]) if starts.ndim > 1 else float(found[0])

    def distances(self, *, by_heading: bool = False) -> NDArray[np.float64]:
        """The whole field, as `Table.distances_to` gives one goal's.

        >>> tw.build(n=(1, 4), piece="grid4").field((0, 0), (0, 3), values=[0, -2]).distances()
        array([[ 0.,  0., -1., -2.]])
        """
        return self._places.as_map(self._core.whole(), by_heading)

    def nearest(self, starts: Any) -> Any:
        """Which goal wins: its index, the first in a tie, or -1 for none. Many starts give an array.

        >>> tw.build(n=(1, 5), piece="grid4").field((0, 4), (0, 0)).nearest([(0, 1), (0, 2)]).tolist()
        [1, 0]
        """
        starts = self._places.coordinates(starts, True)
        found = self._core.nearest(starts.reshape(-1, starts.shape[-1]))
        return found.reshape(starts.shape[:-1]) if starts.ndim > 1 else int(found[0])

    def next(self, starts: Any) -> Any:
        """As `Table.next`, towards the goal that wins. With values, a start stays put where no move does better."""
        starts = self._places.coordinates(starts, True)
        return self._places.of_states(self._core.next(starts.reshape(-1, starts.shape[-1])), starts.shape[:-1])
