"""Questions by squares, poses or labels."""

import operator
from collections.abc import Iterable, Iterator
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._arrays import floats
from ._changes import numbers_of
from ._field import Field
from ._figures import Info, Stats, stats_from
from ._native import Core, Face
from ._places import Coordinates, Indices, Places, is_frame, is_many
from ._progress import Progress, callback


class Answerer(Face):
    """The questions that a `Table`, a `Changed` one and a `Search` all answer, alike.

    A square is `(row, col)`, `(floor, row, col)`, or a name such as `"e2"`; a start may be a pose, `(row, col, "E")`;
    a node is its label. In a NumPy array of integers, headings are 0 to 3 for E, S, W, N, and nodes go by their
    labels if all are integers, and otherwise by index: see `indices`.
    """

    def __init__(self, core: Core, places: Places) -> None:
        self._core, self._places = core, places

    @cached_property
    def info(self) -> Info:
        """Its sizes and counts."""
        figures: dict[str, Any] = {**self._core.info(), "shape": self._places.shape}
        return Info(**figures)

    @property
    def nodes(self) -> list[Any]:
        """A graph's labels, or a board's open squares, in the order of `matrix()`."""
        if self._places.shape is None:
            return list(self._places.labels)
        return list(map(tuple, self._places.of_goals(self._core.open_goals()).tolist()))

    def indices(self, labels: Any) -> NDArray[np.int64]:
        """The index in `nodes` of each of a graph's labels. Questions take the result as indices, whatever the labels.

        >>> import numpy as np
        >>> roads = tw.build(graph=[(1, 2, 10), (2, 3, 1)])
        >>> roads.distance(roads.indices(np.array([1, 2])), 3).tolist()
        [11.0, 1.0]
        """
        if self._places.shape is not None:
            raise ValueError("this table is a board's, whose arrays hold rows and columns; pass those")
        labels = labels.astype(object) if isinstance(labels, np.ndarray) else list(labels)
        return self._places.coordinates(labels, False)[..., 0].view(Indices)

    def path(self, start: Any, goal: Any, *, straight: bool = False) -> list[Any] | None:
        """The squares, poses or nodes from `start` to `goal`, both included; None if there is no path.

        A `straight` path is as short, and is made of few straight lines. It needs a piece that takes single steps.

        >>> tw.build(n=5, piece="robot").path((0, 0, "N"), (0, 1))
        [(0, 0, 'N'), (0, 0, 'E'), (0, 1, 'E')]
        >>> tw.build(n=5, piece="grid8").path((2, 0), (2, 2), straight=True)
        [(2, 0), (2, 1), (2, 2)]
        """
        route = self._route(start, goal, straight)
        return route and [self._places.of_state(state) for state in [route[0], *(state for _, state in route[1])]]

    def waypoints(self, start: Any, goal: Any) -> list[Any] | None:
        """The ends of the straight path's lines, from `start` to `goal`; None if there is no path.

        >>> tw.build(n=9, piece="octile").waypoints((0, 0), (3, 8))
        [(0, 0), (3, 8)]
        """
        found = self._core.straight(*self._ends(start, goal))
        return found and [self._places.of_state(state) for state in found[1]]

    def closest(self, start: Any, goal: Any) -> Any:
        """The square to head for when `goal` may be a wall, or cut off.

        Of those that `start` reaches, it is the nearest to `goal` as the crow flies, and then the nearest by path.

        >>> tw.build(walls=[[0, 0, 1, 0]], piece="grid4").closest((0, 0), (0, 3))
        (0, 1)
        """
        return self._places.of_goal(self._core.closest(*self._ends(start, goal)))

    def square_at(self, x: float, y: float) -> tuple[int, int]:
        """The row and the column that hold a point, for rules with `metres=True`."""
        return self._core.square_at(x, y)

    def point_of(self, square: Any) -> tuple[float, float]:
        """The x and the y of a square's centre, for rules with `metres=True`."""
        return self._core.point_of(self._places.one(square, False))

    def moves(self, start: Any, goal: Any, *, straight: bool = False) -> list[Any] | None:
        """The name of each move of that path, or None. In a graph, a move is the node that it leads to.

        >>> tw.build(n=8, piece="rook").moves("a1", "h8")
        ['U7', 'R7']
        """
        route = self._route(start, goal, straight)
        return route and [self._move(*step) for step in route[1]]

    def count_paths(self, start: Any, goal: Any) -> int:
        """How many shortest paths there are, exactly. A cycle of zero cost on the way is an error.

        >>> tw.build(n=8, piece="knight").count_paths("a1", "h8")
        108
        """
        return int.from_bytes(self._core.count_paths(*self._ends(start, goal)), "little")

    def paths(self, start: Any, goal: Any) -> Iterator[list[Any]]:
        """Each of them as `path` gives one, in priority order, made when it is asked for.

        >>> list(tw.build(n=2, piece="grid4").paths((0, 0), (1, 1)))
        [[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 0), (1, 1)]]
        """
        found = self._core.paths(*self._ends(start, goal))
        return ([self._places.of_state(state) for state in states] for states in iter(found.take, None))

    def stats(self, *, start: Any = None, progress: Progress = False) -> Stats:
        """The distribution of the distances; or of those from one `start`, which takes one search.

        >>> tw.search(n=8, piece="knight").stats(start="a1").counts.tolist()
        [2, 9, 20, 21, 10, 1]
        """
        state = None if start is None else self._places.one(start, True)
        return stats_from(self._core.stats(state, callback(progress)), self._places.of_state)

    def measures(
        self,
        within: Iterable[float] | float = (),
        *,
        weights: Any = None,
        betweenness: bool = False,
        sample: int | None = None,
        progress: Progress = False,
    ) -> dict[str, NDArray[Any]]:
        """The columns of `tablewalk measures`, with a row for each of `nodes`. `pandas.DataFrame` takes them.

        Each of the others counts by its `weights`: an array in the board's shape or in the order of `nodes`, or a dict
        or a pandas Series by node. With `sample`, `betweenness` is estimated from so many goals.

        >>> found = tw.build(n=(1, 3), piece="grid4").measures(within=[1])
        >>> found["total"].tolist(), found["within_1"].tolist()
        ([3.0, 2.0, 3.0], [1, 2, 1])
        """
        limits = list(within) if isinstance(within, Iterable) else [within]
        if sample is not None and not (betweenness and 0 < operator.index(sample) < 2**32):
            raise ValueError("sample is a number of goals from 1, for betweenness=True")
        by_goal = None if weights is None else self._places.by_goal(weights, self._core.open_goals(), "weights")
        traffic = self._core.betweenness(by_goal, sample, callback(progress)) if betweenness else None
        goals, columns = self._core.measures(limits, by_goal, callback(progress))
        if traffic is not None:
            columns["betweenness"] = traffic[goals]
        if self._places.shape is None:
            return {"node": np.fromiter(self._places.labels, object, len(goals))} | columns
        axes = ("floor", "row", "col")[-len(self._places.shape) :]
        return dict(zip(axes, np.unravel_index(goals, self._places.shape), strict=True)) | columns

    def next_move(self, start: Any, goal: Any) -> Any:
        """The first of `moves`; None if there is no path, or no need to move."""
        step = self._core.next_move(*self._ends(start, goal))
        return step and self._move(*step)

    def next(self, starts: Any, goals: Any) -> Any:
        """The state after each start on its path; the start itself at the goal, or with no path.

        Arrays are broadcast, and give an array of squares, of poses, or of nodes.

        >>> tw.build(n=5, piece="grid4").next([(0, 0), (0, 4)], (0, 4)).tolist()
        [[0, 1], [0, 4]]
        """
        shape, starts, goals = self._broadcast(starts, goals)
        return self._places.of_states(self._core.next(starts, goals), shape)

    def field(self, *goals: Any, values: Any = None) -> Field:
        """The distances to one goal, or to the nearest of several, opened once for many questions.

        The goals may be one list or array. With `values`, each starts at its own, and the field gives the least of
        distance plus value. A value of `inf` leaves its goal out.
        """
        is_list = len(goals) == 1 and is_many(goals[0])
        if is_list and (self._places.shape is None or not isinstance(next(iter(goals[0]), None), Real)):
            numbers = self._places.many(goals[0], False).tolist()
        else:
            numbers = [self._places.one(goal, False) for goal in goals]
        return Field(
            self._core.field(numbers, None if values is None else floats(values, "values").ravel()), self._places
        )

    def within(self, start: Any, limit: float, *, blocked: Any = None) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """All that is at most `limit` from `start`, nearest first: squares or nodes, and their distances.

        `blocked` squares or nodes are closed, as by `changed(close=blocked)`.

        >>> squares, distances = tw.build(n=5, piece="grid4").within((0, 0), 1)
        >>> squares.tolist(), distances.tolist()
        ([[0, 0], [0, 1], [1, 0]], [0.0, 1.0, 1.0])
        """
        closed = [] if blocked is None else numbers_of(self._places.of_the_map, blocked)
        goals, distances = self._core.within(self._places.one(start, True), limit, closed)
        return self._places.of_goals(goals), distances

    def best_moves(self, start: Any, goal: Any) -> list[Any]:
        """Every first move that is on a shortest path, in priority order.

        >>> tw.build(n=5, piece="grid4").best_moves((0, 0), (2, 2))
        ['R', 'D']
        """
        return [self._move(*step) for step in self._core.best_moves(*self._ends(start, goal))]

    def moves_from(self, start: Any) -> list[tuple[Any, Any, float]]:
        """Each legal move: its name, where it ends, and its cost.

        >>> tw.build(n=5, piece="grid4").moves_from((0, 0))
        [('R', (0, 1), 1.0), ('D', (1, 0), 1.0)]
        """
        found = self._core.moves_from(self._places.one(start, True))
        return [(self._move(name, state), self._places.of_state(state), cost) for (name, state), cost in found]

    def distances_to(self, goal: Any, *, by_heading: bool = False) -> NDArray[np.float64]:
        """From every square or node, with `inf` for a wall or no path.

        A piece with headings starts in its best one, unless `by_heading` adds a last axis of E, S, W, N.

        >>> tw.build(walls=[[0, 1], [0, 0]], piece="grid4").distances_to((1, 1))
        array([[ 2., inf],
               [ 1.,  0.]])
        """
        return self._places.as_map(self._core.map(self._places.one(goal, False), True), by_heading)

    def distances_from(self, start: Any) -> NDArray[np.float64]:
        """To every square or node, with `inf` for a wall or no path."""
        return self._core.map(self._places.one(start, True), False).reshape(self._places.shape or -1)

    def matrix(self, sources: Any = None, goals: Any = None, *, dtype: DTypeLike = np.float64) -> Any:
        """The distance from each source to each goal. Each list is `nodes` by default.

        In an integer `dtype`, no path is the type's maximum, and a distance that does not fit is an error.

        Either list may be a DataFrame with the columns `row` and `col`, `x` and `y`, or `node`. The result is then a
        DataFrame too, labelled by its index.

        >>> tw.build(n=(1, 3), piece="grid4").matrix(dtype="uint8").tolist()
        [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
        """
        starts = self._all(True) if sources is None else self._places.many(sources, True)
        ends = self._all(False) if goals is None else self._places.many(goals, False)
        found = self._core.matrix(starts, ends, np.dtype(dtype).name)
        found = found.reshape(len(starts), len(ends)).astype(dtype, copy=False)
        frames = [places for places in (sources, goals) if is_frame(places)]
        if not frames:
            return found
        index, columns = (
            places.index if is_frame(places) else self.nodes if places is None else None for places in (sources, goals)
        )
        return frames[0]._constructor(found, index=index, columns=columns)

    def nearest(self, start: Any, goals: Any, k: int = 1) -> list[tuple[int, float]]:
        """The `k` goals nearest from `start`, as (index in `goals`, distance). Those with no path are left out.

        >>> tw.build(n=9, piece="king").nearest((0, 0), [(8, 8), (3, 1), (0, 5)], k=2)
        [(1, 3.0), (2, 5.0)]
        """
        return self._core.nearest(self._places.one(start, True), self._places.many(goals, False), _count(k), True)

    def nearest_sources(self, sources: Any, goal: Any, k: int = 1) -> list[tuple[int, float]]:
        """The same for the `k` sources from which `goal` is nearest: which robots to send."""
        return self._core.nearest(self._places.one(goal, False), self._places.many(sources, True), _count(k), False)

    def _distance(self, start: Any, goal: Any) -> float | NDArray[np.float64]:
        """Whatever `distance` does not recognise as two plain tuples."""
        if self._places.shape is None and not (is_many(start) or is_many(goal)):
            return self._core.distance(*self._ends(start, goal))
        shape, starts, goals = self._broadcast(start, goal)
        found = self._core.pairs(starts, goals)
        return found.reshape(shape) if shape else float(found[0])

    def _broadcast(self, start: Any, goal: Any) -> tuple[tuple[int, ...], Coordinates, Coordinates]:
        ends = self._places.coordinates(start, True), self._places.coordinates(goal, False)
        shape = np.broadcast_shapes(*(end.shape[:-1] for end in ends))
        starts, goals = (np.broadcast_to(end, (*shape, end.shape[-1])).reshape(-1, end.shape[-1]) for end in ends)
        return shape, starts, goals

    def _subject(self) -> str:
        name, piece, squares = self._core.subject()
        name = f"{name}, " if name else ""
        if self._places.shape is None:
            return f"graph {name}{squares:,} nodes"
        return f"{piece} on {name}{' x '.join(map(str, self._places.shape))}, {squares:,} open squares"

    def _route(self, start: Any, goal: Any, straight: bool) -> tuple[int, list[tuple[str | None, int]]] | None:
        if not straight:
            return self._core.route(*self._ends(start, goal))
        found = self._core.straight(*self._ends(start, goal))
        return found and (found[1][0], found[0])

    def _ends(self, start: Any, goal: Any) -> tuple[int, int]:
        return self._places.one(start, True), self._places.one(goal, False)

    def _move(self, name: str | None, state: int) -> Any:
        return self._places.of_state(state) if name is None else name

    def _all(self, are_starts: bool) -> NDArray[np.uint32]:
        goals = self._core.open_goals()
        if self._places.shape is None:
            return goals
        return self._places.many(self._places.of_goals(goals), are_starts)


def _count(k: int) -> int:
    if operator.index(k) < 0:
        raise ValueError(f"k must be from 0, not {k}")
    return min(k, 2**32 - 1)
