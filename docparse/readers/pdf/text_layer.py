"""One PDF page to a `Page`, from its text layer and its drawings."""

import re
from functools import partial
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.page import Font, Page, Shape, Word
from docparse.readers.pdf.annotations import add_annotations
from docparse.readers.pdf.characters import Characters
from docparse.readers.pdf.drawings import read_drawings
from docparse.readers.pdf.fonts import is_drawing, is_icons
from docparse.readers.pdf.frame import Frame, shown_frame
from docparse.readers.pdf.glyphs import Glyphs
from docparse.readers.pdf.objects import read_objects
from docparse.readers.pdf.runs import SLANTED
from docparse.readers.pdf.sources import CharacterSource
from docparse.readers.pdf.structure import Tag, read_structure
from docparse.readers.pdf.ticks import add_ticks
from docparse.readers.pdf.visibility import Unseen, split_by_sight
from docparse.readers.pdf.visibility.layers import LayerSigns
from docparse.readers.pdf.visibility.passages import hidden_passages
from docparse.readers.pdf.words import find_words, slanted_phrases

_WORDS_OF_A_SIDEWAYS_TABLE = 12  # fewer are labels, for which the rules don't matter
_MOST_UNTAGGED = 0.1  # of the runs, for the order of the tags to stand for the drawing order
_OCR_LAYER = 0.5  # of the characters are unpainted, in the text layer that an OCR left
_UNNAMED = re.compile("[\ue000-\uf8ff\ufffd]")
_CLEAR_MAJORITY = 1.5  # times the text that runs as the page is shown


def read_text_layer(
    source: pdfium.PdfPage, number: int, layers: LayerSigns, text: CharacterSource
) -> tuple[Page, bool]:
    """Returns the page, and whether it draws text of which PDFium gives nothing."""
    view = shown_frame(source)
    objects = read_objects(source)
    characters = text.read(source, number, objects)
    main = _main_direction(characters, view.turns) if characters else view.turns

    def read_upright(exact: bool) -> Characters | None:
        """Reads the page turned upright: PDFium orders and spaces text as it is shown."""
        if main == view.turns:
            return text.read(source, number, objects, exact)
        source.set_rotation(90 * main)
        try:
            return text.read(source, number, objects, exact)
        finally:
            source.set_rotation(90 * view.turns)

    if main != view.turns:
        characters = read_upright(exact=False)
    frame = view._replace(turns=main)
    page = Page(number, *frame.size, "text-layer", to_view=partial(frame.moved, other=view))
    drawings, paints = read_drawings(objects, frame)
    page.rules, page.shapes, page.pictures = drawings.rules, drawings.shapes, drawings.pictures
    page.inks, page.is_dense = drawings.inks, drawings.is_dense
    unseen: Unseen = {}
    if characters:
        characters, unseen = split_by_sight(
            characters, objects, paints, source, layers, partial(read_upright, exact=True)
        )
    if characters and len(characters.codes):
        characters = _without_strokes(characters, page, frame)
        tags, page.descriptions = read_structure(source, objects, characters.runs.handles, frame)
        if [tag.role for tag in tags].count("") < _MOST_UNTAGGED * len(tags):
            ranks = np.array([tag.rank for tag in tags])
            characters = characters.take(np.argsort(ranks[characters.run], kind="stable"))
        directions = characters.runs.direction[characters.run]
        _add_words(page, characters.take(directions == main), frame, tags)
        for turns in sorted(set(directions[directions != main].tolist()) - {SLANTED}):
            other = view._replace(turns=turns)
            turned = Page(
                number, *other.size, "text-layer", to_view=partial(other.moved, other=view)
            )
            turned.to_main = partial(other.moved, other=frame)
            _add_words(turned, characters.take(directions == turns), other, tags)
            if len(turned.words) >= _WORDS_OF_A_SIDEWAYS_TABLE:
                turned.rules = [frame.moved(rule, other) for rule in page.rules]
            page.turned.append(turned)
        if (is_slanted := directions == SLANTED).any():
            page.slanted = slanted_phrases(characters.take(is_slanted), frame)
        page.is_recognised = bool(characters.runs.invisible[characters.run].mean() > _OCR_LAYER)
        if page.is_recognised:  # an OCR's choice of fonts is a guess
            plain = {f: Font(f.name, invisible=True) for f in characters.runs.fonts}
            for word in page.words:
                word.font = plain.get(word.font, word.font)
    page.hidden = hidden_passages(unseen, view)
    add_annotations(page, source, frame, layers)
    add_ticks(page, source, frame)
    if characters and (icons := set(filter(is_icons, characters.runs.fonts))):
        page.words = _without_icons(page.words, icons)
    return page, not characters and raw.FPDF_PAGEOBJ_TEXT in objects.kinds


def _add_words(page: Page, characters: Characters, frame: Frame, tags: list[Tag]) -> None:
    glyphs = None if characters.ink is None else Glyphs()
    page.words = find_words(characters, frame, tags, glyphs, page.rules)
    page.glyphs_of = glyphs.of if glyphs else None


def _without_icons(words: list[Word], icons: set[Font]) -> list[Word]:
    """Leaves out the words in those fonts, unless they are known as ticks or other signs."""
    # Without an empty box beside it, what looks like a ticked one is a calendar or the like.
    has_boxes = any(word.text == "☐" for word in words)
    is_icon = [
        word.font in icons
        and (bool(_UNNAMED.match(word.text)) or (word.text == "☒" and not has_boxes))
        for word in words
    ]
    for was_icon, (before, word) in zip(is_icon, pairwise(words), strict=False):
        word.glued &= before.glued or not was_icon
    return [word for word, dropped in zip(words, is_icon, strict=True) if not dropped]


def _main_direction(characters: Characters, shown: int) -> int:
    counts = np.bincount(characters.runs.direction[characters.run], minlength=SLANTED + 1)[:SLANTED]
    return int(counts.argmax()) if counts.max() > _CLEAR_MAJORITY * counts[shown] else shown


def _without_strokes(characters: Characters, page: Page, frame: Frame) -> Characters:
    """Moves the glyphs that are parts of a drawing to the page's shapes."""
    runs = characters.runs
    is_stroke = np.array(list(map(is_drawing, runs.fonts)))[runs.style][characters.run]
    if not is_stroke.any() or is_stroke.all():
        return characters
    boxes = frame.boxes(
        (characters.corners if characters.ink is None else characters.ink)[is_stroke]
    )
    page.shapes += [Shape._make((*box, False, None)) for box in boxes.tolist()]
    return characters.take(~is_stroke)
