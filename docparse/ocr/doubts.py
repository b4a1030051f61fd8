"""Which readings to believe, and what to tell the user about the rest."""

import re
from statistics import fmean

from docparse.document import WarningCode
from docparse.ocr.detection import Line
from docparse.ocr.networks import UNREADABLE
from docparse.ocr.recognition import Reading, Token

GAP = f"[{UNREADABLE}]"  # stands for a line that could not be read
_NOISE = 0.4  # less legibility than this is a guess at something that is no print
_DOUBTFUL_PAGE = 0.75  # confidence
_MOST_GAPS = 2  # times the length of what was read, up to which lost lines are marked
_MUCH_FOREIGN = 0.1  # of the length of all lines
_GREEK_WORD = re.compile("[Α-ω]{3,}")  # RapidOCR knows the letters only as symbols, unaccented
_DASHED_RULE = re.compile("(?:[-–—_] ?){5,}")
_LINE = 4  # cap heights; what is shorter and unreadable is a speck or a mark


def is_writing(reading: Reading) -> bool:
    """Beyond doubt, even inside a picture: it reads well, or it is long and clearly a line."""
    line = reading.line
    reads_well = reading.legibility * line.score > 0.6 + 0.3 / max(reading.letters, 1)
    return reads_well or (line.score > 0.97 and line.length > 1.5 * _LINE * line.cap)


def is_dashed_rule(reading: Reading) -> bool:
    return bool(_DASHED_RULE.fullmatch(reading.text))


def is_believable(reading: Reading) -> bool:
    """Specks and scribbles come out as a character or two, so a short reading must be surer."""
    foreign = sum(token.right - token.left for token in reading.tokens if UNREADABLE in token.text)
    if not reading.letters or foreign > 0.6 * reading.line.length:
        return False
    return reading.legibility > _NOISE + (0 if reading.line.has_walls else 0.3 / reading.letters)


def confidence(readings: list[Reading]) -> float:
    """The share of the words that are expected to be right."""
    tokens = [token for reading in readings for token in reading.tokens]
    return fmean([t.confidence for t in tokens], [t.words for t in tokens]) if tokens else 0


def lost_lines(unread: list[Reading], kept: list[Reading]) -> list[Reading]:
    """Those that are more than a mark, and whose middle was not read as part of another line."""
    long = [reading for reading in unread if reading.line.length > _LINE * reading.line.cap]
    return [r for r in long if not any(_passes_through(other.line, r.line) for other in kept)]


def _passes_through(line: Line, piece: Line) -> bool:
    x = (piece.left + piece.right) / 2
    return (
        line.left < x < line.right
        and abs(line.baseline_at(x) - piece.baseline_at(x)) < line.cap / 2
    )


def gaps_for(lost: list[Reading], kept: list[Reading]) -> list[Reading]:
    """A mark in the place of each lost line, unless they would be most of the page."""
    if _extent(lost) > _MOST_GAPS * _extent(kept):
        return []
    return [Reading(r.line, [Token(GAP, r.line.left, r.line.right, 0)]) for r in lost]


def page_doubt(
    kept: list[Reading], lost: list[Reading], has_ink: bool, engine: str
) -> tuple[WarningCode, str, list[Reading]] | None:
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
    if has_ink and not kept:
        fault = "it is not blank, but no printed text was found"
        return "text_unread", f"{fault}; if it has some, {cure}", []
    return None


def _extent(readings: list[Reading]) -> float:
    return sum(reading.line.length / reading.line.cap for reading in readings)
