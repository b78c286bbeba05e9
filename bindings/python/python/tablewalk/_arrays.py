"""Whatever users pass, as the few kinds of array that the native half takes. No value is wrapped or cut short."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

_fractions: ContextVar[set[tuple[int, int]]] = ContextVar("fractions")


@contextmanager
def exact_fractions() -> Iterator[set[tuple[int, int]]]:
    """Gathers the terms of each `Fraction` that `floats` meets, so that the native half can take its float for it."""
    found: set[tuple[int, int]] = set()
    token = _fractions.set(found)
    try:
        yield found
    finally:
        _fractions.reset(token)


def integers(values: Any, what: str) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.size and array.dtype.kind not in "iu":
        is_huge = array.dtype == object and all(isinstance(value, int) for value in array.flat)
        problem = "are too large" if is_huge else f"must be integers, not {array.dtype}"
        raise (ValueError if is_huge else TypeError)(f"{what} {problem}")
    if array.size and array.dtype.kind == "u" and array.itemsize == 8 and array.max() >= 2**63:
        raise ValueError(f"{what} are too large")
    return np.require(array, np.int64, "A")


def unsigned(values: Any, what: str) -> NDArray[np.uint32]:
    array = integers(values, what)
    if array.size and not 0 <= array.min() <= array.max() < 2**32:
        raise ValueError(f"{what} must be from 0, and below 2**32")
    return array.astype(np.uint32)


def floats(values: Any, what: str) -> NDArray[np.float64]:
    """Costs as float64 with the same shortest decimals. None, and a masked value, are inf."""
    array = np.asarray(values)
    if array.dtype == object:
        terms = (value.as_integer_ratio() for value in array.flat if isinstance(value, Fraction))
        _fractions.get(set()).update(pair for pair in terms if max(map(abs, pair)) < 2**31)
        try:
            array = np.array([np.inf if value is None else value for value in array.ravel()], float).reshape(
                array.shape
            )
        except TypeError:
            kinds = ", ".join(sorted({type(value).__name__ for value in array.ravel()}))
            raise TypeError(f"{what} must be numbers, not {kinds}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{what} must be numbers, not {array.dtype}")
    if array.dtype.kind in "iu" and array.size and max(int(array.max()), -int(array.min())) > 2**53:
        raise ValueError(f"{what} are too large to add exactly")
    if array.dtype.kind == "f" and array.itemsize < 8:
        distinct, places = np.unique(array, return_inverse=True)
        array = distinct.astype(str).astype(np.float64)[places].reshape(array.shape)
    if np.ma.is_masked(values):
        array = np.where(np.ma.getmaskarray(values), np.inf, array)
    return np.require(array, np.float64, ["C", "A"])
