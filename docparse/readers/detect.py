"""Tells a file's format from its content, and from its name where the content leaves doubt."""

import io
import re
from pathlib import PurePath

from docparse.errors import DamagedFileError, UnsupportedFormatError

_SIGNATURES = {
    "pdf": rb"(?:\xef\xbb\xbf)?\s*%PDF-",
    "png": rb"\x89PNG\r\n",
    "jpeg": rb"\xff\xd8\xff",
    "tiff": rb"II[*+]\0|MM\0[*+]",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "webp": rb"RIFF....WEBP",
    "gif": rb"GIF8[79]a",
    "heic": rb"....ftyp(?:hei[cxms]|hev[cx]|m[is]f1)",
    "tnef": rb"\x78\x9f\x3e\x22",
    "rtf": rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    "xls": rb"\x09[\0\x02\x04][\x04\x06]\0..[\x10\x20\x40]\0",  # Excel 2 to 4 had no container
}
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_EMPTY_ZIP = b"PK\x05\x06"
_STREAMS = {
    "__properties_version1.0": "msg",
    "EncryptedPackage": "encrypted",
    "WordDocument": "doc",
    "Workbook": "xls",
    "Book": "xls",
    "PowerPoint Document": "ppt",
}
_MAIN_TYPES = {
    "docx": rb"(?:wordprocessingml\.\w+|ms-word\.[\w.]+)\.main\+xml",
    "xlsm": rb"ms-excel\.[\w.]+\.main\+xml",
    "xlsx": rb"spreadsheetml\.\w+\.main\+xml",
    "pptx": rb"(?:presentationml\.\w+|ms-powerpoint\.[\w.]+)\.main\+xml",
    "xlsb": rb"ms-excel\.sheet\.binary\.macroEnabled\.main",
}
_MAIN_PARTS = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx"}
_OPEN_DOCUMENT = {"odt": b"text", "ods": b"spreadsheet", "odp": b"presentation"}
_MARKUP = {
    "excel-xml": rb"<(?:\w+:)?Workbook\s[^>]*urn:schemas-microsoft-com:office:spreadsheet",
    "word-xml": rb"<w:wordDocument\s|<\?mso-application\s+progid=.Word\.Document",
    "fodt": rb"office:mimetype=.application/vnd\.oasis\.opendocument\.text",
    "fods": rb"office:mimetype=.application/vnd\.oasis\.opendocument\.spreadsheet",
    "fodp": rb"office:mimetype=.application/vnd\.oasis\.opendocument\.presentation",
}
_HTML_TAG = re.compile(
    rb"(?i)<(?:!doctype\s+html|html|head|body|meta|style|table|div|p|h[1-6]|[uo]l|br|font|center)[\s/>]"
)
_PAGE_START = re.compile(
    rb"(?is)(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+)*+"
    rb"<(?:!doctype\s+html|html|head|body|meta|style|table)\b[^>]*+>\s*+<"
)
_TEXT_SUFFIXES = {
    ".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".md": "md", ".markdown": "md", ".html": "html",
    ".htm": "html", ".xhtml": "html", ".shtml": "html", ".mht": "html", ".mhtml": "html",
}  # fmt: skip
_NEVER_TABLES = """.log .json .jsonl .yaml .yml .toml .ini .cfg .conf .rst .tex .srt .sql .py .js
    .css .sh""".split()
_TEXT_SUFFIXES |= dict.fromkeys(_NEVER_TABLES, "txt")
# Under these names, text that is neither a table nor markup is what a failed download leaves.
_BINARY_SUFFIXES = {".pdf", ".docx", ".xlsx", ".pptx", ".png", ".jpg", ".jpeg", ".tif", ".tiff"}
_MARKS_OF_OTHER_FORMATS = {"[content_types].xml", "_rels/.rels", "mimetype", "meta-inf/manifest.mf"}
_MAIL_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*+(?P<envelope>From [^:\n][^\n]*\n|From \r?\n)?"
    rb"(?P<headers>(?:[!-9;-~]++ ?:[^\n]*+(?:\n[ \t][^\n]*+)*+\n?)++)"
)
_LONGEST_MAIL_HEAD = 256 * 1024  # bytes that are searched for the headers of mail
_HEADER_NAME = re.compile(rb"(?m)^([\w-]+):")
_TECHNICAL_HEADERS = {b"received", b"message-id", b"return-path", b"mime-version", b"delivered-to"}
_MAIL_HEADERS = {b"from", b"to", b"subject", b"date", b"content-type", *_TECHNICAL_HEADERS}
_FEWEST_MAIL_HEADERS = 3  # that make a file mail, if its name does not
_HEADER_BYTES = 32  # at the start of a binary file
_CONTROL_BYTES = re.compile(rb"[\0-\x08\x0e-\x19]")

UNSUPPORTED = (
    "This is not a kind of file that docparse reads; give it a PDF, an image, a Word, Excel, "
    "PowerPoint or OpenDocument file, CSV, HTML, text, mail, an EPUB or a ZIP."
)


def detect_format(data: bytes, name: str = "") -> str:
    """A short name such as `pdf` or `docx`; `encrypted` for Office files that hide even that."""
    suffix = PurePath(re.sub(r"(?i)(?<=\.log)[-._\d]+$", "", name)).suffix.lower()  # app.log.1
    # A text may well mention a signature, or start with one.
    is_text = suffix in (".txt", *_TEXT_SUFFIXES) and not _CONTROL_BYTES.search(data, 0, 8192)
    for file_format, signature in _SIGNATURES.items():
        if re.match(signature, data[:1024], re.DOTALL) and (
            not is_text or file_format == "rtf" or b"endobj" in data
        ):
            return file_format
    if data.startswith((_ZIP, _EMPTY_ZIP)):
        return _archive_format(data, suffix)
    if data.startswith(_COMPOUND_FILE):
        return _compound_format(data)
    if mail := _mail_format(data, suffix):
        return mail
    if not is_text and b"%PDF-" in data[:1024] and b"endobj" in data:
        return "pdf"  # viewers allow junk before the header
    return _text_format(data, suffix)


def _archive_format(data: bytes, suffix: str) -> str:
    from docparse.readers.office.archive import open_archive, read_listing

    with open_archive(data) as archive:
        names = {name.lower(): name for name in archive.namelist()}
        if "[content_types].xml" in names:
            types = read_listing(archive, names["[content_types].xml"])
            overrides = b"".join(re.findall(rb"Override\s[^<>]*", types))
            for declared in (overrides, types):  # a default may be for an embedded file
                for file_format, pattern in _MAIN_TYPES.items():
                    if re.search(pattern, declared):
                        return file_format
        if "mimetype" in names:
            media_type = read_listing(archive, names["mimetype"])
            for file_format, kind in _OPEN_DOCUMENT.items():
                if media_type.startswith(b"application/vnd.oasis.opendocument." + kind):
                    return file_format
    for part, file_format in _MAIN_PARTS.items():
        if part in names:
            return file_format
    if "meta-inf/container.xml" in names:
        return "epub"
    is_iwork = any(name.startswith("index/") and name.endswith(".iwa") for name in names)
    if is_iwork or names.keys() & _MARKS_OF_OTHER_FORMATS or suffix in _BINARY_SUFFIXES:
        raise UnsupportedFormatError(
            "This is not a kind of document that docparse reads, or its main part is missing; "
            "export it as PDF."
        )
    return "zip"


def _mail_format(data: bytes, suffix: str) -> str | None:
    """Returns "eml", "mbox" or None.

    A memo may start with From and Subject too, so under another name it takes more.
    """
    if suffix in _TEXT_SUFFIXES:
        return None
    if not (head := _MAIL_HEAD.match(with_line_feeds(data[:_LONGEST_MAIL_HEAD]))):
        return None
    names = set(_HEADER_NAME.findall(head["headers"].lower()))
    is_sent = not names.isdisjoint({b"received", b"message-id", b"return-path", b"to"})
    is_web_archive = b"multipart/related" in head["headers"].lower() and not is_sent
    is_mail = len(names & _MAIL_HEADERS) >= _FEWEST_MAIL_HEADERS and not is_web_archive
    is_mail = is_mail and (not suffix or not names.isdisjoint(_TECHNICAL_HEADERS))
    if suffix in (".eml", ".mbox", ".mbx") or is_mail:
        return "mbox" if head["envelope"] and suffix != ".eml" else "eml"
    return None


def with_line_feeds(mail: bytes) -> bytes:
    """Returns the mail with line feeds.

    Mail from an old Mac ends its lines with carriage returns alone.
    """
    return mail if b"\n" in mail else mail.replace(b"\r", b"\n")


def is_xml(data: bytes, name: str) -> bool:
    """Whether the file starts like XML, or is named so and starts with a tag."""
    head = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    is_named = name.lower().endswith(".xml") and head.startswith(b"<")
    return is_named or bool(re.match(rb"<\?xml\s|<[\w:]+\s+xmlns", head))


def _compound_format(data: bytes) -> str:
    import olefile

    with olefile.OleFileIO(io.BytesIO(data)) as container:
        for stream, file_format in _STREAMS.items():
            if container.exists(stream):
                return file_format
    raise UnsupportedFormatError(UNSUPPORTED)


def _text_format(data: bytes, suffix: str) -> str:
    head = data[:8192]
    is_wide = head.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")) or any(
        head[start::2].count(0) > len(head) / 4 and 0 not in head[1 - start :: 2]
        for start in (0, 1)
    )
    # Sound and pictures may hold few control bytes, but their headers have numbers in binary.
    has_binary_header = head.count(0, 0, _HEADER_BYTES) > 1 and suffix not in (
        ".txt",
        *_TEXT_SUFFIXES,
    )
    is_binary = has_binary_header or len(_CONTROL_BYTES.findall(head)) > 1 + len(head) / 100
    if is_binary and not is_wide:
        if suffix in _BINARY_SUFFIXES:
            raise _not_what_it_says(suffix)
        raise UnsupportedFormatError(UNSUPPORTED)
    if (named := _TEXT_SUFFIXES.get(suffix)) == "md":
        return "md"
    head = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if head.startswith(b"{") and _is_our_json(data):
        return "json"
    if head.startswith(b"<"):
        for file_format, pattern in _MARKUP.items():
            if re.search(pattern, head):
                return file_format
        # Under a name for plain text, a tag is text. Only a whole page is HTML all the same.
        if _PAGE_START.match(head) if named or suffix == ".txt" else _HTML_TAG.search(head):
            return "html"
    archived = (
        rb"multipart/related|text/html" if suffix.startswith(".mht") else rb"multipart/related"
    )
    is_message = named in (None, "html") and re.match(rb"[\w-]+:", head)
    if is_message and re.search(rb"(?im)^content-type:\s*(?:%b)" % archived, head):
        return "mhtml"
    if named or is_xml(head, suffix):
        return named or "txt"
    from docparse.readers.text.delimited.dialects import evident_delimiter

    if delimiter := evident_delimiter(head.decode("latin-1")):
        return "tsv" if delimiter == "\t" else "csv"
    if suffix in _BINARY_SUFFIXES:
        raise _not_what_it_says(suffix)
    return "txt"


def _is_our_json(data: bytes) -> bool:
    """Whether it has the keys of a stored result, in UTF-8 or UTF-16, even if it is cut short."""
    keys = ("schema_version", "format", "metadata", "pages", "blocks")
    return any(
        all(f'"{key}":'.encode(encoding) in data for key in keys)
        for encoding in ("utf-8", "utf-16-le")
    )


def _not_what_it_says(suffix: str) -> DamagedFileError:
    return DamagedFileError(
        f"The file is named {suffix} but does not start like one; save or download it again."
    )
