"""What reading order must not part: a panel, a group of fields, a title and its text."""

from collections import defaultdict
from collections.abc import Sequence

from docparse.document import BlockType
from docparse.layout.draft import Draft
from docparse.layout.geometry import BoxIndex, around, centre_x, encloses, overlap_across
from docparse.layout.text.order import in_reading_order
from docparse.layout.text.side_labels import find_side_labels
from docparse.layout.text.tails import hosts_of
from docparse.layout.typography import A_BIT_LARGER, PASSAGE
from docparse.page import Box

_OVERHANG = 4  # points by which a draft may stick out of its panel
_REACH = 1.5  # font sizes from a title down to its text
_ALIGNED = 2.5  # font sizes between their left edges or their centres


def in_whole_units(drafts: list[Draft], panels: Sequence[Box], is_typed: bool) -> list[Draft]:
    """Puts drafts in reading order. `panels` come largest first."""
    if hosts := hosts_of(drafts):
        rest = in_whole_units([d for d in drafts if d not in hosts], panels, is_typed)
        tails = sorted(hosts, key=lambda tail: (tail.top, tail.left))
        return [d for host in rest for d in (host, *(t for t in tails if hosts[t] is host))]
    groups: dict[Box, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.group:
            groups[draft.group].append(draft)
    units = {_placeholder(members, box, "table"): members for box, members in groups.items()}
    free = [draft for draft in drafts if not draft.group] + list(units)
    for index, panel in enumerate(panels):
        members = [draft for draft in free if encloses(panel, draft, _OVERHANG)]
        if 1 < len(members) < len(free):
            whole = _placeholder(members, around(members))
            units[whole] = in_whole_units(members, panels[index + 1 :], is_typed)
            free = [*(draft for draft in free if draft not in members), whole]
    rows = [[*labels, text] for text, labels in find_side_labels(free).items()]
    for members in rows + _titled([d for d in free if not any(d in row for row in rows)], units):
        units[whole := _placeholder(members, around(members))] = members
        whole.order = members[-1].order  # titles are often drawn together, before or after the rest
        free = [*(draft for draft in free if draft not in members), whole]
    return _unpacked(in_reading_order(free, is_typed), units)


def _unpacked(drafts: list[Draft], units: dict[Draft, list[Draft]]) -> list[Draft]:
    return [part for d in drafts for part in (_unpacked(units[d], units) if d in units else [d])]


def _placeholder(members: list[Draft], box: Box, kind: BlockType = "paragraph") -> Draft:
    """Returns one draft that takes the members' place while the page is put in order."""
    order = min((draft.order for draft in members if draft.order >= 0), default=-1)
    text = " ".join(draft.text for draft in members)
    return Draft(kind, *box, text=text, order=order, lines=sum(d.lines for d in members))


def _titled(drafts: list[Draft], units: dict[Draft, list[Draft]]) -> list[list[Draft]]:
    """Returns each chain of a title, any subtitles, and the text that lies under them alone."""
    nearby, texts, led = BoxIndex(drafts), dict[Draft, Draft](), set[Draft]()
    for title in drafts:
        if title.kind != "paragraph" or title.lines > PASSAGE or title in units:
            continue
        y, reach = title.bottom, _REACH * title.look.size
        under = [
            d for d in nearby.touching(title.left, y, title.right, y + reach) if d.top > title.top
        ]
        first = min(under, key=lambda draft: draft.top, default=None)
        if not first or first in units or first in led or not _leads(title, first):
            continue
        level = nearby.touching(first.left, title.top + 1, first.right, first.top - 1)
        if level == [title] and all(overlap_across(first, other) > 0 for other in under):
            texts[title] = first
            led.add(first)
    chains = [[title] for title in texts if title not in led]
    for chain in chains:
        while chain[-1] in texts:
            chain.append(texts[chain[-1]])
    return chains


def _leads(title: Draft, text: Draft) -> bool:
    a, b = title.look, text.look
    is_bolder = a.is_bold and not b.is_bold and a.size >= b.size
    stands_out = is_bolder or a.size > A_BIT_LARGER * b.size
    shift = min(abs(title.left - text.left), abs(centre_x(title) - centre_x(text)))
    is_aligned = text.kind in ("paragraph", "list_item") and shift < _ALIGNED * b.size
    return stands_out and (is_aligned or text.kind == "table")
