"""List items and clauses: which numbered paragraphs really are, and how deep each lies."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from docparse.layout.draft import Draft
from docparse.layout.markers import Count, counts_of, number_in
from docparse.layout.measures import DEEPEST_INDENT

_LEAST_INDENT = 0.7  # font sizes by which a sub-item starts further right
_SAME_MARKER_INDENT = 0.9  # in font sizes: items with one bullet differ by more to nest
_NEIGHBOURS = 6  # items to either side, which tell a letter from a Roman numeral
_LONGEST_TITLE = 90  # characters in a clause that is only a title
_FLOATING = "header", "footer", "footnote", "figure"


def read_counts(markers: dict[Draft, str]) -> dict[Draft, Count]:
    """Reads each marker in the way that has the nearest neighbour in its series."""
    readings = [(d, found) for d, marker in markers.items() if (found := counts_of(marker))]

    def distance(index: int, count: Count) -> int:
        for step in range(1, _NEIGHBOURS):
            before = readings[index - step][1] if step <= index else ()
            after = readings[index + step][1] if index + step < len(readings) else ()
            if any(map(count.follows, before)) or any(other.follows(count) for other in after):
                return step
        return _NEIGHBOURS

    return {
        draft: min((distance(index, c), c.value, c) for c in found)[2] if found[1:] else found[0]
        for index, (draft, found) in enumerate(readings)
    }


def settle_lists(drafts: Sequence[Draft]) -> None:
    """Gives the members of each numbered series one kind, and each item its level."""
    markers = {draft: marker for draft in drafts if (marker := _marker_of(draft))}
    counts = read_counts(markers)
    goes_on, styles = set[Draft](), Counter(count.style for count in counts.values())
    have_siblings = {b for a, b in pairwise(counts) if counts[b].value == (*counts[a].value, 1)}
    have_siblings |= {d for d, c in counts.items() if c.is_named and styles[c.style] > _NEIGHBOURS}
    for series in _series(counts):
        goes_on.update(series[:-1])
        _settle_kinds(series, markers, has_siblings=series[0] in have_siblings)
    path: list[Draft] = []
    is_broken_off = False
    for draft in drafts:
        if draft.kind == "list_item":
            while is_broken_off and path and not _outlasts_text(path[-1], counts, goes_on):
                path.pop()
            nest = _under_its_number if draft in counts else _under_its_indent
            path, is_broken_off = [*nest(path, draft, counts), draft], False
            draft.level = len(path)
        elif draft.kind == "heading":
            path = []
        elif draft.kind not in _FLOATING:
            is_broken_off = True


def _marker_of(draft: Draft) -> str:
    if draft.kind not in ("paragraph", "list_item", "heading") or draft.is_entry:
        return ""
    return draft.marker or ("" if draft.fields else number_in(draft.text))


def _series(counts: dict[Draft, Count]) -> list[list[Draft]]:
    """Groups the drafts whose numbers follow each other."""
    found: list[list[Draft]] = []
    latest: dict[tuple[str, int, bool], list[Draft]] = {}
    for draft, count in counts.items():
        # Bold headings may count beside a list of their style, so each weight keeps its own count.
        keys = [
            (count.style, len(count.value), draft.look.is_bold == same) for same in (True, False)
        ]
        key = next((k for k in keys if k in latest and count.follows(counts[latest[k][-1]])), None)
        if key is None:
            found.append([])
        series = latest[keys[0]] = found[-1] if key is None else latest[key]
        series.append(draft)
    return found


def _settle_kinds(series: list[Draft], markers: dict[Draft, str], has_siblings: bool) -> None:
    """Makes a series all items or all headings. A lone `J.` or `2.5` only opens a sentence."""
    headings = [draft for draft in series if draft.kind == "heading"]
    clauses = [draft for draft in series if draft.kind != "heading" and not _is_title(draft)]
    for draft in series:
        marker = markers[draft]
        is_sure = len(series) > 1 or has_siblings
        if draft.kind == "heading":
            if len(clauses) > len(headings) and not (draft.level or draft.look.is_tagged_heading):
                draft.kind, draft.marker = "list_item", marker
        elif 2 * len(headings) > len(series) and _is_title(draft) and _is_like(draft, headings[0]):
            draft.kind = "heading"
        elif is_sure and not (
            headings and (marker.isdigit() or 2 * len(headings) > len(series)) and not draft.marker
        ):
            draft.kind, draft.marker = "list_item", marker
        elif marker[0].isupper() and marker[1:] == ".":
            draft.kind, draft.marker = "paragraph", ""


def _is_title(draft: Draft) -> bool:
    return len(draft.text) < _LONGEST_TITLE and draft.lines == 1 and draft.text[-1] not in ",;"


def _is_like(a: Draft, b: Draft) -> bool:
    return (a.look[:2], a.text.isupper()) == (b.look[:2], b.text.isupper())


def _outlasts_text(item: Draft, counts: dict[Draft, Count], goes_on: set[Draft]) -> bool:
    """Tells whether an item still holds what follows a paragraph or a table."""
    return item in goes_on or (
        item in counts and (counts[item].is_named or len(counts[item].value) > 1)
    )


def _under_its_number(path: list[Draft], item: Draft, counts: dict[Draft, Count]) -> list[Draft]:
    """Returns the open items that hold a numbered one. Its indent counts only in doubt."""
    own = counts[item]
    alike = [i for i, d in enumerate(path) if d in counts and counts[d].style == own.style]
    if own.is_named:
        rivals = [i for i in alike if not _is_prefix(counts[path[i]].value, own.value)]
        return [d for d in path[: min(rivals, default=None)] if d in counts and counts[d].is_named]
    if len(own.value) > 1:
        outer = (d for d in path if d in counts and (counts[d].is_decimal or counts[d].is_named))
        return [d for d in outer if _is_prefix(counts[d].value, own.value)]
    for index in reversed(alike):
        if own.follows(counts[path[index]]):
            return path[:index]
    if own.value == (1,) and path and path[-1] in counts:
        opens_a_level = all(len(counts[path[index]].value) > 1 for index in alike)
        if opens_a_level and (_shift(path[-1], item) > -_LEAST_INDENT or not own.is_decimal):
            return path
    held = _under_its_indent(path, item, counts)
    return held[: next((i for i in alike if _shift(path[i], item) < _LEAST_INDENT), None)]


def _is_prefix(outer: tuple[int, ...], inner: tuple[int, ...]) -> bool:
    return len(outer) < len(inner) and outer == inner[: len(outer)]


def _under_its_indent(path: list[Draft], item: Draft, counts: dict[Draft, Count]) -> list[Draft]:
    """Returns the open items that start further left, or as far left and with a weightier mark."""
    if not path:
        return []
    alike = [i for i, other in enumerate(path) if other.marker == item.marker]
    model = path[alike[-1]] if alike and _shift(path[-1], item) < 0 else path[-1]
    if model.places[-1]["page"] != item.places[0]["page"] or item.top < model.top:
        # Margins may change at a break, so an indent counts only if it fits; else the marker does.
        if alike:
            return path[: next((i for i in alike if abs(path[i].left - item.left) < 1), alike[0])]
        is_deeper = _LEAST_INDENT < _shift(path[-1], item) < DEEPEST_INDENT
        return (
            path if is_deeper else [d for d in path if _weight(d, counts) > _weight(item, counts)]
        )

    def holds(outer: Draft) -> bool:
        shift = _shift(outer, item)
        if _weight(outer, counts) > _weight(item, counts):
            return shift > -_LEAST_INDENT
        return shift > (_SAME_MARKER_INDENT if outer.marker == item.marker else _LEAST_INDENT)

    return list(filter(holds, path))


def _weight(item: Draft, counts: dict[Draft, Count]) -> int:
    """Ranks a marker: `Article 2` is above `3.`, that above `(b)`, and that above a bullet."""
    return 1 + counts[item].is_decimal + 2 * counts[item].is_named if item in counts else 0


def _shift(outer: Draft, inner: Draft) -> float:
    """Returns how far right of the marker of `outer` that of `inner` stands, in font sizes."""
    a, b = (draft.left + max(draft.indent, 0) for draft in (outer, inner))
    return (b - a) / inner.look.size
