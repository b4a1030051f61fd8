"""Brings weights and checkpoints of earlier formats up to today's.

Formats 1 and 2 also lack the world recogniser and the symbol network; `Model` then uses the
shipped ones.
"""

import numpy as np

_FEATURES = 256  # that the recogniser has for each step
_NOT_ITALIC = -3.0  # a log of odds that reads as upright, and that training can still move


def with_italic_head(recogniser: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Gives a recogniser of format 1 the head that it lacks, which finds every word upright."""
    return {
        "italic_head.weight": np.zeros((1, _FEATURES), np.float32),
        "italic_head.bias": np.full(1, _NOT_ITALIC, np.float32),
        **recogniser,
    }
