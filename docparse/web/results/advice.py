"""Rewords the advice in warnings and errors, so that it names the controls that the page has."""

import re

from docparse.document import WarningCode, WarningDetail

# The name of the form's control that answers a warning.
_CONTROLS: dict[WarningCode, str] = {
    "ocr_off": "ocr",
    "picture_skipped": "ocr",
    "hidden_text": "hidden",
    "tracked_changes": "changes",
    "pages_ignored": "pages",
    "delimiter": "delimiter",
    "encoding": "encoding",
}
# These pass on an error, or have a cure that depends on the options.
_CURE_VARIES = ("part_unread", "parts_skipped", "no_text", "wrong_characters")
# Errors have no codes, so they go by the option that they name. The first that fits counts.
_CONTROLS_BY_WORDS = {
    r"password": "password",
    r"page range|There is no \w+ \d+|fewer pages|pages were chosen": "pages",
    r"ocr_images": "ocr_images",
    r"the attachments option": "no_attachments",
    r"OCR is off|set OCR|turn OCR on": "ocr",
    r"delimiter": "delimiter",
    r"encoding": "encoding",
}
_WORDING = {
    r"turn OCR on|set OCR to auto": "set OCR to Auto",
    r"(?<=not read), since OCR is off": "; set OCR to Auto to read it",
    r"the ocr_images option": "“Text in pictures” under More options",
    r"name (?:the|its) encoding": "set Encoding under More options",
    r"name the delimiter": "set Delimiter under More options",
    r"the hidden option": "“Hidden text” under More options",
    r"the changes option": "“Tracked changes” under More options",
    r"the attachments option is off": "“Leave attachments out” is ticked under More options",
}
_NOT_ON_THE_PAGE = re.compile(r"\ba vision model|--[a-z]")
_CLAUSE = re.compile(r"(?=, (?:or|and) )")


def for_the_page(message: str) -> str:
    """Returns the message with only those cures, after its semicolon, that the page offers."""
    for pattern, words in _WORDING.items():
        message = re.sub(pattern, words, message)
    cause, _, cures = message.partition("; ")
    if not _NOT_ON_THE_PAGE.search(cures):
        return message
    kept = "".join(
        cure for cure in _CLAUSE.split(cures.rstrip(".")) if not _NOT_ON_THE_PAGE.search(cure)
    )
    return "; ".join(filter(None, [cause, re.sub(r"^, \w+ ", "", kept)])) + "."


def control_for_warning(warning: WarningDetail) -> str | None:
    """Returns the name of the control that answers a warning, if one does."""
    if warning["code"] in _CURE_VARIES:
        return control_for_error(warning["message"])
    return _CONTROLS.get(warning["code"])


def control_for_error(message: str) -> str | None:
    """Returns the name of the control that a message advises, if it does."""
    return next((name for at, name in _CONTROLS_BY_WORDS.items() if re.search(at, message)), None)
