"""Python's collector of cycles, kept out of the way while pages are read."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# A page makes thousands of objects that die with it. At Python's own threshold they are scanned
# several times first, for 7% of the time and nothing found.
_NEW_OBJECTS = 100_000


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Raises the collector's threshold for the length of the `with` block."""
    young, *older = gc.get_threshold()
    if not 0 < young < _NEW_OBJECTS:  # the caller's own choice, or another thread's
        yield
        return
    gc.set_threshold(_NEW_OBJECTS, *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)
