"""The characters that are trained, and how a new one profits from those already learned."""

import string
import unicodedata

import torch
from torch import Tensor

from docparse.ocr.networks import UNREADABLE
from docparse.ocr.scripts import LATIN, RAISED, script_of, shapes

_ACCENTED = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿœăąćčďđęěğłľĺńňőŕřśşšșťțůűźżž"
_SIGNS = "‘’“”„«»–—•·…€£¥¢°©®™§¶†‡±×÷≤≥½¼¾¿¡µαβ→□☑"
_VIETNAMESE = "ơưảạằắẳẵặầấẩẫậẻẽẹềếểễệỉĩịỏọồốổỗộờớởỡợủũụừứửữựỳỷỹỵ"
_GREEK = "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ"
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђјљњћџѓќѕ"
_CASED = _VIETNAMESE + _GREEK + _CYRILLIC
FIRST_ALPHABET = (  # that of format 1, whose checkpoints do not name it
    f" {string.digits}{string.ascii_letters}{string.punctuation}"
    f"{_ACCENTED}{_ACCENTED.upper()}ßıİ{_SIGNS}{UNREADABLE}"
)
_WRITTEN = f"{FIRST_ALPHABET}{_CASED}{_CASED.upper()}ΐ№{RAISED}"
CHARACTERS = frozenset(_WRITTEN)  # what text may hold
ALPHABET = "".join(dict.fromkeys(shapes(_WRITTEN)))  # the recogniser's symbols

_RESEMBLES = dict(
    zip(
        "γδεζηθιλξπρσςτυφχψωΔΘΛΞΣΨΩбвгджзиклмнптфцчшщъыьэюяґєђљњћџБГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯҐЄЂЉЊЋЏ№",
        "yoeçn0ıAEnpoçtupxwwAOAEEYO6BrAx3uknMHnTpuywwbbb3oRrehbbhuBFAX3NATYOU4WWbbb3ORFChbHhUN",
        strict=True,
    )
)
_NEWCOMER = 2.0  # taken off a new symbol's score, so that it does not at once rival its model


def widened(state: dict[str, Tensor], known: str) -> dict[str, Tensor]:
    """A recogniser for ALPHABET. Each symbol that it lacked starts as the likest that it had."""
    rows = [0] + [known.find(_likest(symbol, known)) + 1 for symbol in ALPHABET]
    is_new = torch.tensor([False] + [symbol not in known for symbol in ALPHABET])
    bias = state["head.bias"][rows] - _NEWCOMER * is_new
    return state | {"head.weight": state["head.weight"][rows], "head.bias": bias}


def _likest(symbol: str, known: str) -> str:
    base, *marks = list(unicodedata.normalize("NFKD", symbol))
    base = base if base in known else _RESEMBLES.get(base, shapes(base))
    accented = (unicodedata.normalize("NFC", base + mark) for mark in marks)
    return next((c for c in (symbol, *accented, base) if len(c) == 1 and c in known), "-")


def kinship() -> Tensor:
    """(blank and symbols, traits): 1 where a symbol has a base, accent or script that others have.

    What one `ệ` teaches then also serves `ậ` and `ế`.
    """
    traits = [set[str]()] + [_traits(symbol) for symbol in ALPHABET]
    shared = sorted(t for t in set[str]().union(*traits) if sum(t in own for own in traits) > 1)
    return torch.tensor([[float(trait in own) for trait in shared] for own in traits])


def _traits(symbol: str) -> set[str]:
    if not (symbol.isalnum() or symbol in RAISED):
        return set()
    traits = set(unicodedata.normalize("NFKD", symbol))
    if (script := script_of(symbol)) and script != LATIN:
        traits.add(script)
    return traits | {"raised"} if symbol in RAISED else traits
