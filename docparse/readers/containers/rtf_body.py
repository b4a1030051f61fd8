"""The RTF in which Outlook keeps a message's text. It often only wraps HTML ([MS-OXRTFEX])."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from docparse.diagnostics import add_warnings, warn, warnings_of
from docparse.document import Document
from docparse.errors import DocparseError
from docparse.options import Options
from docparse.parts import prefix_footnotes
from docparse.readers.containers.quotes import text_blocks

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL
)
_CHARACTERS = {
    b"par": "\n", b"line": "\n", b"row": "\n", b"tab": "\t", b"cell": "\t", b"lquote": "‘",
    b"rquote": "’", b"ldblquote": "“", b"rdblquote": "”", b"bullet": "•", b"endash": "–",
    b"emdash": "—", b"~": "\xa0", b"_": "-", b"\n": "\n", b"\r": "\n", b"\\": "\\", b"{": "{",
    b"}": "}",
}  # fmt: skip
_NOT_TEXT = {b"*", b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"object", b"fldinst"}
_FONT = re.compile(rb"\\f(\d+)[^;{}]{0,80}?\\fcharset(\d+)")
_CODE_PAGES = {
    b"0": 1252,
    b"128": 932, b"129": 949, b"134": 936, b"136": 950, b"161": 1253, b"162": 1254, b"163": 1258,
    b"177": 1255, b"178": 1256, b"186": 1257, b"204": 1251, b"222": 874, b"238": 1250,
}  # fmt: skip
_NEEDS_LAYOUT = re.compile(
    rb"\\(?:trowd|pict|strike|highlight[1-9]|fs[1-4](?!\d))|\\red255\\green255\\blue255"
)
_CODEC_NAMES = {
    20127: "cp1252", 20866: "koi8-r", 21866: "koi8-u", 28591: "cp1252", 50220: "iso2022_jp_ext",
    50221: "iso2022_jp_ext", 50222: "iso2022_jp_ext", 51932: "euc_jp", 51949: "cp949",
    54936: "gb18030", 65000: "utf-7", 65001: "utf-8", 10000: "mac_roman",
}  # fmt: skip


class _State(NamedTuple):
    codec: str
    is_skipped: bool = False  # the group is no text
    is_muted: bool = False  # it is hidden, or only for readers of RTF
    fallback_chars: int = 1  # characters after each \u, for readers without Unicode


def codec_of(code_page: int | None) -> str | None:
    """Returns Python's name for a Windows code page, if it has one."""
    number = code_page or 0
    name = _CODEC_NAMES.get(number) or (
        f"iso8859-{number - 28590}" if 28591 < number < 28607 else f"cp{number}"
    )
    try:
        return codecs.lookup(name).name
    except LookupError:
        return None


def wraps_html(rtf: bytes) -> bool:
    """Whether Outlook made this RTF from HTML, which it still holds."""
    return b"\\fromhtml" in rtf[:1000]


def add_rtf(document: Document, rtf: bytes, options: Options) -> None:
    """Adds its text, through LibreOffice if it has tables, pictures or text that may be unseen."""
    if _NEEDS_LAYOUT.search(rtf):
        from docparse.readers.office import converted

        try:
            body = converted.read(rtf, "rtf", replace(options, progress=None))
        except DocparseError as error:
            warn(document, "simplified", f"Its text was read without its formatting. {error}")
        else:
            prefix_footnotes(body["blocks"], "body")
            document["blocks"] += body["blocks"]
            add_warnings(document, warnings_of(body))
            return
    document["blocks"] += text_blocks(unwrapped(rtf), False, False)


def unwrapped(rtf: bytes) -> str:
    """The HTML that it wraps, or else its plain text."""
    text = []
    for codec, run in groupby(_pieces(rtf), lambda piece: piece[0]):
        text.append(b"".join(data for _, data in run).decode(codec, "replace"))
    return "".join(text)


def _pieces(rtf: bytes) -> Iterator[tuple[str, bytes]]:
    """Stretches of text, each with its encoding."""
    stated = re.search(rb"\\ansicpg(\d{1,5})", rtf[:1000])
    usual = codec_of(int(stated[1]) if stated else None) or "cp1252"
    fonts = {font: codec_of(_CODE_PAGES.get(charset)) for font, charset in _FONT.findall(rtf)}
    state, outer, to_drop = _State(usual), [], 0
    for token in _TOKEN.finditer(rtf):
        word, number, hexadecimal, symbol, brace, text = token.groups()
        name, is_shown = word or symbol, not (state.is_skipped or state.is_muted)
        if brace == b"{":
            outer.append(state)
        elif brace:
            state, to_drop = outer.pop() if outer else state, 0
        elif hexadecimal or text:
            data = bytes.fromhex(hexadecimal.decode()) if hexadecimal else text
            data, to_drop = data[to_drop:], max(to_drop - len(data), 0)
            if is_shown:
                yield state.codec, data
        elif name == b"u" and number:
            to_drop = state.fallback_chars
            if is_shown:
                yield "utf-16-le", (int(number) % 65_536).to_bytes(2, "little")
        elif name in _CHARACTERS:
            if is_shown:
                yield "utf-8", _CHARACTERS[name].encode()
        elif name == b"htmltag":
            state = state._replace(is_skipped=False, is_muted=False, codec=usual)
        elif name in _NOT_TEXT:
            state = state._replace(is_skipped=True)
        elif name in (b"htmlrtf", b"v"):
            state = state._replace(is_muted=number != b"0")
        elif name == b"f":
            state = state._replace(codec=fonts.get(number) or usual)
        elif name == b"uc" and number:
            state = state._replace(fallback_chars=max(int(number), 0))
