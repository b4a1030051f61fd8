"""Which readings to believe, and what to tell the user about the rest."""

import re
from statistics import fmean

from docparse.document import WarningCode
from docparse.ocr.detection import DetectedLine
from docparse.ocr.networks import UNREADABLE
from docparse.ocr.recognition import LineReading, Token

GAP = f"[{UNREADABLE}]"  # stands for a line that could not be read
_NOISE = 0.4  # the legibility under which a reading is a guess at something that is no print
_DOUBTFUL_PAGE = 0.75  # the confidence under which a page gets a warning
_MOST_GAPS = 2  # times the length of what was read, up to which lost lines are marked
_MUCH_FOREIGN = 0.1  # share of all lines, by length, from which an unknown script gets a warning
_WRITING = 0.6  # legibility times the detector's score, from which a line is surely text
_SHORT_PENALTY = 0.3  # legibility that one letter needs on top, and a longer line a share of
_CLEAR_LINE = 0.97  # the detector's score from which a long line is text, however it reads
_MOSTLY_FOREIGN = 0.6  # share of a line's length in an unknown script, from which it is given up
_GREEK_WORD = re.compile("[Α-ω]{3,}")  # RapidOCR knows the letters only as symbols, unaccented
_DASHED_RULE = re.compile("(?:[-–—_=] ?){5,}")
_LONGEST_SPECK = 4  # cap heights; what is shorter and unreadable is a speck or a mark


def is_writing(reading: LineReading) -> bool:
    """Whether it is surely text, even in a picture: it reads well, or is clearly a long line."""
    line = reading.line
    reads_well = reading.legibility * line.score > _WRITING + _SHORT_PENALTY / max(
        reading.letters, 1
    )
    return reads_well or (
        line.score > _CLEAR_LINE and line.length > 1.5 * _LONGEST_SPECK * line.cap
    )


def is_dashed_rule(reading: LineReading) -> bool:
    """Whether it is only a row of dashes, underscores or equals signs."""
    return bool(_DASHED_RULE.fullmatch(reading.text))


def is_believable(reading: LineReading) -> bool:
    """Whether a reading is good enough to keep.

    Specks and scribbles come out as a character or two, so a short reading must be surer.
    """
    foreign = sum(token.right - token.left for token in reading.tokens if UNREADABLE in token.text)
    if not reading.letters or foreign > _MOSTLY_FOREIGN * reading.line.length:
        return False
    penalty = 0 if reading.line.is_in_cell else _SHORT_PENALTY / reading.letters
    return reading.legibility > _NOISE + penalty


def confidence(readings: list[LineReading]) -> float:
    """The share of the words that are expected to be right."""
    tokens = [token for reading in readings for token in reading.tokens]
    return fmean([t.confidence for t in tokens], [t.words for t in tokens]) if tokens else 0


def lost_lines(unread: list[LineReading], kept: list[LineReading]) -> list[LineReading]:
    """The `unread` lines that are more than a speck, and were not read as part of another."""
    long = [
        reading for reading in unread if reading.line.length > _LONGEST_SPECK * reading.line.cap
    ]
    return [r for r in long if not any(_passes_through(other.line, r.line) for other in kept)]


def _passes_through(line: DetectedLine, piece: DetectedLine) -> bool:
    x = (piece.left + piece.right) / 2
    return (
        line.left < x < line.right
        and abs(line.baseline_at(x) - piece.baseline_at(x)) < line.cap / 2
    )


def gaps_for(lost: list[LineReading], kept: list[LineReading]) -> list[LineReading]:
    """A mark in the place of each lost line, unless they would be most of the page."""
    if _extent(lost) > _MOST_GAPS * _extent(kept):
        return []
    return [LineReading(r.line, [Token(GAP, r.line.left, r.line.right, 0)]) for r in lost]


def page_doubt(
    kept: list[LineReading], lost: list[LineReading], has_ink: bool, engine: str
) -> tuple[WarningCode, str, list[LineReading]] | None:
    """Returns the one warning that says most about a page: its code, message and lines."""
    cure = "try a sharper scan, or a vision model (--vlm)."
    foreign = [r for r in kept + lost if any(UNREADABLE in token.text for token in r.tokens)]
    if foreign and _extent(foreign) > _MUCH_FOREIGN * _extent(kept + lost):
        fault = "some text is in a script or a hand that OCR cannot read, and was left out"
        return "text_unread", f"{fault}; try a vision model (--vlm).", foreign
    text = " ".join(token.text for reading in kept for token in reading.tokens)
    if engine == "rapidocr" and len(_GREEK_WORD.findall(text)) > 2:
        fault = "it has Greek text, of which rapidocr drops many letters"
        greek = [reading for reading in kept if _GREEK_WORD.search(reading.text)]
        return "ocr_doubt", f"{fault}; use the built-in OCR.", greek
    if kept and confidence(kept) < _DOUBTFUL_PAGE:
        weak = [reading for reading in kept if confidence([reading]) < _DOUBTFUL_PAGE]
        return "ocr_doubt", f"the text is hard to read, so expect errors; {cure}", weak
    if lost:
        count = "1 line" if len(lost) == 1 else f"{len(lost)} lines"
        return "text_unread", f"{count} could not be read; {cure}", lost
    if has_ink and not any(map(str.isalnum, text)):
        fault = "it is not blank, but no printed text was found"
        return "text_unread", f"{fault}; if it has some, {cure}", []
    return None


def _extent(readings: list[LineReading]) -> float:
    """The length of the lines, in cap heights."""
    return sum(reading.line.length / reading.line.cap for reading in readings)
