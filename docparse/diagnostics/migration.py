"""Recovers the details of a warning that was stored as a sentence alone."""

import re
from collections.abc import Container

from docparse.document import WarningCode, WarningDetail

_PLACE = re.compile(
    r"(?P<place>(?:page|slide) (?P<page>[1-9]\d{0,8})|sheet (?P<sheet>[^:]*)|line \d+"
    r"|file|document): "
)
# The released wording of those codes that decide something. The first that fits counts.
_CODES: dict[str, WarningCode] = {
    r"^It was not read\. It is of a kind that": "part_unsupported",
    r"^It was not read\. ": "part_unread",
    r"the hidden option gives": "hidden_text",
    r"^a table may be misread": "table_doubt",
    r"could not be read as a table": "table_unread",
    r"^a chart may be misread": "chart_doubt",
    r"and OCR is off|without OCR": "ocr_off",
}


def detail_from_sentence(text: str, paths: Container[str]) -> WarningDetail:
    """Parses the place, and tells the code where it can. `paths` are those of the parts."""
    path, rest = _split_part(text, paths)
    found = _PLACE.match(rest)
    message = rest[found.end() :] if found else rest
    code = next((code for words, code in _CODES.items() if re.search(words, message)), None)
    place = found["place"] if found else "file"
    detail = WarningDetail(code=code or "other", place=place, message=message)
    if path:
        detail["part"] = path
    if found and found["page"]:
        detail["page"] = int(found["page"])
    if found and found["sheet"]:
        detail["sheet"] = found["sheet"]
    return detail


def _split_part(text: str, paths: Container[str]) -> tuple[str, str]:
    """Returns the path of the part that a sentence names, or "", and what follows it."""
    pieces = text.removeprefix("part ").split(": ")
    if not text.startswith("part ") or len(pieces) < 2:
        return "", text
    # A path may hold a colon itself, and a part that was not read is not among `paths`.
    counts = range(len(pieces) - 1, 0, -1)
    count = next((n for n in counts if ": ".join(pieces[:n]) in paths), 1)
    return ": ".join(pieces[:count]), ": ".join(pieces[count:])
