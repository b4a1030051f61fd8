"""Rules out, quickly, the pages that have no sign of a form."""

from collections.abc import Iterator
from itertools import islice

from docparse.layout.forms.blanks import is_input_sized, is_under_label, is_underlined, starts_after
from docparse.layout.forms.combs import find_combs
from docparse.layout.forms.measures import FAR, FEWEST_FIELDS, LARGER
from docparse.layout.forms.open_labels import open_rooms
from docparse.layout.forms.overprint import count_on_rules, overprinted_styles
from docparse.layout.forms.pieces import BOXES, is_data, text_piece
from docparse.layout.geometry import around
from docparse.layout.survey import Survey
from docparse.layout.survey.segments import Segment
from docparse.page import Page

_ROOM = 1.2  # font sizes under a label, in its box
_SMALLEST_TYPE = 4.5  # points; less is a drawing's lettering
_LONGEST_LABEL = 90  # characters of a label in the corner of a box


def has_fields(page: Page) -> bool:
    """Whether a page is interactive. A digital signature alone, as on a statute, makes no form."""
    return any(widget.kind != "signature" for widget in page.widgets)


def may_be_form(survey: Survey) -> bool:
    """Whether a page has fields, typed blanks or boxes, or enough rules that could be blanks."""
    text = "".join([line.text for line in survey.segments])
    if has_fields(survey.page) or "___" in text:
        return True
    if any(line.is_caption_of("figure", "table") for line in survey.segments):
        return False  # its boxes and lines are those of a figure or a table
    if any(sign in text for sign in ("……", "......", *BOXES)):
        return True
    if text.count(":") + text.count("：") >= FEWEST_FIELDS and open_rooms(survey):
        return True
    if len(survey.ruling.level) < 2 or survey.size < _SMALLEST_TYPE:
        return False
    if any(islice(_signs(survey), FEWEST_FIELDS - 1, None)):
        return True
    return count_on_rules(overprinted_styles(survey), survey) >= FEWEST_FIELDS


def _signs(survey: Survey) -> Iterator[bool]:
    """Yields once for each line after a word, comb, empty box and label in a box's corner."""
    size = survey.size
    for rule in survey.drawn.level:
        near = survey.text.touching(
            rule.left - FAR * size, rule.top - size / 2, rule.left, rule.top
        )
        if (
            near
            and any(
                starts_after(rule, word, is_empty=word is line.words[-1] and not line.following)
                and not is_underlined(word, rule, survey.level)
                for line in near
                for word in line.words
            )
        ) or is_under_label(rule, survey):
            yield True
    yield from (True for _ in find_combs(survey.drawn.upright, survey.page.rules))
    for ruling in survey.networks:
        lines = survey.text.within(box := around(ruling.level + ruling.upright))
        if not lines and is_input_sized(box, size):
            yield True
        for line in lines:
            if (
                len(line.text) < _LONGEST_LABEL
                and line.text[-2:].strip(".):").isalpha()
                and _heads_a_box(line, survey)
            ):
                yield True


def _heads_a_box(line: Segment, survey: Survey) -> bool:
    x, size = line.left + 1, line.size
    rules = survey.level.touching(x, line.top - size, x, line.bottom + _ROOM * size)
    if not rules or rules[0].top > line.baseline:
        return False
    if any(rule.top > line.top + size / 2 and rule.top < line.bottom + size for rule in rules):
        return ":" in line.text
    right = line.following.left if line.following else line.right + size
    under = survey.text.touching(
        line.left, line.bottom + size / 2, right - 1, line.bottom + _ROOM * size
    )
    return not under or any(
        other.size > LARGER * size
        or other.words[0].font != line.words[-1].font
        or survey.is_recognised
        or is_data(text_piece(other.words, 0))
        for other in under
    )
