"""Word's fields: a code that is never shown, then the result that is."""

import re
from dataclasses import dataclass

from docparse.readers.office.symbols import from_symbol_font
from docparse.readers.office.word.styles import is_on, value
from docparse.readers.office.xml import Element, W, integer


@dataclass
class Field:
    code: str = ""
    in_result: bool = False
    form: Element | None = None  # the `ffData` of a form field
    url: str = ""

    @property
    def name(self) -> str:
        return "".join(self.code.split()[:1]).upper()

    def start_result(self) -> None:
        self.in_result = True
        if self.name == "HYPERLINK":
            self.url = _address(self.code)

    def own_text(self) -> str:
        """What the field shows without storing it as a result."""
        if self.form is not None and (box := self.form.find(W + "checkBox")) is not None:
            state = box.find(W + "checked")
            return "☒" if is_on(box.find(W + "default") if state is None else state) else "☐"
        if self.form is not None and (menu := self.form.find(W + "ddList")) is not None:
            chosen = integer(value(menu, "result") or value(menu, "default"))
            entries = menu.findall(W + "listEntry")[chosen : chosen + 1]
            return "".join(entry.get(W + "val", "") for entry in entries)
        if self.in_result:
            return ""
        if self.name in ("MACROBUTTON", "GOTOBUTTON"):
            return "".join(self.code.split(None, 2)[2:]).strip()
        if self.name == "EQ":  # an old equation or a ruby; its text stands between the switches
            return re.sub(r'\\\* *(?:"[^"]*"|\S+)|\\[a-z]+ ?\d*', "", self.code.strip()[2:]).strip()
        if match := re.match(r'\s*SYMBOL (\d{1,4})(?:.*\\f "([^"]*)")?', self.code):
            return from_symbol_font(chr(int(match[1])), match[2])
        return ""


def _address(code: str) -> str:
    """Returns the address in a HYPERLINK field's code; "" for a place in the document itself."""
    arguments: dict[str, str] = {}
    switch = ""
    for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', code)[1:]:
        if re.fullmatch(r"\\[a-z*]", bare):
            switch = bare[1] if bare[1] in "lot*" else ""
        else:
            arguments.setdefault(switch, (quoted or bare).replace("\\\\", "\\"))
            switch = ""
    address = arguments.get("", "")
    return f"{address}#{arguments['l']}" if address and "l" in arguments else address
