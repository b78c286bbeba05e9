"""The `progress` keyword."""

import sys
import time
from collections.abc import Callable

Callback = Callable[[int, int], object]
Progress = bool | Callback


def callback(progress: Progress) -> Callback | None:
    """True prints a line on standard error, which a notebook or a terminal rewrites in place."""
    if callable(progress):
        return progress
    started, last = time.monotonic(), -1

    def show(done: int, total: int) -> None:
        nonlocal last
        if (percent := 100 * done // total) != last:
            last, left = percent, (time.monotonic() - started) * (total - done) / done
            print(f"\r{percent:3}%, {left:.0f} s left ", end="\n" * (done == total), file=sys.stderr, flush=True)

    return show if progress else None
