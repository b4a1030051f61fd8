"""Reads the fields of an interactive form: their kinds, names and the values that they show."""

import ctypes
import re
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from docparse.document import FieldKind
from docparse.page import Box, Widget
from docparse.readers.pdf.calls import read_string

_KINDS: dict[int, FieldKind] = {
    raw.FPDF_FORMFIELD_TEXTFIELD: "text",
    raw.FPDF_FORMFIELD_CHECKBOX: "checkbox",
    raw.FPDF_FORMFIELD_RADIOBUTTON: "radio",
    raw.FPDF_FORMFIELD_COMBOBOX: "choice",
    raw.FPDF_FORMFIELD_LISTBOX: "choice",
    raw.FPDF_FORMFIELD_SIGNATURE: "signature",
}
_TYPES: dict[str, FieldKind] = {"Btn": "checkbox", "Ch": "choice", "Sig": "signature"}
_PASSWORD = 1 << 13  # the field flag of a text that is shown as dots
_RADIO = 1 << 15  # the field flag of a set of option buttons
_PUSH_BUTTON = 1 << 16  # the field flag of a button that keeps no value
_SHOWN_TEXT = re.compile(r"\(((?:[ -'*-\[\]-~]|\\[()])*)\)\s*Tj")  # a string of plain ASCII


def read_widget(pdf: pdfium.PdfDocument, annotation: Any, box: Box) -> Widget | None:
    """Gives None for a push button, which holds nothing."""
    form = pdf.formenv
    if not form or (code := raw.FPDFAnnot_GetFormFieldType(form, annotation)) < 0:
        return _without_form(annotation, box)
    if not (kind := _KINDS.get(code)):
        return None
    stored = read_string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
    value: str | bool | list[str]
    if kind in ("checkbox", "radio"):
        value = bool(raw.FPDFAnnot_IsChecked(form, annotation)) or _is_set_by_value(annotation)
    elif kind == "choice":
        value = _chosen(form, annotation) or [stored]  # a combo box also takes typed text
        value = [text.strip() for text in value if text.strip()]
    elif kind == "signature" or raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & _PASSWORD:
        value = ""
    else:
        value = stored and _as_formatted(form, annotation, stored)
    name = read_string(raw.FPDFAnnot_GetFormFieldName, form, annotation)
    tooltip = read_string(raw.FPDFAnnot_GetFormFieldAlternateName, form, annotation)
    return Widget(*box, kind, value, name, tooltip)


def _without_form(annotation: Any, box: Box) -> Widget | None:
    """Reads the annotation's own keys: a file put together from others can lose its form."""
    number = ctypes.c_float()
    raw.FPDFAnnot_GetNumberValue(annotation, b"Ff", number)
    flags, state = int(number.value), _key(annotation, b"AS")
    kind = _TYPES.get(_key(annotation, b"FT"), "checkbox" if state else "text")
    value: str | bool | list[str] = _key(annotation, b"V")
    if kind == "checkbox":
        if flags & _PUSH_BUTTON:
            return None
        kind, value = "radio" if flags & _RADIO else kind, (state or value) not in ("", "Off")
    elif kind == "choice":
        value = [str(value)] if value else []
    elif flags & _PASSWORD:
        value = ""
    return Widget(*box, kind, value, _key(annotation, b"T"), _key(annotation, b"TU"))


def _key(annotation: Any, key: bytes) -> str:
    return read_string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _is_set_by_value(annotation: Any) -> bool:
    """A viewer goes by a box's own value where it has no appearance state."""
    return not _key(annotation, b"AS") and _key(annotation, b"V") not in ("", "Off")


def _chosen(form: Any, annotation: Any) -> list[str]:
    return [
        read_string(raw.FPDFAnnot_GetOptionLabel, form, annotation, index)
        for index in range(raw.FPDFAnnot_GetOptionCount(form, annotation))
        if raw.FPDFAnnot_IsOptionSelected(form, annotation, index)
    ]


def _as_formatted(form: Any, annotation: Any, stored: str) -> str:
    """Gives a value as its field's script shows it: 25% for 0.25. The appearance has the result."""
    script = raw.FPDFAnnot_GetFormAdditionalActionJavaScript
    if read_string(script, form, annotation, raw.FPDF_ANNOT_AACTION_FORMAT):
        drawn = read_string(raw.FPDFAnnot_GetAP, annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
        shown = "".join(_SHOWN_TEXT.findall(drawn)).replace("\\", "").strip()
        # A program that fills a form may leave the appearance of an earlier value.
        if _digits(shown) and _digits(shown) == _digits(stored):
            return shown
    return stored.replace("\r\n", "\n").replace("\r", "\n").strip()


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text)).strip("0")
