"""What `extract_fields` returns: plain dicts that `json.dumps` accepts."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NotRequired, Required, TypedDict

Method = Literal["einvoice", "rules", "llm", "manual"]
Kind = Literal["invoice", "credit_note", "none"]


class Evidence(TypedDict, total=False):
    """Where a value stands. Keys that do not apply are absent."""

    text: Required[str]
    part: str  # the file within the file that the page is of
    page: int
    bbox: list[float]
    sheet: str
    range: str
    attachment: str  # the embedded XML file, for a value that the pages do not show


class Check(TypedDict):
    """The status of one field or item, and the reason for it."""

    status: Literal["ok", "review", "empty", "invalid"]  # invalid: typed, and no such value
    reason: str


class Result(TypedDict):
    """The values of one invoice or schema. docs/fields.md describes each key."""

    fields: Any  # an object, unless a schema asks for something else
    evidence: dict[str, Evidence]
    problems: list[str]
    status: Literal["ok", "review"]
    method: Method
    # Of an invoice, and not of a schema's values:
    kind: NotRequired[Kind]
    part: NotRequired[str]  # the path of its file within a message or an archive
    pages: NotRequired[list[int]]
    checks: NotRequired[dict[str, Check]]  # for each field, and each item as `line_items[0]`


def new_result(
    fields: Any, evidence: dict[str, Evidence], problems: Iterable[str], method: Method
) -> Result:
    """A result whose status follows from its problems, each of which is listed once."""
    listed = list(dict.fromkeys(problems))
    status: Literal["ok", "review"] = "review" if listed else "ok"
    return Result(fields=fields, evidence=evidence, problems=listed, status=status, method=method)


def child_path(path: str, key: str | int) -> str:
    """The path of a key or an index below `path`, as in `line_items[0].amount`."""
    if isinstance(key, int):
        return f"{path}[{key}]"
    return f"{path}.{key}" if path else key


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value with its path, such as `line_items[0].amount`."""
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(child, child_path(path, key))
    else:
        yield path, value
