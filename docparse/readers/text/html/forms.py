"""What a form's controls show: ticks, filled values and chosen options."""

from docparse.readers.office.xml import integer
from docparse.readers.text.html.element import Element

CONTROLS = ("input", "select", "textarea", "progress", "meter")
_TICKED = ("checkbox", "radio", "switch")
_UNSHOWN = ("hidden", "password", "file")


def tick(element: Element) -> str:
    """Returns ☒ or ☐ for a check box or a radio button, native or ARIA; else ""."""
    if element.tag == "input" and element.get("type").lower() in _TICKED:
        return "☒" if "checked" in element.attributes else "☐"
    if "aria-checked" in element.attributes and element.get("role") in _TICKED:
        return "☒" if element.get("aria-checked") == "true" else "☐"
    return ""


def shown_value(control: Element) -> str:
    """Returns the text that a control shows: its value, or its chosen options."""
    if control.tag == "textarea":
        return control.node.text()
    if control.tag in ("progress", "meter"):
        value, most = control.get("value"), control.get("max")
        return control.node.text().strip() or (f"{value}/{most}" if value and most else value)
    if control.tag == "input":
        kind = control.get("type").lower()
        return "" if kind in _UNSHOWN else control.get("alt" if kind == "image" else "value")
    options = control.node.css("option")
    chosen = [option for option in options if "selected" in option.attrs]
    if "multiple" not in control.attributes:
        is_menu = integer(control.get("size")) <= 1  # which shows its first, where a list has none
        usable = [option for option in options if is_menu and "disabled" not in option.attrs]
        chosen = chosen[-1:] or usable[:1]
    return ", ".join(" ".join((o.attrs.sget("label") or o.text()).split()) for o in chosen)
