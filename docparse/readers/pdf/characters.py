"""A page's text layer as arrays, with a row for each character that leaves ink."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from docparse.readers.pdf.objects import Objects
from docparse.readers.pdf.runs import Runs, styled_runs

# Scripts whose glyphs are not one to a letter: from Hebrew to Myanmar, and Khmer.
COMPLEX = re.compile("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass
class Characters:
    codes: NDArray[Any]
    corners: NDArray[Any]  # two opposite ones, in PDF space
    run: NDArray[Any]
    space_before: NDArray[Any]  # the file has a space there
    gap_before: NDArray[Any]  # the file has a space there, or PDFium guesses one
    runs: Runs
    ink: NDArray[Any] | None = None  # as `corners`, but tight; only on a page with mathematics
    is_cut: NDArray[Any] | None = None  # a clip ends its line after it
    is_visual: bool = False  # PDFium has not reordered or mirrored any of them
    is_exact: bool = True  # each is in the object of its run

    def take(self, chosen: NDArray[Any]) -> "Characters":
        """Returns the characters that a mask or an array of indexes chooses."""
        if chosen.dtype == bool and chosen.all():
            return self
        columns = (self.codes, self.corners, self.run, self.space_before, self.gap_before)
        codes, corners, run, space_before, gap_before = (column[chosen] for column in columns)
        ink = None if self.ink is None else self.ink[chosen]
        is_cut = None if self.is_cut is None else self.is_cut[chosen]
        taken = codes, corners, run, space_before, gap_before, self.runs, ink, is_cut
        return Characters(*taken, self.is_visual, self.is_exact)

    @property
    def text(self) -> str:
        return self.codes.tobytes().decode("utf-32-le", "surrogatepass")

    def with_runs(self, starts: NDArray[Any], **placement: NDArray[Any]) -> "Characters":
        """Returns them with a new run at each of the `starts`, placed as before or as given."""
        runs, firsts = self.runs, np.flatnonzero(starts)
        old = self.run[firsts]
        size, direction, origin = (
            placement[name][firsts] if name in placement else getattr(runs, name)[old]
            for name in ("size", "direction", "origin")
        )
        new = styled_runs(runs.handles[old], size, direction, origin)
        return replace(self, run=np.cumsum(starts) - 1, runs=new)


def merged(first: Characters, second: Characters, objects: Objects) -> Characters:
    """Returns the characters of both, in the order in which their objects are drawn."""

    def both(name: str, of: Any = (first, second)) -> NDArray[Any]:
        return np.concatenate([getattr(one, name) for one in of])

    runs = first.runs, second.runs
    whole = Characters(
        both("codes"),
        both("corners"),
        np.append(first.run, second.run + len(first.runs.handles)),
        both("space_before"),
        both("gap_before"),
        styled_runs(*(both(name, runs) for name in ("handles", "size", "direction", "origin"))),
        None if second.ink is None else np.concatenate([first.corners, second.ink]),
        is_visual=first.is_visual,
        is_exact=second.is_exact,
    )
    whole = whole.take(np.argsort(objects.rows_of(whole.runs.handles)[whole.run], kind="stable"))
    return whole.with_runs(np.diff(whole.run, prepend=-1) != 0)
