"""Reads text glyph by glyph from the content streams, where PDFium's own text cannot be trusted.

PDFium drops marks that are drawn alone, reorders and mirrors right-to-left text in part, and does
not tell one glyph from another that has the same text. It still places and styles each object.
"""

import io
from itertools import chain
from typing import Any

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from docparse.page import ASCENT, DESCENT, Font
from docparse.readers.pdf import calls, fonts
from docparse.readers.pdf.boxes import overlapping
from docparse.readers.pdf.characters import COMPLEX, Characters, merged
from docparse.readers.pdf.objects import Objects, switched_off
from docparse.readers.pdf.pdfium_text import read_characters
from docparse.readers.pdf.runs import direction_of, styled_runs
from docparse.readers.pdf.shaping import indic
from docparse.readers.pdf.shaping.clusters import Cluster, clusters_of, visual_text
from docparse.readers.pdf.shaping.faces import UNKNOWN, Face
from docparse.readers.pdf.shaping.mending import mend
from docparse.readers.pdf.shaping.placing import PlacedGlyph, place
from docparse.readers.pdf.shaping.streams import Show, shows_of

_TOUCHING = 0.08  # font sizes between a space and the letter on its right
_NO_INK = "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"


class ContentReader:
    """Reads the glyphs of one document, whose fonts it decodes and corrects once."""

    def __init__(self, data: bytes, password: str | None) -> None:
        self._faces: dict[object, Face | None] = {}
        try:
            self._pdf: pikepdf.Pdf | None = pikepdf.open(io.BytesIO(data), password=password or "")
        except (pikepdf.PdfError, pikepdf.PasswordError):
            self._pdf = None

    def glyphs(self, number: int, objects: Objects) -> list[PlacedGlyph]:
        """Returns the glyphs in fonts that it can decode; none if it and PDFium disagree."""
        rows = np.flatnonzero(objects.kinds == raw.FPDF_PAGEOBJ_TEXT)
        handles = objects.handles[rows].tolist()
        own = list(map(calls.text_font, handles))
        described = {font: fonts.describe(font) for font in set(own)}
        is_special = {handle: _is_special(font) for handle, font in described.items()}
        try:
            shows = shows_of(self._pdf.pages[number - 1]) if self._pdf else []
            faces = list(map(self._face, shows))
            placed = [
                place(show, face, row, matrix, _is_unpainted(int(objects.handles[row])))
                for show, face, row, matrix, font in zip(
                    shows, faces, rows.tolist(), objects.full_matrices(rows), own, strict=True
                )
                if face and not is_special[font]
            ]
        except Exception:  # pikepdf and pdfminer raise whatever they meet in a broken page or font
            return []
        for face, font in dict(zip(faces, own, strict=True)).items():
            if face:
                face.name = described[font].name
        for face in {
            one[0].setting.face for one in placed if one and not one[0].setting.is_unpainted
        }:
            mend(face)
        return list(chain.from_iterable(placed))

    def _face(self, show: Show) -> Face | None:
        if (font := show.state.font) is None:
            return None
        if (key := font.objgen if font.is_indirect else font.unparse()) not in self._faces:
            self._faces[key] = Face(font) if Face.can_decode(font) else None
        return self._faces[key]


def _is_unpainted(handle: calls.Handle) -> bool:
    return bool(calls.text_render_mode(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _is_special(font: Font) -> bool:
    """Returns whether it is a symbol or maths font, whose codes are decoded by its name."""
    return font.math or fonts.has_own_codes(font) or fonts.is_drawing(font)


def with_glyphs(
    glyphs: list[PlacedGlyph], source: pdfium.PdfPage, objects: Objects
) -> Characters | None:
    """Returns the page's characters: from those glyphs, and from PDFium for its other objects."""
    # PDFium knows more encodings, so it keeps a plain font that has unknown glyphs.
    spanned = {glyph.setting.face for glyph in glyphs if glyph.setting.span}
    glyphs = [g for g in glyphs if g.setting.face in spanned or _is_worth_reading(g.setting.face)]
    taken = objects.handles[sorted({glyph.setting.row for glyph in glyphs})].tolist()
    with switched_off(taken):
        others = read_characters(source, objects, exact=True)
    own = _characters(clusters_of(glyphs), objects)
    return merged(own, others, objects) if own and others else own or others


def _is_worth_reading(face: Face) -> bool:
    text = "".join(face.texts.values())
    return UNKNOWN not in text or face.texts != face.stated or bool(COMPLEX.search(text))


def _characters(clusters: list[Cluster], objects: Objects) -> Characters | None:
    """Returns the clusters' characters, each with an equal share of its cluster's width."""
    texts = list(map(visual_text, clusters))
    if not (text := indic.in_logical_order("".join(texts))).strip():
        return None
    counts = np.fromiter(map(len, texts), int, len(texts))
    measures = np.array([(c.start, c.end, c.setting.row, *c.setting[-4:]) for c in clusters])
    start, end, row, size, cosine, sine, across = measures.repeat(counts, axis=0).T
    step = (end - start) / counts.repeat(counts)
    start = start + step * (np.arange(len(text)) - (counts.cumsum() - counts).repeat(counts))
    is_space = np.fromiter(map(str.isspace, text), bool, len(text))
    is_gap = is_space & ~_is_overprinted(is_space, start, step, across)
    is_spaced = _is_after_space(is_gap, start, start + step, across, size)
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()
    is_blank = np.isin(codes, list(map(ord, _NO_INK)))
    # A mark of direction takes no room from its neighbours.
    is_spaced[1:] |= is_spaced[:-1] & is_blank[:-1]
    if not len(kept := np.flatnonzero(~is_space & ~is_blank)):
        return None
    along = np.array([start, start + step] * 2)
    high = across + size * np.array([[-DESCENT], [-DESCENT], [ASCENT], [ASCENT]])
    xs, ys = along * cosine - high * sine, along * sine + high * cosine
    is_first = np.diff(row[kept], prepend=-1) != 0
    firsts = kept[is_first]
    origin = np.array([start * cosine - across * sine, start * sine + across * cosine]).T
    return Characters(
        codes=codes[kept],
        corners=np.array([xs.min(0), ys.min(0), xs.max(0), ys.max(0)]).T[kept],
        run=np.cumsum(is_first) - 1,
        space_before=is_spaced[kept],
        # Where a file has no spaces at all, narrower gaps count.
        gap_before=is_spaced[kept]
        | (~is_space.any() & (start - np.roll(start + step, 1) > 0))[kept],
        runs=styled_runs(
            objects.handles[row[firsts].astype(int)],
            size[firsts],
            direction_of(cosine[firsts], sine[firsts]),
            origin[firsts],
        ),
        is_visual=True,
    )


def _is_overprinted(
    is_space: NDArray[Any], start: NDArray[Any], width: NDArray[Any], across: NDArray[Any]
) -> NDArray[Any]:
    """Finds the spaces with a letter drawn on top, which is how Word draws a joiner."""
    letters = np.column_stack([start, across, start + width, across])[~is_space]
    covered = np.zeros(len(start), int)
    for share in (0.25, 0.75):
        points = np.tile(np.column_stack([start + share * width, across]), 2)[is_space]
        covered[np.flatnonzero(is_space)[overlapping(points, letters)[0]]] += 1
    return np.asarray(covered == 2)


def _is_after_space(
    is_space: NDArray[Any],
    start: NDArray[Any],
    end: NDArray[Any],
    across: NDArray[Any],
    size: NDArray[Any],
) -> NDArray[Any]:
    """Tells of each character whether a space stands on its left, whenever that was drawn."""
    found = np.append(False, is_space[:-1] & (start[:-1] != start[1:]))
    found[1:] &= (start[:-1] < start[1:]) | (np.abs(np.diff(across)) > size[1:])
    spaces = np.column_stack([end, across, end, across])[is_space]
    reach = _TOUCHING * size
    edges = np.column_stack([start - reach, across - reach, start + reach, across + reach])
    found[overlapping(edges, spaces)[0]] = True
    return found
