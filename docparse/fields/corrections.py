"""Applies a person's corrections to a result, and checks it again."""

import copy
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from stdnum import iban

from docparse.errors import OptionError
from docparse.fields.balance import sum_problems
from docparse.fields.invoice_form import AMOUNTS, FIELDS, KEY_FIELDS, LISTS, Field
from docparse.fields.money import CENT, exact
from docparse.fields.result import Check, Evidence, Result, child_path, leaves
from docparse.fields.typed import typed_date, typed_number
from docparse.fields.verdict import (
    checked_values,
    doubts_by_path,
    in_part,
    invoice_result,
)
from docparse.language.currencies import currency_code
from docparse.language.dates import DateOrder

_ENTERED, _CONFIRMED = "You entered it.", "You confirmed it."
_SUMS = (*AMOUNTS, *LISTS)
_DEDUCTIONS = ("discount", "withholding")
_ITEM_NUMBERS = ("qty", "unit_price", "amount")
_LARGEST_AMOUNT = 1e15  # the largest amount that may be typed; beyond it, a float has no cents


def revised(
    original: Result,
    values: Mapping[str, Any],
    *,
    date_order: DateOrder | None = None,
    confirmed: bool = False,
) -> Result:
    """Returns the result with `values`, which may be text as typed, in place of its fields.

    The sums are checked again. An unchanged value keeps its evidence and, unless `confirmed`, its
    doubts.
    """
    form = _TypedValues(original, date_order)
    fields = form.read(values)
    for name in _DEDUCTIONS:  # they are printed, and so typed, with or without a sign
        if fields[name] and fields[name] != original["fields"][name]:
            fields[name] = math.copysign(fields[name], -(fields["grand_total"] or 1))
    before, now = checked_values(original["fields"]), checked_values(fields)
    sources = _earlier_paths(before, now)
    is_recounted = any(name not in sources for name in _SUMS)
    problems, grounds = [*form.faults], {}
    for path, value in now.items():
        check = original["checks"][sources[path]] if path in sources else None
        if check and check["status"] != "review":
            grounds[path] = check["reason"]
        elif check and not confirmed and not (is_recounted and path in _SUMS):
            problems.append(f"{path}: {check['reason']}")
        elif value not in (None, []):
            grounds[path] = _CONFIRMED if check else _ENTERED
        elif path in KEY_FIELDS and not (confirmed and path == "invoice_number"):
            problems += [f"{path}: It is empty; enter it."] * (path not in form.invalid)
    if not form.faults:
        problems += [*sum_problems(fields), *_item_problems(fields, original["fields"])]
    if not confirmed and original["kind"] != "none":
        problems += [p for p in original["problems"] if not doubts_by_path([p]).keys() <= {*before}]
    is_edited = confirmed or fields != original["fields"]
    result = invoice_result(
        fields,
        dict(_evidence(original, fields, sources)),
        problems,
        "manual" if is_edited else original["method"],
        grounds,
        original["pages"],
    )
    if fields["grand_total"] is None and confirmed:
        result["checks"]["grand_total"]["status"] = "invalid"
    for path, reasons in doubts_by_path(form.faults).items():
        result["checks"][path] = Check(status="invalid", reason=" ".join(reasons))
    return in_part(result, original.get("part", ""))


def with_changes(fields: Any, changes: Iterable[str]) -> dict[str, Any]:
    """Returns a copy of the fields with changes such as `vendor=Acme` or `line_items[0].amount=12`.

    The next free index adds an entry.
    """
    changed = copy.deepcopy(dict(fields))
    for change in changes:
        if not (found := re.fullmatch(r"(\w+)(?:\[(\d{1,6})\]\.(\w+))?=(.*)", change, re.DOTALL)):
            raise OptionError(f"{change!r} is no change; write it like line_items[0].amount=12.50.")
        name, index, key, value = found.groups()
        if index is None:
            changed[name] = value
            continue
        entries = changed[name] = changed.get(name) or []
        if not isinstance(entries, list) or int(index) > len(entries):
            raise OptionError(f"There is no {name}[{index}]; entries count from 0.")
        entries += [{}] * (int(index) == len(entries))
        entries[int(index)][key] = value
    return changed


def is_valid(result: Result) -> bool:
    """Whether every typed value could be read. Its sums may still fail."""
    return all(check["status"] != "invalid" for check in result["checks"].values())


class _TypedValues:
    """Reads typed values. One that makes no sense is left empty, and named in `faults`."""

    def __init__(self, original: Result, date_order: DateOrder | None) -> None:
        self.faults: list[str] = []
        self._date_order = date_order
        # A form sends back 1.234 as it was shown, which is no reason to ask what it means.
        self._shown = {str(v): v for _, v in leaves(original["fields"]) if isinstance(v, float)}

    @property
    def invalid(self) -> set[str]:
        return set(doubts_by_path(self.faults))

    def read(self, values: Mapping[str, Any]) -> dict[str, Any]:
        fields = self._record({k: v for k, v in values.items() if k not in LISTS}, FIELDS, "")
        for name, form in LISTS.items():
            entries = values.get(name) or []
            if not isinstance(entries, list) or not all(isinstance(e, Mapping) for e in entries):
                self.faults.append(f"{name}: It must be a list of objects.")
                entries = []
            filled = [e for e in entries if any(_text(value) for value in e.values())]
            fields[name] = [
                self._record(entry, form, child_path(name, index))
                for index, entry in enumerate(filled)
            ]
        return fields

    def _record(self, values: Mapping[str, Any], form: dict[str, Field], at: str) -> dict[str, Any]:
        record: dict[str, Any] = dict.fromkeys(form)
        for name, value in values.items():
            try:
                if name not in form:
                    raise ValueError(f"has no place; the fields are {', '.join(form)}")
                record[name] = self._value(name, form[name], value)
            except ValueError as error:
                self.faults.append(f"{child_path(at, name)}: {value!r} {error}.")
        return record

    def _value(self, name: str, field: Field, value: Any) -> Any:
        if not (text := _text(value)):
            return None
        if isinstance(value, dict | list | bool):
            raise ValueError("is not a single value")
        if field.kind == "date":
            return typed_date(text, self._date_order)
        if field.kind != "text":
            known = self._shown.get(text) if isinstance(value, str) else value
            number = typed_number(text, None, field.kind) if known is None else known
            if abs(number) > _LARGEST_AMOUNT or math.isnan(number):
                raise ValueError("is not an amount")
            return float(number)
        if name == "iban":
            if not iban.is_valid(text):
                raise ValueError("fails an IBAN's check digits")
            return iban.compact(text)
        if name == "currency" and not (text := currency_code(text) or ""):
            raise ValueError("is not a currency; write its code, such as EUR")
        return text


def _text(value: Any) -> str:
    return "" if value is None else " ".join(str(value).split())


def _earlier_paths(before: dict[str, Any], now: dict[str, Any]) -> dict[str, str]:
    """For each value that is unchanged, its earlier path: items move when one is removed."""
    items = {repr(value): path for path, value in before.items() if "[" in path}
    sources = {}
    for path, value in now.items():
        if path in before and before[path] == value:
            sources[path] = path
        elif "[" in path and repr(value) in items:
            sources[path] = items[repr(value)]
    return sources


def _item_problems(fields: dict[str, Any], before: dict[str, Any]) -> Iterator[str]:
    """Checks the items whose figures were changed. The others may have a discount on the page."""
    read = [[item[key] for key in _ITEM_NUMBERS] for item in before["line_items"]]
    for index, item in enumerate(fields["line_items"]):
        path = child_path("line_items", index)
        qty, price, amount = (exact(item[key]) for key in _ITEM_NUMBERS)
        if [item[key] for key in _ITEM_NUMBERS] in read:
            continue
        if item["amount"] is None:
            yield f"{path}: It has no amount."
        elif qty and price and abs(abs(qty * price) - abs(amount)) > CENT * (1 + abs(qty) / 2):
            yield f"{path}: {item['qty']:g} times {price:.2f} is not {amount:.2f}."


def _evidence(
    original: Result, fields: dict[str, Any], sources: dict[str, str]
) -> Iterator[tuple[str, Evidence]]:
    """The original's evidence for the values that are unchanged, under their new paths."""
    before = dict(leaves(original["fields"]))
    for path, value in leaves(fields):
        head, dot, rest = path.partition(".")
        earlier = sources.get(head, head) + dot + rest
        if before.get(earlier) == value and earlier in original["evidence"]:
            yield path, original["evidence"][earlier]
