"""What is known of a table, and of its distances."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

HEADINGS = "ESWN"


@dataclass(frozen=True)
class Info:
    """A table's sizes and counts. For a graph, `piece` and `shape` are None, and `squares` counts its nodes."""

    name: str
    piece: str | None
    shape: tuple[int, ...] | None
    has_headings: bool
    has_weights: bool
    squares: int
    components: int
    bytes: int
    format_version: int
    fingerprint: str
    hex: str | None = None
    layout: str | None = None


@dataclass(frozen=True, eq=False)
class Stats:
    """The figures of `tablewalk stats`. `pandas.DataFrame` takes a list of them.

    `counts[i]` pairs lie at `distances[i]`. `eccentricities` has NaN for a wall, or a square that reaches no other,
    and is None over a range of sizes, or for one component.

    >>> knight = tw.stats(n=8, piece="knight")
    >>> knight.diameter, knight.wiener, knight.farthest_pair
    (6.0, 5804, ((0, 0), (7, 7)))
    >>> knight.counts.tolist()
    [336, 1080, 1536, 900, 176, 4]
    """

    piece: str | None
    rows: int | None
    cols: int | None
    squares: int
    components: int
    connected: bool
    reachable_pairs: int
    unreachable_pairs: int
    diameter: float
    radius: float
    mean: float | None
    median: float | None
    total: int | float
    wiener: int | float | None
    farthest_pair: tuple[Any, Any] | None
    centre: Any
    distances: NDArray[np.float64] = field(repr=False)
    counts: NDArray[np.int64] = field(repr=False)
    eccentricities: NDArray[np.float64] | None = field(repr=False)
    floors: int | None = None
    component: int | None = None


@dataclass(frozen=True)
class Formula:
    """A conjecture: from n = `start` on, a figure is `polynomials[n % period]`. Call it with an n for its value.

    Coefficients go from the constant up. A mean is divided by `divisors[n % period]`.
    `limit` is what the figure over n tends to.
    """

    text: str
    start: int
    polynomials: list[list[Fraction]] = field(repr=False)
    divisors: list[list[Fraction]] = field(repr=False)
    limit: Fraction | None

    @property
    def period(self) -> int:
        """How many polynomials take turns."""
        return len(self.polynomials)

    def __str__(self) -> str:
        return self.text

    def __call__(self, n: int) -> Fraction:
        value, divisor = (
            sum((each * n**power for power, each in enumerate(by_turns[n % len(by_turns)])), Fraction())
            for by_turns in (self.polynomials, self.divisors)
        )
        return value / divisor


def square_or_pose(state: int, shape: tuple[int, ...], headings: int) -> tuple[Any, ...]:
    if state >= 2**31:  # A square in any heading.
        state, headings = state % 2**31, 1
    row, col = divmod(state // headings, shape[-1])
    square = (row, col) if len(shape) == 2 else (*divmod(row, shape[1]), col)
    return square if headings == 1 else (*square, HEADINGS[state % 4])


def stats_from(fields: dict[str, Any], label_of: Callable[[int], Any]) -> Stats:
    """`label_of` names a graph's node."""
    shape, headings = tuple(fields[side] for side in ("floors", "rows", "cols") if fields[side]), fields.pop("headings")

    def place(state: int, headings: int) -> Any:
        return square_or_pose(state, shape, headings) if shape else label_of(state)

    if fields["farthest_pair"]:
        start, goal = fields["farthest_pair"]
        fields.update(farthest_pair=(place(start, headings), place(goal, 1)), centre=place(fields["centre"], headings))
    found = fields["eccentricities"]
    fields["eccentricities"] = found.reshape(shape or -1) if found.size else None
    return Stats(**fields)
