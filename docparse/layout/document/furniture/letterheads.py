"""What pictures in a typed page's margin say: a logo's name, or a letterhead's address."""

from collections import defaultdict
from collections.abc import Sequence

from docparse.layout.document.furniture.edges import BOTTOM_ZONE
from docparse.layout.draft import Draft, DraftedPage, shown
from docparse.layout.geometry import around

_LONGEST_LOGO = 40  # characters: a longer text is furniture only if it comes again


def mark_letterheads(pages: Sequence[DraftedPage]) -> None:
    """Makes headers and footers of what such pictures say briefly, or on several pages."""
    alike: dict[tuple[bool, str], list[Draft]] = defaultdict(list)
    for drafted in (page for page in pages if page.source == "text-layer"):
        logos = [[d] for d in drafted.drafts if d.kind == "figure" and d.confidence is not None]
        for drafts in logos + drafted.insets:
            box, zone = around(map(shown, drafts)), BOTTOM_ZONE * drafted.height
            for draft in drafts if box.bottom < zone or box.top > drafted.height - zone else ():
                alike[box.bottom < zone, draft.text].append(draft)
    for (at_top, text), drafts in alike.items():
        is_running = len({draft.places[0]["page"] for draft in drafts}) > 1
        for draft in drafts if text and (is_running or len(text) <= _LONGEST_LOGO) else ():
            draft.kind, draft.marker = "header" if at_top else "footer", ""
