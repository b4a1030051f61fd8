"""ZIP archives: nothing of their own, and each member as a part."""

import stat
import zipfile
from functools import partial
from typing import IO

from docparse.diagnostics import warn
from docparse.document import Document, new_document
from docparse.errors import PasswordError, UnsupportedFormatError
from docparse.options import Options
from docparse.readers.containers.held import HeldFile, check_count, hold
from docparse.readers.office.archive import open_archive

_ENCRYPTED = 0x1  # a member's flag
_NAMED_IN_UTF8 = 0x800  # a member's flag
_AES = 99  # as a method of compression
_LEFT_BY_SYSTEMS = ("__macosx", ".ds_store", "thumbs.db", "desktop.ini")
# Without the flag, a name is in UTF-8 or in the code page of the computer that packed it.
_NAME_ENCODINGS = ("utf-8", "cp850", "cp866", "cp932", "gb18030", "cp949", "big5hkscs")
_MARKS_OF_A_DOCUMENT = {"[content_types].xml", "mimetype", "meta-inf/container.xml"}


def read(data: bytes, file_format: str, options: Options) -> Document:
    document = new_document(file_format)
    files = members(open_archive(data), options.password)
    for file in files:
        hold(file)
    if not files:
        warn(document, "no_text", "The archive holds no files.")
    return document


def is_document(names: list[str]) -> bool:
    """Whether the archive is one document in a format that is built on ZIP."""
    return not _MARKS_OF_A_DOCUMENT.isdisjoint(map(str.lower, names))


def members(archive: zipfile.ZipFile, password: str | None) -> list[HeldFile]:
    """Returns the archive's files, without folders and what a desktop leaves there."""
    entries = [entry for entry in archive.infolist() if _is_a_file(entry)]
    check_count(len(entries))
    return [
        HeldFile(name.replace("\\", "/"), entry.file_size, partial(_open, archive, entry, password))
        for name, entry in zip(_names(entries), entries, strict=True)
    ]


def _is_a_file(entry: zipfile.ZipInfo) -> bool:
    steps = entry.filename.lower().replace("\\", "/").split("/")
    is_litter = any(step in _LEFT_BY_SYSTEMS or step.startswith(("._", "~$")) for step in steps)
    return bool(steps[-1]) and not is_litter and not stat.S_ISLNK(entry.external_attr >> 16)


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    unflagged = {
        entry.filename: entry.filename.encode("cp437", "replace")
        for entry in entries
        if not entry.flag_bits & _NAMED_IN_UTF8 and not entry.filename.isascii()
    }
    if not unflagged:
        return [entry.filename for entry in entries]
    import chardet

    sample = b"\n".join(unflagged.values())
    found = chardet.detect(sample, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850")
    names = {
        name: raw.decode(found["encoding"] or "cp850", "replace") for name, raw in unflagged.items()
    }
    return [names.get(entry.filename, entry.filename) for entry in entries]


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, password: str | None) -> IO[bytes]:
    if entry.compress_type == _AES:
        raise PasswordError("It is encrypted with AES, which cannot be opened; unpack it first.")
    if entry.flag_bits & _ENCRYPTED and not password:
        raise PasswordError("It is encrypted; give its password.")
    try:
        return archive.open(entry, pwd=(password or "").encode())
    except NotImplementedError as error:
        raise UnsupportedFormatError("It is packed by a rare method; unpack it first.") from error
    except RuntimeError as error:
        raise PasswordError("The password is wrong for it; check it and try again.") from error
