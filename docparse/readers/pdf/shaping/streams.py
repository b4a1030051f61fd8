"""The strings that a page shows, as its content streams give them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pikepdf

from docparse.readers.pdf.objects import DEEPEST_FORM

_OPERATORS = "q Q Tf Tc Tw Tj TJ ' \" BMC BDC EMC Do"


class State(NamedTuple):
    font: pikepdf.Object | None = None
    size: float = 0.0
    character_spacing: float = 0.0
    word_spacing: float = 0.0


class Span(NamedTuple):
    """Marked content with an /ActualText, which stands for all the glyphs within it."""

    text: str


class Show(NamedTuple):
    """One operator that shows text. PDFium makes one text object of each."""

    parts: list[bytes | float]  # strings, and the steps back between them in 1/1000 of the size
    state: State
    span: Span | None


def shows_of(page: pikepdf.Page) -> list[Show]:
    """Returns each operator that shows text on the page or in its forms, in drawing order."""
    return list(_shows(page, page.obj.get("/Resources", {}), State(), None, ()))


def _shows(
    owner: Any, resources: Any, state: State, span: Span | None, forms: tuple[object, ...]
) -> Iterator[Show]:
    saved: list[State] = []
    spans = [span]
    fonts = dict(resources.get("/Font", {}).items())
    for instruction in pikepdf.parse_content_stream(owner, _OPERATORS):
        operands: Any = instruction.operands
        match str(instruction.operator):
            case "Tj" | "TJ" | "'" | '"' as operator if operands:
                if operator == '"':
                    word, character = map(float, operands[:2])
                    state = state._replace(word_spacing=word, character_spacing=character)
                if parts := _parts(operands[-1] if operator == "TJ" else [operands[-1]]):
                    yield Show(parts, state, spans[-1])
            case "BMC":
                spans.append(spans[-1])
            case "BDC":
                spans.append(spans[-1] or _span(operands[-1], resources))
            case "EMC" if len(spans) > 1:
                spans.pop()
            case "q":
                saved.append(state)
            case "Q" if saved:
                state = saved.pop()
            case "Tf":
                state = state._replace(font=fonts.get(str(operands[0])), size=float(operands[1]))
            case "Tc":
                state = state._replace(character_spacing=float(operands[0]))
            case "Tw":
                state = state._replace(word_spacing=float(operands[0]))
            case "Do":
                form = resources.get("/XObject", {}).get(str(operands[0]))
                is_form = form is not None and form.get("/Subtype") == "/Form"
                if is_form and form.objgen not in forms and len(forms) < DEEPEST_FORM:
                    own = form.get("/Resources", resources)
                    yield from _shows(form, own, state, spans[-1], (*forms, form.objgen))


def _parts(items: Any) -> list[bytes | float]:
    """Returns the strings and the steps between them. An earlier step only moves the object."""
    parts: list[bytes | float] = []
    for item in items:
        if isinstance(item, pikepdf.String):
            if string := bytes(item):
                parts.append(string)
        elif parts:
            parts.append(float(item))
    return parts


def _span(properties: Any, resources: Any) -> Span | None:
    if isinstance(properties, pikepdf.Name):
        properties = resources.get("/Properties", {}).get(str(properties))
    if isinstance(properties, pikepdf.Dictionary) and "/ActualText" in properties:
        return Span(str(properties["/ActualText"]))
    return None
