"""Outlook's own model of a message, a set of MAPI properties, made into a MIME message."""

import base64
import locale
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.message import Message
from email.utils import format_datetime
from enum import IntEnum
from urllib.parse import quote

from compressed_rtf import decompress

from docparse.diagnostics import sentence, warn, warnings_of
from docparse.document import Document, WarningDetail, new_document
from docparse.readers.containers import mime
from docparse.readers.containers.held import ContainerLimitError
from docparse.readers.containers.rtf_body import codec_of, unwrapped, wraps_html
from docparse.readers.text.decoding import decode
from docparse.readers.text.html import declared_encoding
from docparse.support import limits


class Tag(IntEnum):
    """[MS-OXPROPS]"""

    SUBJECT = 0x0037
    SENT = 0x0039
    AUTHOR_NAME = 0x0042
    AUTHOR_ADDRESS = 0x0065
    HEADERS = 0x007D
    RECIPIENT_KIND = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    SHOWN_CC = 0x0E03
    SHOWN_TO = 0x0E04
    DELIVERED = 0x0E06
    TEXT = 0x1000
    RTF = 0x1009
    HTML = 0x1013
    NAME = 0x3001
    ADDRESS = 0x3003
    DATA = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    MEDIA_TYPE = 0x370E
    CONTENT_ID = 0x3712
    CONTENT_LOCATION = 0x3713
    SMTP_ADDRESS = 0x39FE
    INTERNET_CODE_PAGE = 0x3FDE
    LOCALE = 0x3FF1
    CODE_PAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01
    AUTHOR_SMTP_ADDRESS = 0x5D02


# Types of property.
UNICODE = 0x1F
ANSI = 0x1E
BINARY = 0x102
OBJECT = 0x0D
INTEGER = 0x03
_RECIPIENT_HEADERS = {1: "To", 2: "Cc", 3: "Bcc"}
_FIRST_NOT_ANSI = 1300  # as a code page's number
_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
# The Windows code page that goes with one of the internet's, or with a language.
_WINDOWS_PAGES = {
    **dict.fromkeys([20866, 21866, 28595, "ru", "uk", "bg", "be", "mk"], 1251),
    **dict.fromkeys([28592, "pl", "cs", "sk", "hu", "sl", "hr", "ro"], 1250),
    **dict.fromkeys([50220, 50221, 50222, 51932, "ja"], 932),
    **dict.fromkeys([28594, 28603, "et", "lv", "lt"], 1257),
    28597: 1253,
    "el": 1253,
    28599: 1254,
    "tr": 1254,
    28598: 1255,
    38598: 1255,
    "he": 1255,
    28596: 1256,
    "ar": 1256,
    "fa": 1256,
    "th": 874,
    "vi": 1258,
    51949: 949,
    "ko": 949,
    "zh_TW": 950,
    "zh_HK": 950,
    "zh": 936,
    28591: 1252,
    54936: 936,
}


@dataclass
class Properties:
    """Of a message, a recipient or an attachment."""

    numbers: dict[int, int] = field(default_factory=dict)  # by tag
    values: dict[tuple[int, int], bytes] = field(default_factory=dict)  # by tag and type
    recipients: list["Properties"] = field(default_factory=list)
    attachments: list["Properties"] = field(default_factory=list)
    message: "Properties | None" = None  # that an attachment is

    def data(self, tag: Tag, kind: int = BINARY) -> bytes:
        return self.values.get((tag, kind), b"")


def check_depth(depth: int) -> None:
    """Refuses messages that are nested deeper than the limit."""
    if depth > limits.MAX_PART_DEPTH:
        raise ContainerLimitError(
            f"The file holds messages within messages more than {limits.MAX_PART_DEPTH} deep; "
            "save those that you need."
        )


def as_mime(message: Properties, encoding: str | None) -> tuple[Message, list[WarningDetail]]:
    """Returns the message as MIME, with warnings. `encoding` is for an older message's strings."""
    notes = new_document("msg")
    converted = _Converter(notes, encoding).message(message)
    return converted, list({sentence(one): one for one in warnings_of(notes)}.values())


class _Converter:
    def __init__(self, notes: Document, encoding: str | None) -> None:
        self._notes, self._given, self._codec = notes, encoding, encoding

    def message(self, item: Properties) -> Message:
        outer = self._codec
        self._codec = self._given or _ansi_codec(item) or outer
        message = Message(mime.POLICY)
        for name, value in self._headers(item).items():
            if value := " ".join(value.split()):
                message[name] = value.encode().decode("ascii", "surrogateescape")
        message["MIME-Version"], message["Content-Type"] = "1.0", "multipart/mixed"
        files = [self._attachment(one) for one in item.attachments]
        is_sealed = any(one.get_content_type() == "multipart/signed" for one in files)
        message.set_payload([*files] if is_sealed else [self._body(item), *files])
        self._codec = outer
        return message

    def _headers(self, item: Properties) -> dict[str, str]:
        sent = mime.parse(self._text(item, Tag.HEADERS).partition("\r\n\r\n")[0].encode())
        author = self._person(item, Tag.AUTHOR_NAME, Tag.AUTHOR_SMTP_ADDRESS, Tag.AUTHOR_ADDRESS)
        sender = self._person(item, Tag.SENDER_NAME, Tag.SENDER_SMTP_ADDRESS, Tag.SENDER_ADDRESS)
        senders = (author, sent["From"] or "", sender)
        headers = {
            "Subject": self._text(item, Tag.SUBJECT),
            "From": next((one for one in senders if "@" in one), author or sender),
            "Date": sent["Date"] or _date(item),
        }
        people: dict[str, list[str]] = {}
        for one in item.recipients:
            name = _RECIPIENT_HEADERS.get(one.numbers.get(Tag.RECIPIENT_KIND, 1) & 0xF, "To")
            person = self._person(one, Tag.NAME, Tag.SMTP_ADDRESS, Tag.ADDRESS)
            people.setdefault(name, []).append(person)
        shown = {"To": self._text(item, Tag.SHOWN_TO), "Cc": self._text(item, Tag.SHOWN_CC)}
        return headers | shown | {name: ", ".join(listed) for name, listed in people.items()}

    def _person(self, item: Properties, name_tag: Tag, *address_tags: Tag) -> str:
        """Returns a name with its address. One within Exchange (/O=FIRM/CN=ANN) is left out."""
        name = self._text(item, name_tag).strip("' ")
        address = next((a for tag in address_tags if "@" in (a := self._text(item, tag))), "")
        if not address or name in ("", address):
            return address or name
        return f'"{name}" <{address}>' if "," in name else f"{name} <{address}>"

    def _body(self, item: Properties) -> Message:
        internet = codec_of(item.numbers.get(Tag.INTERNET_CODE_PAGE))
        if html := item.data(Tag.HTML).rstrip(b"\0"):
            text = self._decoded(html, self._given or internet, declared_encoding(html))
        else:
            text = self._text(item, Tag.HTML)
        if text.strip():
            return _part("text/html; charset=utf-8", text.encode(errors="replace"))
        rtf, text = self._rtf(item), self._text(item, Tag.TEXT)
        if wraps_html(rtf):
            return _part("text/html; charset=utf-8", unwrapped(rtf).encode(errors="replace"))
        if rtf and not (text and b"\\fromtext" in rtf[:1000]):
            return _part("text/rtf", rtf)
        return _part("text/plain; charset=utf-8", text.encode(errors="replace"))

    def _rtf(self, item: Properties) -> bytes:
        if not (packed := item.data(Tag.RTF)):
            return b""
        try:
            return bytes(decompress(packed)).rstrip(b"\0")
        except Exception:  # the library raises nothing narrower
            warn(self._notes, "damaged", "Its formatted text is damaged, and was left out.")
            return b""

    def _attachment(self, item: Properties) -> Message:
        tags = (Tag.FILE_NAME, Tag.NAME, Tag.SHORT_FILE_NAME)
        name = next(filter(None, (self._text(item, tag) for tag in tags)), "")
        kind, data = self._text(item, Tag.MEDIA_TYPE).strip().lower(), item.data(Tag.DATA)
        if item.message:
            part = Message(mime.POLICY)
            part["Content-Type"] = "message/rfc822"
            part.set_payload([self.message(item.message)])
            return part
        if kind == "multipart/signed":  # the whole message, as it was signed
            return mime.parse(data)
        is_plain = kind.isascii() and kind.count("/") == 1 and not kind.startswith(("mu", "me"))
        part = _part(kind if is_plain and kind.isprintable() else "application/octet-stream", data)
        part["Content-Disposition"] = (
            f"attachment; filename*=utf-8''{quote(name, '', errors='replace')}"
        )
        for header, tag in (
            ("Content-ID", Tag.CONTENT_ID),
            ("Content-Location", Tag.CONTENT_LOCATION),
        ):
            if (value := self._text(item, tag)) and value.isascii() and value.isprintable():
                part[header] = value
        return part

    def _text(self, item: Properties, tag: Tag) -> str:
        if wide := item.data(tag, UNICODE):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        as_sent = _codec_as_sent(item) if tag in (Tag.TEXT, Tag.HTML) else None
        is_own = as_sent not in (None, "cp1252") and not self._given
        return self._decoded(item.data(tag, ANSI).rstrip(b"\0"), as_sent if is_own else self._codec)

    def _decoded(self, data: bytes, codec: str | None, declared: str = "") -> str:
        if codec:
            with suppress(UnicodeError):
                return data.decode(codec)
        return data.decode() if data.isascii() else decode(data, None, self._notes, declared)


def _ansi_codec(item: Properties) -> str | None:
    """Returns the codec of an older message's strings, from the best sign that it gives."""
    language = locale.windows_locale.get(item.numbers.get(Tag.LOCALE, 0), "")
    of_language = _WINDOWS_PAGES.get(language) or _WINDOWS_PAGES.get(language[:2], 1252)
    stated = codec_of(item.numbers.get(Tag.CODE_PAGE))
    return stated or (codec_of(of_language) if language else _codec_as_sent(item))


def _codec_as_sent(item: Properties) -> str | None:
    """The Windows code page for the character set in which a message travelled."""
    internet = item.numbers.get(Tag.INTERNET_CODE_PAGE, 0)
    return codec_of(_WINDOWS_PAGES.get(internet, internet if internet < _FIRST_NOT_ANSI else None))


def _date(item: Properties) -> str:
    ticks = item.numbers.get(Tag.SENT) or item.numbers.get(Tag.DELIVERED)
    with suppress(OverflowError):
        return format_datetime(_EPOCH + timedelta(microseconds=ticks // 10)) if ticks else ""
    return ""


def _part(media_type: str, data: bytes) -> Message:
    part = Message(mime.POLICY)
    part["Content-Type"], part["Content-Transfer-Encoding"] = media_type, "base64"
    part.set_payload(base64.encodebytes(data).decode())
    return part
