"""A MIME message's headers as text, and its parts sorted into its body and its other files."""

import base64
import email
import io
import mimetypes
from dataclasses import dataclass, field
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.generator import BytesGenerator
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

import webencodings

from docparse.readers.detect import with_line_feeds

_BODIES = ("text/html", "text/rtf", "text/plain")  # the best first
_OTHER_TEXTS = (
    "text/enriched",
    "message/delivery-status",
    "message/disposition-notification",
    "text/rfc822-headers",
)
_NOT_CONTENT = ("application/applefile", "application/pgp-encrypted")
_LONGEST_SUBJECT = 80  # characters, in the name of a forwarded message


class _Raw(Compat32):
    """The old policy, which is several times quicker, but with headers that may be in UTF-8."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        if value.isascii():
            return value
        try:
            return value.encode("utf-8", "surrogateescape").decode()
        except UnicodeError:
            return value  # its bytes are decoded once the message's character set is known


POLICY = _Raw(max_line_length=None)


def parse(data: bytes) -> Message:
    """Parses a message, past any byte order mark or space before its headers."""
    data = with_line_feeds(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    return email.message_from_bytes(data, policy=POLICY)


def header_text(value: str | None, charset: str = "") -> str:
    """Decodes and unfolds a header. Raw bytes are in the `charset` of the message's text."""
    text = " ".join((value or "").split())
    if not text.isascii() and any("\udc80" <= char <= "\udcff" for char in text):
        text = _decoded(text.encode("utf-8", "surrogateescape"), charset)
    try:
        words = decode_header(text) if "=?" in text else []
    except HeaderParseError:
        return text
    pieces = (
        word if isinstance(word, str)
        else _decoded(word, label) if label
        else word.decode("raw-unicode-escape", "replace")
        for word, label in words
    )  # fmt: skip
    return " ".join("".join(pieces).split()) if words else text


def _decoded(data: bytes, label: str) -> str:
    known = webencodings.lookup(label.partition("*")[0]) or webencodings.lookup("cp1252")
    return str(webencodings.decode(data, known)[0])


def content(part: Message) -> bytes:
    """Returns a part's decoded bytes; for a message within the message, its source."""
    if not part.is_multipart():
        payload = part.get_payload(decode=True)
        return payload if isinstance(payload, bytes) else b""
    generator = BytesGenerator(file := io.BytesIO(), mangle_from_=False, maxheaderlen=0)
    for inner in children(part):
        generator.flatten(inner)
    # No standard allows this for a forwarded message, but some programs do it.
    is_encoded = str(part.get("Content-Transfer-Encoding")).strip().lower() == "base64"
    is_encoded = is_encoded and b":" not in file.getvalue()
    return base64.b64decode(file.getvalue() + b"==") if is_encoded else file.getvalue()


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def file_name(part: Message, charset: str) -> str:
    """Returns an attachment's name, or makes one from its subject or its type."""
    kind = part.get_content_type()
    if kind == "message/rfc822":
        subjects = (header_text(inner["Subject"], charset) for inner in children(part))
        name = header_text(part.get_filename(), charset) or next(subjects, "")[:_LONGEST_SUBJECT]
        return name if name.lower().endswith(".eml") else f"{name or 'message'}.eml"
    suffix = (kind != "application/octet-stream" and mimetypes.guess_extension(kind)) or ""
    return header_text(part.get_filename(), charset) or f"attachment{suffix}"


@dataclass
class Sorted:
    """`bodies` follow each other, and hold the message's text once."""

    bodies: list[Message] = field(default_factory=list)
    files: list[Message] = field(default_factory=list)
    is_encrypted: bool = False
    is_cut: bool = False

    def add(self, part: Message) -> "Sorted":
        kind, parts = part.get_content_type(), children(part)
        self.is_cut |= any(isinstance(one, CloseBoundaryNotFoundDefect) for one in part.defects)
        if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
            self.is_encrypted = True
        elif kind == "multipart/alternative" and parts:
            self._add_best([Sorted().add(one) for one in parts])
        elif kind.startswith("multipart/") and parts:
            for one in parts:
                self.add(one)
        elif _is_body(part):
            self.bodies.append(part)
        elif kind not in _NOT_CONTENT and not kind.endswith("-signature"):
            self.files.append(part)
        return self

    def _add_best(self, forms: list["Sorted"]) -> None:
        def rank(form: Sorted) -> int:
            kinds = {
                one.get_content_type() for one in form.bodies if str(one.get_payload()).strip()
            }
            return next((rank for rank, kind in enumerate(_BODIES) if kind in kinds), len(_BODIES))

        best = min(reversed(forms), key=rank)
        self.bodies += best.bodies
        for form in forms:
            self.files += (one for one in form.files if form is best or one.get_filename())


def _is_body(part: Message) -> bool:
    """Returns whether the part is text of the message itself.

    A multipart whose boundary is missing is taken for text, so that nothing is lost.
    """
    kind, disposition = part.get_content_type(), part.get_content_disposition()
    is_text = kind in (*_BODIES, *_OTHER_TEXTS) or kind.startswith("multipart/")
    return is_text and disposition != "attachment" and not part.get_filename()
