"""The segments that no finder took, as paragraphs."""

from docparse.layout.draft import Draft
from docparse.layout.geometry import BoxIndex
from docparse.layout.survey import Survey
from docparse.layout.survey.panels import ends_of, sides_of
from docparse.layout.survey.segments import Segment
from docparse.layout.text.bullets import find_drawn_bullets
from docparse.layout.text.key_figures import with_key_figures
from docparse.layout.text.kinds import draft_paragraph
from docparse.layout.text.lines import find_lines
from docparse.layout.text.paragraphs import find_paragraphs
from docparse.layout.text.side_labels import part_labels
from docparse.page import Box


def draft_text(segments: list[Segment], survey: Survey, panels: list[Box]) -> list[Draft]:
    """Makes paragraphs, of which none crosses a rule or the edge of one of the `panels`."""
    for segment, bullet in find_drawn_bullets(segments, survey.page).items():
        segment.prepend(bullet)
    segments, cuts = part_labels(segments)
    lines = find_lines(segments, survey.prose, survey.drawn.upright + sides_of(panels) + cuts)
    rules = BoxIndex(survey.drawn.level + ends_of(panels, survey.size))
    paragraphs = with_key_figures(find_paragraphs(lines, rules, survey.is_recognised), survey.size)
    return [draft_paragraph(paragraph, survey.vocabulary) for paragraph in paragraphs]
