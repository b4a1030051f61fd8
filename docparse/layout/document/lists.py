"""List items: which marked paragraphs really are, and how deep each lies."""

from docparse.layout import patterns
from docparse.layout.draft import Draft
from docparse.layout.measures import DEEPEST_INDENT

_LEAST_INDENT = 0.7  # in font sizes
_SAME_MARKER_INDENT = 1.3  # ratios
_NEIGHBOURS = 6  # items to either side


def settle_lists(drafts: list[Draft]) -> None:
    items = [draft for draft in drafts if draft.kind == "list_item"]
    for index, item in enumerate(items):
        near = items[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
        if _is_initial(item, near):
            item.kind, item.marker = "paragraph", ""
    open_items: list[Draft] = []
    for draft in drafts:
        if draft.kind == "list_item":
            open_items = _nested(open_items, draft)
            draft.level = len(open_items)
        elif draft.kind not in ("header", "footer", "footnote", "figure"):
            open_items = []


def _is_initial(item: Draft, near: list[Draft]) -> bool:
    """`J. Smith wrote` starts no list: a letter counts only beside the next or the last one."""
    marker = item.marker
    if len(marker) != 2 or not marker[0].isupper() or marker[1] != ".":
        return False
    wanted = {f"{chr(ord(marker[0]) + step)}." for step in (-1, 1)} | {"II.", "IV.", "IX."}
    return not any(other.marker in wanted for other in near)


def _nested(open_items: list[Draft], item: Draft) -> list[Draft]:
    if not open_items:
        return [item]
    last = open_items[-1]
    alike = [i for i, other in enumerate(open_items) if _family(other) == _family(item)]
    model = open_items[alike[-1]] if alike and item.left < last.left else last
    if model.places[-1]["page"] != item.places[0]["page"] or item.top < model.top:
        # Margins may change at a break, so an indent counts only if it fits; else the marker does.
        if alike:
            level = (i for i in alike if abs(open_items[i].left - item.left) < 1)
            return [*open_items[: next(level, alike[0])], item]
        is_deeper = _LEAST_INDENT < (item.left - last.left) / item.look.size < DEEPEST_INDENT
        return [*open_items, item] if is_deeper else [item]
    step = _LEAST_INDENT * item.look.size
    return [
        *(
            other
            for other in open_items
            if other.left < item.left - step
            and (
                _family(other) != _family(item)
                or other.left < item.left - _SAME_MARKER_INDENT * step
            )
        ),
        item,
    ]


def _family(item: Draft) -> str:
    if not patterns.ENUMERATOR.match(item.text):
        return item.marker
    return "".join(
        dict.fromkeys(
            "1" if c.isdigit() else "a" if c.islower() else "A" if c.isupper() else c
            for c in item.marker
        )
    )
