"""Navigation along a page's edge: its many tabs or entries become one draft."""

from collections.abc import Iterable
from itertools import pairwise

from docparse.layout.draft import Draft, DraftedPage, join_runs
from docparse.layout.geometry import around, centre_x, centre_y, height, runs_of

_MENU_ZONE = 0.14  # share of the page's width that a side menu keeps to
_FEWEST_ENTRIES = 6  # entries in a side menu
_LONGEST_ENTRY = 90  # characters
_SPARSEST_MENU = 6.0  # times the height of its entries
_CLEARANCE = 8  # points between a side menu and anything else
_SAME_ROW = 6  # points between the middles of drafts that stand level
_WIDEST_TAB_GAP = 9  # font sizes between two tabs of a bar


def in_rows(drafts: Iterable[Draft]) -> list[Draft]:
    """Returns the drafts row by row, each from the left."""
    return [draft for row in _rows(drafts) for draft in row]


def join_bars(drafted: DraftedPage) -> None:
    """Joins the tabs of a header or footer, and the entries of a side menu."""
    own = [draft for draft in drafted.drafts if not draft.is_set_apart]
    bars = filter(_is_bar, _rows(draft for draft in own if draft.is_furniture))
    body = [draft for draft in own if not draft.is_furniture and draft.kind != "figure"]
    join_runs(drafted, bars, " ")
    join_runs(drafted, _side_menus(body, drafted), "\n")


def _rows(drafts: Iterable[Draft]) -> list[list[Draft]]:
    return [
        sorted(row, key=lambda draft: draft.left) for row in runs_of(drafts, centre_y, _SAME_ROW)
    ]


def _is_bar(row: list[Draft]) -> bool:
    return len(row) > 2 and any(
        b.left - a.right < _WIDEST_TAB_GAP * b.look.size for a, b in pairwise(row)
    )


def _side_menus(body: list[Draft], drafted: DraftedPage) -> list[list[Draft]]:
    """Returns the short entries down either side of a wide page, if clear of all else."""
    menus = []
    for near, far in (
        ((0, _MENU_ZONE), (1 - _MENU_ZONE, 1)) if drafted.width > drafted.height else ()
    ):
        entries = [d for d in body if near < centre_x(d) / drafted.width < far]
        if len(entries) < _FEWEST_ENTRIES:
            continue
        box, others = around(entries), set(body).difference(entries)
        if (
            box.right - box.left < _MENU_ZONE * drafted.width
            and all(d.kind == "paragraph" and len(d.text) < _LONGEST_ENTRY for d in entries)
            and height(box) < _SPARSEST_MENU * sum(map(height, entries))
            and others
            and not any(
                d.left < box.right + _CLEARANCE and d.right > box.left - _CLEARANCE for d in others
            )
        ):
            menus.append(sorted(entries, key=centre_y))
    return menus
