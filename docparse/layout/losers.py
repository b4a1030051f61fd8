"""The candidates that lost, for `docparse inspect`. They are kept only while someone asks."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from docparse.document import BlockType
from docparse.layout.judge import Loser
from docparse.page import Box, Page


class LostCandidate(NamedTuple):
    page: int
    box: Box  # as a viewer shows the page
    kind: BlockType
    evidence: str
    reason: str


_wanted: ContextVar[list[LostCandidate] | None] = ContextVar("losers", default=None)


@contextmanager
def recording_losers() -> Iterator[list[LostCandidate]]:
    """Collects the losers of the pages that this thread lays out meanwhile."""
    lost: list[LostCandidate] = []
    token = _wanted.set(lost)
    try:
        yield lost
    finally:
        _wanted.reset(token)


def note_losers(page: Page, losers: list[Loser]) -> None:
    """Records the page's losers, if someone asks for them."""
    if (lost := _wanted.get()) is not None:
        lost += [
            LostCandidate(page.number, page.to_view(c.box), c.kind, c.evidence, reason)
            for c, reason in losers
        ]
