"""A page seen from its top or its foot: strips of drafts that stand level, the outermost first."""

from collections.abc import Iterator

from docparse.language.labels import is_page_number
from docparse.layout.draft import Draft, DraftedPage

TOP_ZONE = 0.14  # share of the page's height in which a header lies
BOTTOM_ZONE = 0.16  # share of the page's height in which a footer lies
RUNNING_ZONE = 0.19  # share of the page's height in which a line that comes again may lie
_BLEED = 0.03  # share of the page's height: a banner starts this near to the edge
_MOST_STRIPS = 6  # strips from the edge that are looked at


class Edge:
    def __init__(self, drafted: DraftedPage, at_top: bool) -> None:
        self.drafted, self.at_top = drafted, at_top
        self.zone = TOP_ZONE if at_top else BOTTOM_ZONE
        self.strips: list[list[Draft]] = []
        reach = -float("inf")
        for draft in sorted(drafted.drafts, key=self.near):
            if draft.is_set_apart or _is_typed_rule(draft) or self._is_banner(draft):
                continue
            if self.near(draft) > reach - 1:
                if len(self.strips) == _MOST_STRIPS:
                    break
                self.strips.append([])
            self.strips[-1].append(draft)
            reach = max(reach, self.far(draft))

    def near(self, draft: Draft) -> float:
        """Returns how far from this edge the draft starts."""
        return draft.top if self.at_top else self.drafted.height - draft.bottom

    def far(self, draft: Draft) -> float:
        return draft.bottom if self.at_top else self.drafted.height - draft.top

    def texts(self, strips: int = _MOST_STRIPS) -> Iterator[Draft]:
        """Yields the drafts with text, of so many strips."""
        return (draft for strip in self.strips[:strips] for draft in strip if draft.text)

    def _is_banner(self, draft: Draft) -> bool:
        height = self.drafted.height
        is_logo = not draft.text and self.far(draft) < self.zone * height
        is_figure = draft.kind == "figure" and not is_page_number(draft.text)
        return is_figure and (is_logo or self.near(draft) < _BLEED * height)


def _is_typed_rule(draft: Draft) -> bool:
    return draft.text.startswith("___") and not draft.text.strip("_")
