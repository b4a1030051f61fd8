"""Which readings to believe, and what to tell the user about the rest."""

from docparse.ocr.networks import UNREADABLE
from docparse.ocr.recognition import Reading

_NOISE = 0.4  # less legibility than this is a guess at something that is no print
_DOUBTFUL_PAGE = 0.85
_LINE = 4  # cap heights; what is shorter and unreadable is a speck or a mark


def is_believable(reading: Reading) -> bool:
    """Specks and scribbles come out as a character or two, so a short reading must be surer."""
    foreign = sum(token.right - token.left for token in reading.tokens if UNREADABLE in token.text)
    if not reading.letters or foreign > 0.6 * reading.line.length:
        return False
    return reading.legibility * reading.line.score > _NOISE + 0.25 / reading.letters


def page_doubts(kept: list[Reading], unread: list[Reading], has_ink: bool) -> list[str]:
    lost = [reading for reading in unread if reading.line.length > _LINE * reading.line.cap]
    foreign = [r for r in kept + lost if any(UNREADABLE in token.text for token in r.tokens)]
    letters = sum(reading.letters for reading in kept)
    if foreign and _extent(foreign) > 0.1 * _extent(kept + lost):
        return [
            "some text is handwritten or in a script that this OCR model cannot read; "
            "for Chinese, Japanese or Greek, try the OCR engine rapidocr."
        ]
    if letters and sum(r.sure_letters for r in kept) < _DOUBTFUL_PAGE * letters:
        return [
            "the text is hard to read, so expect errors; handwriting is not supported, "
            "and print reads better from a sharper scan."
        ]
    if lost:
        count = "1 line" if len(lost) == 1 else f"{len(lost)} lines"
        return [
            f"{count} could not be read, perhaps handwriting or another script; "
            "try a sharper scan, or the OCR engine rapidocr."
        ]
    if has_ink and not kept:
        return [
            "it is not blank, but no printed text was found; if it has some, try a sharper scan."
        ]
    return []


def _extent(readings: list[Reading]) -> float:
    return sum(reading.line.length / reading.line.cap for reading in readings)
