"""Chooses the lines that show a page's doubtful glyphs, and has them read."""

from collections import Counter
from itertools import groupby

import pypdfium2 as pdfium

from docparse.layout.scripts.bidi import BACKWARD
from docparse.options import Options
from docparse.readers.pdf.font_check import voting
from docparse.readers.pdf.font_check.line_ocr import Strip, read_strips
from docparse.readers.pdf.font_check.voting import Key, is_doubtful, key_of
from docparse.readers.pdf.frame import Frame
from docparse.readers.pdf.measures import OTHER_LINE, PHRASE_GAP
from docparse.readers.pdf.shaping.placing import PlacedGlyph

_LOOKS = 4  # lines in which one glyph is looked at, in a whole document
_MOST_LINES = 60  # of a page
_LEGIBLE = 0.8  # the share of a line's characters that OCR must expect to be right


def look_at_glyphs(
    glyphs: list[PlacedGlyph],
    looks: Counter[Key],
    source: pdfium.PdfPage,
    view: Frame,
    options: Options,
) -> bool:
    """Has OCR read the doubtful glyphs, and returns whether the text of any has changed.

    `looks` counts how often each has been read.
    """
    chosen: list[list[PlacedGlyph]] = []
    for line in _lines([g for g in glyphs if g.setting.cosine > 0 and not g.setting.sine]):
        doubtful = {key_of(glyph) for glyph in line if is_doubtful(glyph)}
        is_wordy = any(glyph.text.isalnum() for glyph in line)
        if is_wordy and len(chosen) < _MOST_LINES and any(looks[key] < _LOOKS for key in doubtful):
            looks.update(doubtful)
            chosen.append(line)
    if not chosen:
        return False
    readings, _ = read_strips(source, [_strip(line, view) for line in chosen], options)
    return voting.settle(chosen, [r.text if r.legibility > _LEGIBLE else "" for r in readings])


def _lines(glyphs: list[PlacedGlyph]) -> list[list[PlacedGlyph]]:
    """Returns the stretches of a line that have no wide gap, each from the left."""
    rows: list[list[PlacedGlyph]] = []
    for setting, group in groupby(glyphs, key=lambda glyph: glyph.setting):
        if not rows or abs(setting.across - rows[-1][0].setting.across) > OTHER_LINE * setting.size:
            rows.append([])
        rows[-1] += [glyph for glyph in group if not glyph.text.isspace()]
        if not rows[-1]:
            rows.pop()
    lines: list[list[PlacedGlyph]] = []
    for row in rows:
        if any(BACKWARD.search(glyph.text) for glyph in row):
            row = sorted((g for g in row if g.end > g.start), key=lambda glyph: glyph.start)
        for index, glyph in enumerate(row):
            if not index or abs(glyph.start - row[index - 1].end) > PHRASE_GAP * glyph.setting.size:
                lines.append([])
            lines[-1].append(glyph)
    return lines


def _strip(line: list[PlacedGlyph], view: Frame) -> Strip:
    main = max(line, key=lambda glyph: glyph.end - glyph.start).setting
    left, baseline = view.point(min(glyph.start for glyph in line), main.across)
    return Strip(left, view.point(max(glyph.end for glyph in line), 0)[0], baseline, main.size)
