"""Notes for the user, reported at the line of their own that led to them."""

import inspect
import warnings


class InputWarning(UserWarning):
    """Something was assumed, skipped or rounded in reading the rules or a question."""


def warn(note: str) -> None:
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(note, InputWarning, stacklevel=level)
