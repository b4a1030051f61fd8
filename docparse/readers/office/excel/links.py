"""Links that a cell makes with the HYPERLINK function."""

import re

from docparse.document import Span
from docparse.readers.office.excel.cells import Rows, area

_TERM = r'"(?:[^"]|"")*+"|\$?[A-Z]{1,3}\$?\d+'  # a text, or a cell of the same sheet
_TEXT = rf"(?:{_TERM})(?:\s*&\s*(?:{_TERM}))*+"
_HYPERLINK = re.compile(rf"=\+?\s*HYPERLINK\(\s*({_TEXT})\s*(?:,\s*(.+?)\s*)?\)\s*", re.I | re.S)


def link_formulas(formulas: dict[str, str], rows: Rows) -> set[str]:
    """Gives those cells their link. Returns the ones that had no stored text, and now have it."""
    computed = set()
    for name, formula in formulas.items():
        if not (call := _HYPERLINK.fullmatch(formula)) or not (place := area(name)):
            continue
        cell, url = rows.get(place.top, {}).get(place.left), _text(call[1], rows)
        if not cell or not url:
            continue
        label = call[2] or call[1]
        if cell.text in (formula, "0") and re.fullmatch(_TEXT, label, re.I):
            text = _text(label, rows) or url
            cell = cell._replace(text=text, value=text, is_number=False)
            computed.add(name)
        if not url.startswith("#"):  # which is a place in the workbook
            link = Span(start=0, end=len(cell.text), style="link", url=url)
            cell = cell._replace(spans=[*(cell.spans or ()), link])
        rows[place.top][place.left] = cell
    return computed


def _text(expression: str, rows: Rows) -> str:
    """Evaluates texts and cells joined by `&`; "" if one of the cells has no value."""
    parts = []
    for term in re.findall(_TERM, expression, re.I):
        if not (place := area(term)):
            parts.append(term[1:-1].replace('""', '"'))
        elif (cell := rows.get(place.top, {}).get(place.left)) and cell.value is not None:
            parts.append(str(cell.value))
        else:
            return ""
    return "".join(parts)
