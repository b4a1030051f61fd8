"""Builds an invoice's result, with a status and a reason for each field and item."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from docparse.fields.invoice_form import FIELDS, LISTS, completed
from docparse.fields.result import Check, Evidence, Kind, Method, Result, child_path, new_result

NONE_FOUND = "None was found."


def invoice_result(
    fields: dict[str, Any],
    evidence: dict[str, Evidence],
    problems: Iterable[str],
    method: Method,
    grounds: Mapping[str, str],
    pages: list[int],
) -> Result:
    """Builds a result, and derives each field's check.

    `grounds` say, by path, what confirms a value or why a field is empty. A value with no grounds
    goes to review.
    """
    fields, problems = completed(fields), list(problems)
    doubts = doubts_by_path(problems)
    checks: dict[str, Check] = {}
    for path, value in checked_values(fields).items():
        if path in doubts:
            checks[path] = Check(status="review", reason=" ".join(doubts[path]))
        elif value in (None, []):
            checks[path] = Check(status="empty", reason=grounds.get(path, NONE_FOUND))
        elif path in grounds:
            checks[path] = Check(status="ok", reason=grounds[path])
        else:
            checks[path] = Check(status="review", reason="Nothing confirms it.")
            if path.partition("[")[0] not in doubts:  # else its list's problem says why
                problems.append(f"{path}: Nothing confirms it.")
    kind: Kind = "credit_note" if (fields["grand_total"] or 0) < 0 else "invoice"
    result = new_result(fields, evidence, problems, method)
    return {**result, "kind": kind, "pages": pages, "checks": checks}


def no_invoice(reason: str, pages: list[int]) -> Result:
    """The result for a document that is no invoice."""
    return {**invoice_result({}, {}, [f"file: {reason}"], "rules", {}, pages), "kind": "none"}


def in_part(result: Result, path: str) -> Result:
    """Marks the result and its evidence as being from the part with that path, if any."""
    evidence = {key: place | {"part": path} for key, place in result["evidence"].items()}
    return {**result, "part": path, "evidence": evidence} if path else result


def with_problems(result: Result, *problems: str) -> Result:
    """Returns the result with these problems before its own, and its checks updated."""
    listed = [*problems, *result["problems"]]
    changed = result | new_result(result["fields"], result["evidence"], listed, result["method"])
    if "checks" in result:
        changed["checks"] = result["checks"] | {
            path: Check(status="review", reason=" ".join(doubts))
            for path, doubts in doubts_by_path(listed).items()
            if path in result["checks"] and result["checks"][path]["status"] != "invalid"
        }
    return changed


def with_value(result: Result, name: str, value: Any, ground: str) -> Result:
    """Returns the result with one field set and confirmed, and its problems dropped."""
    problems = [problem for problem in result["problems"] if not problem.startswith(f"{name}: ")]
    fields = result["fields"] | {name: value}
    changed = result | new_result(fields, result["evidence"], problems, result["method"])
    return {**changed, "checks": result["checks"] | {name: Check(status="ok", reason=ground)}}


def grounds_for_all(fields: dict[str, Any], ground: str) -> dict[str, str]:
    """Gives every filled field and item the same grounds."""
    values = checked_values(completed(fields))
    return {path: ground for path, value in values.items() if value not in (None, [])}


def checked_values(fields: dict[str, Any]) -> dict[str, Any]:
    """The values that have a check of their own, by path: each field, list and item."""
    items = {child_path("line_items", i): item for i, item in enumerate(fields["line_items"])}
    return {name: fields[name] for name in (*FIELDS, *LISTS)} | items


def doubts_by_path(problems: Iterable[str]) -> dict[str, list[str]]:
    """Groups the texts of problems by the check that they belong to.

    One about `line_items[0].qty` is its item's, and one about `taxes[0]` the list's.
    """
    doubts = defaultdict(list)
    for problem in dict.fromkeys(problems):
        path, _, text = problem.partition(": ")
        doubts["taxes" if path.startswith("taxes[") else path.partition(".")[0]].append(text)
    return dict(doubts)
