"""Warnings and errors are worded for the library and the command. On the page, their advice must
name a control that the page has."""

import re
from functools import cache
from importlib.util import find_spec

# What a message is about, and the name of the form's control for it. The first that fits.
_CONTROLS = {
    r"password": "password",
    r"page range|There is no \w+ \d+|fewer pages": "pages",
    r"ocr_images": "ocr_images",
    r"rapidocr": "ocr_engine",
    r"OCR is off|set OCR": "ocr",
    r"delimiter": "delimiter",
    r"encoding": "encoding",
}
_WORDING = {
    r"turn OCR on|set OCR to auto": "set OCR to Auto",
    r"(?<=not read), since OCR is off": "; set OCR to Auto to read it",
    r"the ocr_images option": "“Text in pictures” under More options",
    r"name (?:the|its) encoding": "set Encoding under More options",
    r"name the delimiter": "set Delimiter under More options",
    r"or for (Chinese or Japanese) the": r"or for \1 try the",
    r"the OCR engine rapidocr": "the OCR engine RapidOCR under More options",
    r"the built-in OCR": "the OCR engine docparse under More options",
}
_NOT_ON_THE_PAGE = r"\ba vision model|--[a-z]"
_CLAUSE = re.compile(r"(?=, (?:or|and) )")


@cache
def has_rapidocr() -> bool:
    return find_spec("rapidocr") is not None


def for_the_page(message: str) -> str:
    """A message is a cause and, after a semicolon, its cures. Those that the page lacks go."""
    for pattern, words in _WORDING.items():
        message = re.sub(pattern, words, message)
    lacking = re.compile(_NOT_ON_THE_PAGE + ("" if has_rapidocr() else "|RapidOCR"))
    cause, _, cures = message.partition("; ")
    if not lacking.search(cures):
        return message
    kept = "".join(cure for cure in _CLAUSE.split(cures.rstrip(".")) if not lacking.search(cure))
    return "; ".join(filter(None, [cause, re.sub(r"^, \w+ ", "", kept)])) + "."


def control_for(message: str) -> str | None:
    control = next((name for about, name in _CONTROLS.items() if re.search(about, message)), None)
    return None if control == "ocr_engine" and not has_rapidocr() else control
