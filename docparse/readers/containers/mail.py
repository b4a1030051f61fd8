"""A message: its headers, its text once, and its attachments as parts."""

import re
from email.message import Message
from email.utils import parsedate_to_datetime
from urllib.parse import unquote

import webencodings

from docparse.diagnostics import add_warnings, warn
from docparse.document import Document, new_document
from docparse.options import Options
from docparse.readers.containers import mime
from docparse.readers.containers.held import hold, in_memory
from docparse.readers.containers.quotes import mark_earlier_messages, text_blocks
from docparse.readers.rich_text import RichText, plain
from docparse.readers.text.decoding import decode
from docparse.readers.text.html import add_page, declared_encoding
from docparse.readers.text.html.page import Page, Resource

_HEADERS = ("From", "To", "Cc", "Bcc", "Date")
_QUOTED_NAME = re.compile(r'"([^",;<>]*)"(?= ?<)')


def read(data: bytes, file_format: str, options: Options) -> Document:
    return read_message(mime.parse(data), file_format, options)


def read_message(message: Message, file_format: str, options: Options) -> Document:
    """Reads a message's headers and text, and holds its attachments."""
    document, parts = new_document(file_format), mime.Sorted().add(message)
    _unpack_winmail(parts, document, options)
    charset = options.encoding or next(filter(None, map(_declared, parts.bodies)), "")
    pictures = _Pictures(parts.files)
    for body in parts.bodies:
        _add_body(document, body, pictures, options)
    mark_earlier_messages(document["blocks"])
    document["metadata"].pop("title", None)  # of its HTML, which no one is shown
    _put_headers_first(document, message, charset)
    if parts.is_encrypted:
        warn(
            document,
            "unsupported",
            "Its content is encrypted or sealed in a signature, and was not read; "
            "save it from a mail program that can open it.",
        )
    elif parts.is_cut:
        warn(document, "damaged", "The message is cut short or damaged; save it again.")
    for part in parts.files:
        if id(part) not in pictures.used:
            data = mime.content(part)
            hold(in_memory(mime.file_name(part, charset), data, _text_encoding(part, data)))
    return document


def _unpack_winmail(parts: mime.Sorted, document: Document, options: Options) -> None:
    """Replaces a winmail.dat by the attachments and the formatted text that it packs."""
    for packed in [one for one in parts.files if one.get_content_type().endswith("ms-tnef")]:
        from docparse.readers.containers import mapi, tnef

        if not (data := mime.content(packed)).startswith(tnef.SIGNATURE):
            continue
        message, warnings = mapi.as_mime(tnef.properties(data, document), None)
        inner = mime.Sorted().add(message)
        add_warnings(document, warnings)
        parts.files = [one for one in parts.files if one is not packed] + inner.files
        if any(mime.content(body).strip() for body in inner.bodies):
            parts.bodies = inner.bodies


def _put_headers_first(document: Document, message: Message, charset: str) -> None:
    lines = RichText()
    for name in _HEADERS:
        value = mime.header_text(", ".join(message.get_all(name, [])), charset)
        if value := _iso_date(value) if name == "Date" else _QUOTED_NAME.sub(r"\1", value):
            document["metadata"][name.lower()] = value
            lines.add(f"{name}: {value}\n")
    document["blocks"][:0] = filter(None, [lines.block()])
    if subject := mime.header_text(message["Subject"], charset):
        document["metadata"] |= {"subject": subject, "title": subject}
        for block in document["blocks"]:
            if block["type"] == "heading":
                block["level"] += 1
        document["blocks"].insert(0, {**plain(subject, "heading"), "level": 1})


def _iso_date(text: str) -> str:
    try:
        return parsedate_to_datetime(text).isoformat()
    except (ValueError, OverflowError):
        return text


def _add_body(document: Document, body: Message, pictures: "_Pictures", options: Options) -> None:
    data, kind = mime.content(body), body.get_content_type()
    if kind == "text/rtf":
        from docparse.readers.containers.rtf_body import add_rtf

        add_rtf(document, data, options)
    elif kind == "text/html":
        text = decode(data, options.encoding, document, _declared(body))
        # The large or bold lines of a message are mostly its signature.
        add_page(document, Page(text, options, pictures, marks_quotes=True), finds_headings=False)
    else:
        text = decode(data, options.encoding, document, _charset(body))
        is_flowed, drops_space = (
            str(body.get_param(name)).lower() == on
            for name, on in (("format", "flowed"), ("delsp", "yes"))
        )
        document["blocks"] += text_blocks(text, is_flowed, drops_space)


def _declared(body: Message) -> str:
    is_html = body.get_content_type() == "text/html"
    return _charset(body) or (declared_encoding(mime.content(body)) if is_html else "")


def _charset(part: Message) -> str:
    """Returns the declared character set; "" for ASCII, which programs declare when unsure."""
    label = part.get_content_charset() or ""
    return "" if "ascii" in label else label


def _text_encoding(part: Message, data: bytes) -> str | None:
    """Returns an attached text's declared encoding, if its bytes bear that out."""
    known = webencodings.lookup(_charset(part))
    if not known or part.get_content_maintype() != "text" or b"\0" in data[:100]:
        return None
    is_utf8 = data.decode(errors="ignore").encode() == data
    is_valid = "\ufffd" not in webencodings.decode(data, known)[0]
    return str(known.codec_info.name) if is_valid and not is_utf8 else None


class _Pictures:
    """The files that the body may show. One that it does show is no attachment."""

    def __init__(self, parts: list[Message]) -> None:
        self.used: set[int] = set()
        self._parts = {
            address: part
            for part in parts
            for address in (
                "cid:" + mime.header_text(part["Content-ID"]).strip("<>").lower(),
                mime.header_text(part["Content-Location"]).lower(),
            )
            if address not in ("", "cid:")
        }

    def get(self, address: str, /) -> Resource | None:
        if (part := self._parts.get(unquote(address).lower())) is None:
            return None
        if part.get_content_type() != "application/pdf":
            self.used.add(id(part))
        return Resource(mime.content(part), part.get_content_type())
