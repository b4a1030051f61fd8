"""Finds the annotations on layers that are switched off, which PDFium does not tell."""

from typing import Any

from docparse.readers.pdf.second_reader import find_pages


def on_hidden_layers(data: bytes, password: str | None, number: int) -> set[int]:
    """Returns the indexes of such annotations on page `number`, if the second reader can tell."""
    from pdfminer.pdftypes import dict_value, list_value

    try:
        page = find_pages(data, password)[number - 1].page_obj
        layers = dict_value(page.doc.catalog.get("OCProperties", {}))
        view = dict_value(layers.get("D", {}))
        off = _numbers(view.get("OFF", []))
        if getattr(view.get("BaseState"), "name", "") == "OFF":
            off = _numbers(layers.get("OCGs", [])) - _numbers(view.get("ON", []))
        annotations = map(dict_value, list_value(page.annots or []))
        return {index for index, one in enumerate(annotations) if _is_off(one.get("OC"), off)}
    except Exception:  # pdfminer raises whatever it meets in a broken file
        return set()


def _numbers(references: Any) -> set[int]:
    """Returns the object numbers of a list of layers, or of one."""
    from pdfminer.pdftypes import resolve1

    listed = found if isinstance(found := resolve1(references), list) else [references]
    return {reference.objid for reference in listed if hasattr(reference, "objid")}


def _is_off(entry: Any, off: set[int]) -> bool:
    """Returns whether what lies on `entry` is hidden.

    `entry` is a layer, or several with a policy that says when what is on them is shown.
    """
    from pdfminer.pdftypes import dict_value

    keys = dict_value(entry or {})
    are_on = [layer not in off for layer in _numbers(keys.get("OCGs", entry))]
    policy = getattr(keys.get("P"), "name", "AnyOn")
    wanted = [is_on == policy.endswith("On") for is_on in are_on]
    return bool(wanted) and not (all(wanted) if policy.startswith("All") else any(wanted))
