"""Headers, footers and page numbers, as far as one page shows them."""

import itertools
import re

from docparse.layout import patterns
from docparse.layout.draft import Draft, Leaf
from docparse.layout.geometry import around, centre, width

_TOP_ZONE, _BOTTOM_ZONE = 0.14, 0.16  # of the page's height
_EDGE_NUMBER = re.compile(r"^\d{1,4}\s*[|•·–—/]?\s+\D|\D\s\d{1,3}$|\(\d{4}\)")
_AMOUNT = re.compile(r"(?<!\S)[$€£]?\d+(?:[.,]\d{3})*[.,]\d\d ?(?:[$€£]|EUR|USD)?$")
_FIGURE = re.compile(r"[($€£-]*\d{1,3}(?:,\d{3})+\)?|-?[\d.,]+ ?%")
_BUSINESS = re.compile(
    r"(?i)\b(?:invoice|rechnung|facture|factuur|factura|fattura|receipt|bill to)\b"
)


def mark_furniture(leaf: Leaf) -> None:
    texts = [draft for draft in leaf.drafts if draft.text or draft.grid]
    if len(texts) < 2:
        return
    size = _body_size(texts)
    has_letterhead = leaf.number == 1 and any(
        _BUSINESS.search(d.text) for d in texts if len(d.text) < 60
    )
    for kind in ("header", "footer"):
        strips = _strips_from_edge(leaf, at_top=kind == "header")
        for strip in strips[: _count_furniture(strips, leaf, size, at_top=kind == "header")]:
            for draft in strip:
                if draft.text and not (
                    has_letterhead
                    and not patterns.PAGE_NUMBER.fullmatch(draft.text)
                    and kind == "header"
                ):
                    draft.kind, draft.marker = kind, ""


def _body_size(drafts: list[Draft]) -> float:
    weights: dict[float, int] = {}
    for draft in drafts:
        weights[draft.look.size] = weights.get(draft.look.size, 0) + (
            len(draft.text) or 5 * draft.lines
        )
    most = max(weights.values())
    return max(size for size, weight in weights.items() if weight * 3 >= most)


def _depths(draft: Draft, leaf: Leaf, at_top: bool) -> tuple[float, float]:
    """How far the draft's near and far sides are from the page's edge."""
    return (
        (draft.top, draft.bottom)
        if at_top
        else (leaf.height - draft.bottom, leaf.height - draft.top)
    )


def _strips_from_edge(leaf: Leaf, at_top: bool) -> list[list[Draft]]:
    zone = (_TOP_ZONE if at_top else _BOTTOM_ZONE) * leaf.height
    strips: list[list[Draft]] = []
    reach = -float("inf")
    for draft in sorted(leaf.drafts, key=lambda draft: _depths(draft, leaf, at_top)):
        near, far = _depths(draft, leaf, at_top)
        if draft.kind == "header" or (
            draft.kind == "figure"
            and not draft.text
            and near < zone
            and (far < zone or near < 0.03 * leaf.height)
        ):
            continue  # a logo or a banner
        if near > reach - 1:
            strips.append([])
        strips[-1].append(draft)
        reach = max(reach, far)
    return strips


def _count_furniture(strips: list[list[Draft]], leaf: Leaf, size: float, at_top: bool) -> int:
    """How many strips, from the edge, are furniture."""
    count, evidence = 0, 0.0
    for index, (strip, inner) in enumerate(itertools.pairwise(strips)):
        far = max(_depths(draft, leaf, at_top)[1] for draft in strip)
        depth = far / leaf.height
        gap = (min(_depths(draft, leaf, at_top)[0] for draft in inner) - far) / size
        is_number = all(patterns.PAGE_NUMBER.fullmatch(draft.text) for draft in strip)
        zone = _TOP_ZONE if at_top else _BOTTOM_ZONE
        if any(patterns.PAGE_NUMBER.fullmatch(draft.text) for draft in strip) and not index:
            zone = 0.25 if is_number else 0.17
            if is_number and not at_top and _is_under_short_page(strip, leaf, gap, size):
                return 1
        if depth > zone or any(_is_content(d, size, at_top) for d in strip):
            break
        score = _evidence(strip, size, at_top)
        score += (
            min(gap, 2.5) * 0.8
            - 1
            + (1.0 if depth < 0.065 else 0.5 if depth < 0.09 else -0.6 if depth > 0.11 else 0)
        )
        y = far if at_top else leaf.height - far
        if any(
            0 <= (rule.top - y) * (1 if at_top else -1) + 2 <= gap * size + 2
            and width(rule) > 0.5 * leaf.width
            for rule in leaf.level_rules
        ):
            score += 0.8
        if depth < 0.05 and strip[0].left > 0.8 * leaf.width and len(strip) == 1:
            score += 1.0  # a label in the corner
        if count:
            score -= 0.9
        if score + min(evidence, 0) > 0.3:
            count, evidence = index + 1, 0.0
        else:
            evidence += _evidence(strip, size, at_top)
    return count


def _is_under_short_page(number: list[Draft], leaf: Leaf, gap: float, size: float) -> bool:
    """Printed from a web page, the number follows the last line, wherever that is."""
    draft = number[0]
    return (
        len(number) == 1
        and len(draft.text) < 4
        and draft.look.size < 1.2 * size
        and abs(centre(draft) - leaf.width / 2) < size < leaf.width / 40
        and gap > 0.6
        and sum(other.lines for other in leaf.drafts) > 12
    )


def _is_content(draft: Draft, size: float, at_top: bool) -> bool:
    if draft.kind in ("table", "caption", "formula") or (draft.is_entry and draft.lines > 1):
        return True
    if draft.kind == "figure":
        return bool(draft.chart) or draft.bottom - draft.top > 7 * size
    if draft.look.tag[:1] == "H" or patterns.SOURCE_NOTE.match(draft.text):
        return True
    if (
        _AMOUNT.search(draft.text)
        and len(draft.text) < 70
        and not patterns.IMPRINT.search(draft.text)
    ):
        return True  # the last item or the total of a bill
    if _FIGURE.fullmatch(draft.text):
        return True  # a table's row, alone beyond a page break
    is_note = any(span["style"] == "sup" and not span["start"] for span in draft.spans)
    is_note |= not at_top and draft.marker.endswith(")") and len(draft.text) > 80
    return is_note or draft.lines > (3 if at_top else 5)


def _evidence(strip: list[Draft], size: float, at_top: bool) -> float:
    text = " ".join(draft.text for draft in strip)
    words = [draft for draft in strip if not patterns.PAGE_NUMBER.fullmatch(draft.text)]
    largest = max(draft.look.size for draft in words or strip) / size
    score = 0.0
    if len(words) < len(strip):
        score += 2.0 if largest < 1.45 else 0.5
    elif _EDGE_NUMBER.search(text) and not patterns.DIVISION.fullmatch(text):
        score += 0.7
    if patterns.IMPRINT.search(text):
        score += 1.0
    if all(draft.look.tag == "Artifact" for draft in strip):
        score += 1.5
    if largest < 0.95:
        score += 0.5
    elif largest > 1.12:
        score -= min(0.8 + 4 * (largest - 1.12), 3)
    if len(words) == len(strip) == 1:
        draft = strip[0]
        if (
            at_top
            and largest > 0.97
            and (draft.look.bold > 0.9 or patterns.SECTION_NUMBER.match(text))
        ):
            score -= 1.0
        if largest > 0.95 and (
            draft.kind in ("list_item", "code")
            or (draft.lines > 1 and len(text) > 90)
            or text[-1:] in ".:,?"
        ):
            score -= 1.4
        if not at_top and re.match(r"[\d*†]{1,3}\.? ?\w", text) and text.endswith("."):
            score -= 1.5
    elif any(
        draft.lines > 1 and len(draft.text) > 70 and draft.look.size > 0.95 * size
        for draft in words
    ):
        score -= 1.2
    return score + (0.4 if len(strip) > 1 and width(around(strip)) > 20 * size else 0)
