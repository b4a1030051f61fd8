"""A long text in parts that fit a model's context, and the answers put together again."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from docparse.fields.result import child_path
from docparse.language.spelling import squeeze

_BREAKS = ("\n\n", "\n", ". ", " ")


def tokens_in(text: str) -> int:
    """Estimates a text's tokens, on the high side: some models spend one on every digit and
    mark."""
    return len(re.findall(r"[A-Za-z]{1,4}|\S|\n", text))


def in_parts(text: str, most_tokens: int) -> list[str]:
    """Cuts a text at its largest breaks into parts of at most `most_tokens`. Nothing is lost."""
    if tokens_in(text) <= most_tokens or len(text) < 2:
        return [text]
    mark = next((mark for mark in _BREAKS if mark in text.rstrip()), None)
    pieces = re.split(f"(?<={re.escape(mark)})", text) if mark else halves(text)
    parts, size = [""], 0
    for piece in (small for large in pieces for small in in_parts(large, most_tokens)):
        tokens = tokens_in(piece)
        if size and size + tokens > most_tokens:
            parts.append("")
            size = 0
        parts[-1] += piece
        size += tokens
    return parts


def halves(text: str) -> list[str]:
    """Cuts a text in two, at a break near its middle."""
    middle = len(text) // 2
    cuts = (text.rfind(mark, middle // 2, middle + middle // 2) + len(mark) for mark in _BREAKS)
    cut = next((cut for cut in cuts if cut > max(middle // 2, 1)), middle)
    return [text[:cut], text[cut:]]


def merged(
    answers: list[Any], is_printed: Callable[[Any], bool], conflicts: list[str], path: str = ""
) -> Any:
    """Makes one answer of those for the parts.

    Lists are joined. Of single values the first printed one stands, and another is added to
    `conflicts`.
    """
    given = [answer for answer in answers if answer is not None]
    if given and all(isinstance(answer, dict) for answer in given):
        keys = dict.fromkeys(key for answer in given for key in answer)
        return {
            key: merged([a.get(key) for a in given], is_printed, conflicts, child_path(path, key))
            for key in keys
        }
    if given and all(isinstance(answer, list) for answer in given):
        return list(_joined(given))
    if given and all(isinstance(answer, bool) for answer in given):
        return any(given)  # a part that is silent on the matter says no
    printed = [answer for answer in given if answer != "" and is_printed(answer)]
    if other := [answer for answer in printed if _comparable(answer) != _comparable(printed[0])]:
        conflicts.append(
            f"{path}: Parts of the document give both {printed[0]!r} and {other[0]!r}."
        )
    return next(iter(printed or given), None)


def _joined(lists: list[list[Any]]) -> Iterator[Any]:
    """Joins lists. Equal rows may be two sales, but a name that two parts mention is one name."""
    seen: set[str] = set()
    for items in lists:
        yield from (item for item in items if not isinstance(item, str) or item not in seen)
        seen.update(item for item in items if isinstance(item, str))


def _comparable(value: Any) -> Any:
    return squeeze(value) if isinstance(value, str) else value
