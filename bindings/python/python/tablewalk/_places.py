"""From squares, poses and labels to a table's numbers, and back."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import floats, integers, unsigned
from ._figures import HEADINGS, square_or_pose
from ._graphs import as_integers, composed
from ._native import Core

Coordinates = NDArray[np.int64]


class Indices(np.ndarray[Any, np.dtype[np.int64]]):
    """Integers that are known to be indices of nodes, and not their labels."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False, /) -> Any:
        """What is computed from them is a plain array."""
        return array[()] if array.ndim == 0 else array.view(np.ndarray)

    def __repr__(self) -> str:
        return repr(self.view(np.ndarray))


def labels_from(names: list[str]) -> list[Hashable]:
    """A file keeps names as text. If every one is a whole number, they are read back as numbers."""
    try:
        numbers: list[Hashable] = [int(name) for name in names]
    except ValueError:
        return list(names)
    return numbers if [str(number) for number in numbers] == names else list(names)


def is_many(nodes: Any) -> bool:
    """Whether this is a list, an array or a pandas column. A tuple can be a label."""
    return isinstance(nodes, list) or (hasattr(nodes, "__array__") and not isinstance(nodes, np.generic))


def is_frame(places: Any) -> bool:
    """Whether this is a pandas DataFrame."""
    return hasattr(places, "itertuples")


def _through_floors(places: Coordinates, shape: tuple[int, ...], what: str) -> Coordinates:
    if places.ndim == 0 or places.shape[-1] not in (3, 4):
        raise ValueError(f"{what} must be (floor, row, col), or an array of the shape (..., 3), not {places.shape}")
    squares = places[..., :3]
    is_outside = ((squares < 0) | (squares >= shape)).any(axis=-1)
    if is_outside.any():
        square = squares[is_outside][0].tolist()
        raise ValueError(f"{what}: {square} is off the board, which is {' x '.join(map(str, shape))}, counted from 0")
    return np.concatenate([places[..., :1] * shape[1] + places[..., 1:2], places[..., 2:]], axis=-1)


class Places:
    """A table's changes share these, since they number all alike."""

    def __init__(self, core: Core, labels: list[Hashable] | None) -> None:
        self.core, self.given_labels = core, labels
        sides, self.headings = core.numbering()
        self.shape = tuple(sides) or None
        self.has_headings = self.headings > 1

    @cached_property
    def of_the_map(self) -> "Places":
        """The squares that a change can close, which in cells are smaller than the table's."""
        return Places(self.core.of_the_map(), None) if self.shape else self

    @cached_property
    def labels(self) -> list[Hashable]:
        return labels_from(self.core.names()) if self.given_labels is None else self.given_labels

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        numbered = list(enumerate(self.labels))
        return {composed(label): number for number, label in numbered} | {label: number for number, label in numbered}

    @cached_property
    def _integers(self) -> NDArray[np.int64] | None:
        """The labels, if all are integers. Every integer is then a label, going in and coming out."""
        return as_integers(self.labels)

    @cached_property
    def _rising(self) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """The nodes in the order of such labels, and the labels in that order."""
        labels = np.asarray(self._integers)
        return np.argsort(labels), np.sort(labels)

    def _of_nodes(self, nodes: NDArray[Any]) -> NDArray[np.int64]:
        return nodes.view(Indices) if self._integers is None else self._integers[nodes]

    def as_map(self, by_state: NDArray[np.float64], by_heading: bool) -> NDArray[np.float64]:
        """A value for each state, in the board's shape: the least of a square's headings, or else each."""
        if by_heading and not self.has_headings:
            raise ValueError("this table has no headings; leave out by_heading")
        if not self.has_headings:
            return by_state.reshape(self.shape or -1)
        by_pose = by_state.reshape(*self.shape or (), 4)
        return by_pose if by_heading else np.asarray(by_pose.min(axis=-1))

    def by_goal(self, values: Any, open_goals: NDArray[Any], what: str) -> NDArray[np.float64]:
        """A number for each goal, given in the board's shape, in the order of `open_goals`, or by name; else 0."""
        spread = np.zeros(self.shape or len(self.labels))
        # A Series is by its index, which on a board is often just the count of its rows.
        if hasattr(values, "items") and not is_frame(values) and (not self.shape or isinstance(values, Mapping)):
            pairs = list(values.items())
            goals = [self.one(place, False) for place, _ in pairs]
            np.add.at(spread.reshape(-1), goals, floats([value for _, value in pairs], what))
            return spread.reshape(-1)
        array = floats(np.asarray(values), what)
        if array.shape not in (spread.shape, open_goals.shape):
            shapes = " or ".join(map(str, {spread.shape: 0, open_goals.shape: 0}))
            raise ValueError(f"{what} must have the shape {shapes}, not {array.shape}")
        spread.reshape(-1)[open_goals] = array.reshape(-1)[open_goals] if array.shape == spread.shape else array
        return spread.reshape(-1)

    def of_state(self, state: int) -> Any:
        return square_or_pose(state, self.shape, self.headings) if self.shape else self.labels[state]

    def of_goal(self, goal: int) -> Any:
        return square_or_pose(goal, self.shape, 1) if self.shape else self.labels[goal]

    def of_states(self, states: NDArray[np.int64], shape: tuple[int, ...]) -> Any:
        """An array of this shape and, on a board, a last axis of coordinates. With no shape, the one place."""
        if not shape:
            return self.of_state(int(states[0]))
        if self.shape is None:
            return self._of_nodes(states.reshape(shape))
        sides = (*self.shape, 4) if self.headings > 1 else self.shape
        return np.stack(np.unravel_index(states, sides), axis=-1).reshape(*shape, len(sides))

    def of_goals(self, goals: NDArray[Any]) -> Coordinates:
        """A row of coordinates for each square, or the nodes."""
        return np.column_stack(np.unravel_index(goals, self.shape)) if self.shape else self._of_nodes(goals)

    def one(self, place: Any, is_start: bool) -> int:
        if self.shape is None and not is_many(place):
            return self._node(place)
        plain = self.core.plain_number(place, is_start)
        if plain is not None:
            return plain
        coordinates = self.coordinates(place, is_start)
        if coordinates.ndim != 1:
            raise ValueError(f"expected one {'start' if is_start else 'goal'}, not an array of them")
        return int(self.core.numbers(coordinates[None], is_start)[0])

    def many(self, places: Any, are_starts: bool) -> NDArray[np.uint32]:
        if is_frame(places):
            return self._of_frame(places, are_starts)
        if not isinstance(places, np.ndarray | str):
            places = list(places)
            if self.shape and any(isinstance(place, str) for place in places):
                return np.array([self.one(place, are_starts) for place in places], np.uint32)
        coordinates = self.coordinates(places, are_starts)
        if coordinates.ndim != 2:
            raise ValueError(f"expected a list of {'starts' if are_starts else 'goals'}")
        return self.core.numbers(coordinates, are_starts)

    def coordinates(self, places: Any, are_starts: bool) -> Coordinates:
        """An array whose last axis is a node; a row and a column; or those and a heading. Rows count through floors."""
        what = "starts" if are_starts else "goals"
        if self.shape is None:
            if not is_many(places):
                places = self._node(places)
            elif not isinstance(places, np.ndarray):
                places = [self._node(label) for label in places]
            elif places.dtype.kind in "UOT":
                places = np.array([self._node(label) for label in places.ravel().tolist()]).reshape(places.shape)
            elif not isinstance(places, Indices) and self._integers is not None:
                places = self._labelled(integers(places, f"{what}, as an array of nodes,"))
            return integers(places, f"{what}, as an array of nodes by index,")[..., None]
        array = integers(places if isinstance(places, np.ndarray) else self._spelled_out(places, are_starts), what)
        if array.shape == (0,):
            return array.reshape(0, 2)
        if len(self.shape) == 3:
            return _through_floors(array, self.shape, what)
        if array.ndim == 0 or array.shape[-1] not in (2, 3):
            raise ValueError(f"{what} must be (row, col), or an array of the shape (..., 2), not {array.shape}")
        return array

    def _of_frame(self, frame: Any, are_starts: bool) -> NDArray[np.uint32]:
        """A place for each row, which an error names by its index."""
        columns = {str(name).strip().lower(): frame.iloc[:, at] for at, name in enumerate(frame.columns)}
        if self.shape is None:
            return self.many(columns["node"].tolist() if "node" in columns else frame.index.tolist(), are_starts)
        axes = next((axes for axes in (("row", "col"), ("x", "y")) if columns.keys() >= set(axes)), None)
        if axes is None:
            raise ValueError("a DataFrame of places needs the columns row and col, or x and y")
        has_floors = len(self.shape) == 3 and "floor" in columns
        floors = unsigned(columns["floor"], "floors").tolist() if has_floors else [None] * len(frame)
        first, second = (floats(columns[axis].to_numpy(), axis).tolist() for axis in axes)
        rows = list(zip(map(str, frame.index), floors, first, second, strict=True))
        return self.many(self.of_goals(np.array(self.core.places(rows, axes[0] == "x"), np.int64)), are_starts)

    def _labelled(self, labels: NDArray[np.int64]) -> NDArray[np.intp]:
        """The node of each of some integer labels."""
        nodes, rising = self._rising
        is_unbroken = int(rising[-1]) - int(rising[0]) == len(rising) - 1
        places = (labels - rising[0] if is_unbroken else np.searchsorted(rising, labels)).clip(0, len(rising) - 1)
        is_unknown = rising[places] != labels
        if is_unknown.any():
            raise ValueError(f"the graph has no node {labels[is_unknown].flat[0]}")
        return np.asarray(nodes[places])

    def _node(self, label: Any) -> int:
        if self.given_labels is None:
            return self.core.find(str(label), False)
        label = label if label in self._numbers else composed(label)
        if label not in self._numbers:
            if str(label) not in map(str, self.labels):
                self.core.find(str(label), False)  # Its message suggests the nearest.
            raise ValueError(f"the graph has no node {label!r}")
        return self._numbers[label]

    def _spelled_out(self, place: Any, is_start: bool) -> Any:
        """The same, with numbers in place of names and of headings' letters."""
        if isinstance(place, str) and self.shape:
            number = self.core.find(place, is_start)
            is_square = not is_start or number >= 2**31
            place = square_or_pose(number % 2**31, self.shape, 1 if is_square else self.headings)
        if not isinstance(place, tuple | list) or not place:
            return place
        if isinstance(place[0], tuple | list | str):
            return [self._spelled_out(each, is_start) for each in place]
        if isinstance(place[-1], str):
            if place[-1].upper() not in tuple(HEADINGS):
                raise ValueError(f"bad heading {place[-1]!r}: write N, E, S or W")
            return (*place[:-1], HEADINGS.index(place[-1].upper()))
        return place
