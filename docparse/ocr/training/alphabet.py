"""The characters that are trained, and how a new one profits from those already learned."""

import string
import unicodedata

import torch
from torch import Tensor
from torch.nn import functional

from docparse.ocr import world_symbols
from docparse.ocr.homoglyphs import LATIN, RAISED, script_of, shapes
from docparse.ocr.networks import UNREADABLE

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
ALPHABETS = {"recogniser": ALPHABET, "world": world_symbols.ALPHABET}

_RESEMBLES = dict(
    zip(
        "γδεζηθιλξπρσςτυφχψωΔΘΛΞΣΨΩбвгджзиклмнптфцчшщъыьэюяґєђљњћџБГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯҐЄЂЉЊЋЏ№",
        "yoeçn0ıAEnpoçtupxwwAOAEEYO6BrAx3uknMHnTpuywwbbb3oRrehbbhuBFAX3NATYOU4WWbbb3ORFChbHhUN",
        strict=True,
    )
)
_NEW_SYMBOL_PENALTY = 2.0  # logits off a new symbol, lest it at once rival the one that it copies
_LOOSER = 0.2  # the factor that brings trained kernels down to about the size of new ones
_NEW_WEIGHT = 0.1  # the spread of a symbol's first weights, as a share of the learned ones'


def widened(state: dict[str, Tensor], known: str) -> dict[str, Tensor]:
    """Extends a recogniser to ALPHABET.

    Each symbol that it lacked starts as the most similar that it had.
    """
    rows = [0] + [known.find(_most_similar(symbol, known)) + 1 for symbol in ALPHABET]
    is_new = torch.tensor([False] + [symbol not in known for symbol in ALPHABET])
    bias = state["head.bias"][rows] - _NEW_SYMBOL_PENALTY * is_new
    return state | {"head.weight": state["head.weight"][rows], "head.bias": bias}


def as_world_recogniser(latin: dict[str, Tensor]) -> dict[str, Tensor]:
    """A start for the world recogniser, from a recogniser for ALPHABET.

    It keeps what that knows of edges, damage and Latin letters. Other symbols start as noise.
    """
    rows = torch.tensor([0] + [ALPHABET.find(symbol) + 1 for symbol in world_symbols.ALPHABET])
    is_new = torch.cat([torch.tensor([False]), rows[1:] == 0])
    weight, bias = latin["head.weight"].float()[rows], latin["head.bias"][rows]
    weight[is_new] = torch.randn_like(weight[is_new]) * _NEW_WEIGHT * weight.std()
    bias[is_new] = bias[1:][~is_new[1:]].mean()
    # Its crops have half a cell more above and below, so each row lies between two old ones.
    kernel = functional.pad(latin["stem.4.0.weight"].float(), (0, 0, 1, 1))
    taller = latin | {"stem.4.0.weight": (kernel[:, :, 1:] + kernel[:, :, :-1]) / 2}
    return loosened(taller) | {
        "head.weight": weight,
        "head.bias": bias,
        "italic_head.weight": torch.zeros_like(latin["italic_head.weight"]),
    }


def loosened(state: dict[str, Tensor]) -> dict[str, Tensor]:
    """The same network with smaller kernels, which steps of the same size change faster.

    Batch normalisation undoes the scale, so its output stays as it was.
    """
    scales = {".0.weight": _LOOSER, ".1.running_mean": _LOOSER, ".1.running_var": _LOOSER**2}
    return {
        name: next((tensor * by for end, by in scales.items() if name.endswith(end)), tensor)
        for name, tensor in state.items()
    }


def _most_similar(symbol: str, known: str) -> str:
    base, *marks = list(unicodedata.normalize("NFKD", symbol))
    base = base if base in known else _RESEMBLES.get(base, shapes(base))
    accented = (unicodedata.normalize("NFC", base + mark) for mark in marks)
    return next((c for c in (symbol, *accented, base) if len(c) == 1 and c in known), "-")


def shared_traits() -> Tensor:
    """A matrix of the blank and the symbols by traits: 1 where a symbol has a shared trait.

    Traits are bases, accents and scripts. What one `ệ` teaches then also serves `ậ` and `ế`.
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
