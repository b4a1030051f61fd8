"""Made-up A4 pages whose text, headings and tables are known."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from PIL import Image, ImageDraw, ImageFont

from docparse.bench import press, text

DPI = 200  # at which a sheet is printed
_WIDTH = 1654  # pixels across A4
_HEIGHT = 2339  # and down it
_MARGIN = 170  # pixels around its text
_GUTTER = 70  # pixels between its columns

Rows = list[list[str]]


@dataclass
class Sheet:
    image: Image.Image
    passages: list[str] = field(default_factory=list)  # all text, in reading order
    headings: list[str] = field(default_factory=list)
    tables: list[Rows] = field(default_factory=list)


def make_sheet(seed: int) -> Sheet:
    """Returns a page with headings, lists and tables. Every third is in two columns."""
    rng = Random(f"sheet {seed}")
    pen = _Pen(rng, press.FAMILIES[seed % 2])
    pen.heading(text.phrase(rng, 3), rng.uniform(1.8, 2.2))
    top, section = pen.y, 0
    columns = 2 if seed % 3 == 2 else 1
    pen.width = (pen.width - _GUTTER * (columns - 1)) // columns
    for column in range(columns):
        pen.x, pen.y = _MARGIN + column * (pen.width + _GUTTER), top
        while pen.y < _HEIGHT - _MARGIN - 22 * pen.size:
            section += 1
            pen.heading(f"{section}. {text.phrase(rng, 2)}", 1.3)
            pen.paragraph(" ".join(text.sentence(rng) for _ in range(4 - columns)))
            rng.choice((pen.list, pen.ruled_table, pen.key_values))()
    return pen.sheet


def make_prose_sheet(rng: Random, family: str, sentences: Sequence[str]) -> Sheet:
    """Returns a page with each sentence once, in paragraphs under headings."""
    pen = _Pen(rng, family)
    shuffled = rng.sample(sentences, len(sentences))
    for start in range(0, len(shuffled), 4):
        pen.heading(" ".join(shuffled[start].split()[:3]).rstrip(",:"), 1.3)
        pen.paragraph(" ".join(shuffled[start : start + 4]))
    return pen.sheet


class _Pen:
    def __init__(self, rng: Random, family: str) -> None:
        self._rng, self._family = rng, family
        self.sheet = Sheet(Image.new("L", (_WIDTH, _HEIGHT), 255))
        self._draw = ImageDraw.Draw(self.sheet.image)
        self.size = round(rng.choice((10, 11, 12)) * DPI / 72)
        self.x, self.y, self.width = _MARGIN, float(_MARGIN), _WIDTH - 2 * _MARGIN
        self._body, self._bold = (press.font(family, s, self.size) for s in ("Regular", "Bold"))

    def heading(self, words: str, scale: float) -> None:
        self.y += 0.6 * self.size
        self._write(words, 0, press.font(self._family, "Bold", round(self.size * scale)))
        self.y += 1.6 * self.size * scale
        self.sheet.headings.append(words)

    def paragraph(self, words: str, indent: float = 0, after: float = 0.7) -> None:
        line = ""
        for word in words.split():
            if self._body.getlength(f"{line} {word}") > self.width - indent:
                self._write(line, indent, self._body)
                self.y, line = self.y + 1.3 * self.size, ""
            line = f"{line} {word}".strip()
        self._write(line, indent, self._body)
        self.y += (1.3 + after) * self.size

    def list(self) -> None:
        is_numbered = self._rng.random() < 0.5
        for number in range(1, self._rng.randint(3, 4) + 1):
            self._write(f"{number}." if is_numbered else "•", self.size, self._body)
            words = " ".join(text.sentence(self._rng).split()[:12])
            self.paragraph(words, indent=2.5 * self.size, after=0.2)
        self.y += 0.5 * self.size

    def ruled_table(self) -> None:
        rng = self._rng
        columns = min(rng.randint(3, 5), self.width // (8 * self.size)) or 1
        rows = [text.labels(rng, columns)] + [
            [text.phrase(rng, 1), *(text.figure(rng) for _ in range(columns - 1))]
            for _ in range(rng.randint(3, 5))
        ]
        step, pad = self.width / columns, 0.4 * self.size
        for row in rows:
            for column, cell in enumerate(row):
                left = self.x + column * step
                self._draw.rectangle((left, self.y, left + step, self.y + 1.8 * self.size), None, 0)
                self._write(
                    cell, column * step + pad, self._bold if row is rows[0] else self._body, pad
                )
            self.y += 1.8 * self.size
        self.y += self.size
        self.sheet.tables.append(rows)

    def key_values(self) -> None:
        """Draws a table of labels and values, with no rules."""
        rows = [
            [key, text.value(self._rng)] for key in text.labels(self._rng, self._rng.randint(4, 6))
        ]
        for key, value in rows:
            self._write(key, 0, self._bold)
            self._write(value, min(12 * self.size, 0.42 * self.width), self._body)
            self.y += 1.5 * self.size
        self.y += 0.7 * self.size
        self.sheet.tables.append(rows)

    def _write(self, words: str, x: float, font: ImageFont.FreeTypeFont, drop: float = 0) -> None:
        place = (self.x + x, round(self.y + drop + 0.8 * font.size))
        self._draw.text(place, words, 0, font, anchor="ls")
        self.sheet.passages.append(words)
