"""What a page offers to its charts. Each part is worked out when a chart first needs it."""

from functools import cached_property

from docparse.layout.charts.axes import Axis, find_axes
from docparse.layout.charts.labels import Label, find_labels
from docparse.layout.charts.measures import IN_LINE
from docparse.layout.charts.screening import has_bends
from docparse.layout.charts.solids import Solid, find_solids, without_shadows
from docparse.layout.charts.traces import Trace, find_traces
from docparse.layout.geometry import BoxIndex, Placed
from docparse.layout.survey import Survey
from docparse.page import Ink

_SPECK = 2.0  # points: no bar, key or tick is smaller both ways
_MOST_SPECKS = 1000  # on a page without a dense plot
_WIDEST_KEY = 46.0  # points of the width of a legend's key
_TALLEST_KEY = 17.0  # and of its height
_TICK_LENGTH = 7.0  # points: a mark that is no wider is an axis's tick
_TICK_THICKNESS = 2.4  # if it is also no taller than this


class Scene:
    def __init__(self, survey: Survey) -> None:
        self.survey, page = survey, survey.page
        larger = [i for i in page.inks if i.right - i.left > _SPECK or i.bottom - i.top > _SPECK]
        # A scatter plot or a spectrum never gives a table, so its lines are not looked for.
        self.is_dense = page.is_dense or len(page.inks) - len(larger) > _MOST_SPECKS
        self.inks = larger if self.is_dense else page.inks
        self.solids = find_solids(self.inks, page)
        self.has_bends = has_bends(page)

    @cached_property
    def all_labels(self) -> list[Label]:
        return find_labels(self.survey)

    @cached_property
    def labels(self) -> BoxIndex[Label]:
        return BoxIndex(self.all_labels)

    @cached_property
    def axes(self) -> list[Axis]:
        return find_axes(self.all_labels, self.inks)

    @cached_property
    def traces(self) -> list[Trace]:
        """Returns the lines and areas. Filled shapes are mostly logos, so they need an axis."""
        if self.is_dense or not self.has_bends:
            return []
        return find_traces(self.inks, with_outlines=any(not axis.is_level for axis in self.axes))

    @cached_property
    def drawn(self) -> BoxIndex[Ink]:
        return BoxIndex(self.inks)

    @cached_property
    def visible(self) -> BoxIndex[Solid]:
        return BoxIndex(without_shadows(self.solids))

    @cached_property
    def small_marks(self) -> list[Solid]:
        """Returns whatever could be a legend's key or a line's marker."""
        marks = [s for s in self.solids if (s.is_blend or s.paint < 0) and _is_key_sized(s)]
        for order, ink in enumerate(self.inks):
            if _is_key_sized(ink):
                paint = ink.fill if ink.fill is not None else ink.stroke
                marks.append(Solid(*ink[:4], paint or 0, order, is_stroke=ink.fill is None))
        return marks

    def lines_along(
        self, low: float, high: float, levels: tuple[float, float], is_sideways: bool
    ) -> list[tuple[float, float, float]]:
        """Returns the start, end and level of each rule that runs from `low` to `high`."""
        first, last = min(levels) - IN_LINE, max(levels) + IN_LINE
        if is_sideways:
            rules = [(r.top, r.bottom, r.left) for r in self.survey.drawn.upright]
        else:
            rules = [(r.left, r.right, r.top) for r in self.survey.drawn.level]
        return [
            (a, b, at) for a, b, at in rules if a < low + 1 and b > high - 1 and first < at < last
        ]

    def spans(
        self, low: float, high: float, levels: tuple[float, float], is_sideways: bool
    ) -> bool:
        return bool(self.lines_along(low, high, levels, is_sideways))


def _is_key_sized(mark: Placed) -> bool:
    across, down = mark.right - mark.left, mark.bottom - mark.top
    is_tick = across <= _TICK_LENGTH and down <= _TICK_THICKNESS
    return _SPECK < across < _WIDEST_KEY and down < _TALLEST_KEY and not is_tick
