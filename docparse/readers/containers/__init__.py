"""Files that hold files. Any reader may `hold` some, and each is then read as a part."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from docparse.diagnostics import add_warnings, new_warning, warn
from docparse.document import Block, Document, WarningCode
from docparse.errors import DamagedFileError, DocparseError, LimitError
from docparse.options import Options
from docparse.parts import NOT_READ, add_part, in_part
from docparse.readers.containers.held import ContainerLimitError, HeldFile, collecting
from docparse.readers.detect import UNSUPPORTED
from docparse.readers.unseen import listed
from docparse.support import limits
from docparse.support.exceptions import explaining

ReadOne = Callable[[bytes, str, Options], Document]  # one file by its content and name

_LONGEST_FILE_NAME = 255  # characters of a part's name that are kept
_NOT_IN_A_NAME = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def read_with_parts(data: bytes, name: str, options: Options, read_one: ReadOne) -> Document:
    """The file's own content, then that of each file within it, at any depth."""
    with collecting() as files:
        document = read_one(data, name, options)
    if not files:
        return document
    is_excerpt = options.chooses_pages and (document["pages"] or document["sheets"])
    if is_excerpt or not options.attachments:
        cause = "pages were chosen" if options.attachments else "the attachments option is off"
        names = listed([name for name, _ in _named(files)])
        warn(document, "parts_skipped", f"The files in it were not read, as {cause}: {names}.")
        return document
    reading = _Reading(document, replace(options, pages=None), read_one, len(files))
    reading.add(files, "", 1)
    if not document["blocks"] and reading.first_error:
        raise reading.first_error
    options.report(len(files), len(files))
    return document


def find_part(data: bytes, name: str, path: str, options: Options, read_one: ReadOne) -> bytes:
    """The content of the part with that path. Only the files that hold it are read."""
    with collecting() as files:
        read_one(data, name, options)
    for own, file in sorted(_named(files), key=lambda named: -len(named[0])):
        if path == own:
            return _content(file)
        if path.startswith(own + "/"):
            return find_part(_content(file), own, path[len(own) + 1 :], options, read_one)
    raise DamagedFileError("The file no longer holds that part; read it again.")


class _Reading:
    def __init__(self, whole: Document, options: Options, read_one: ReadOne, total: int) -> None:
        from docparse.readers.containers.budget import Budget

        self._whole, self._read_one, self._budget = whole, read_one, Budget()
        self._done, self._total, self._caller = 0, total, options
        # A part's own pages move nothing, but give the caller its chance to cancel.
        self._options = replace(options, progress=options.progress and (lambda *_: self._report()))
        self.first_error: DocparseError | None = None

    def add(self, files: list[HeldFile], folder: str, depth: int) -> None:
        self._budget.admit(files, depth)
        for name, file in _named(files):
            self._report()
            self._add_one(file, name, folder + name, depth)
            self._done += depth == 1

    def _add_one(self, file: HeldFile, name: str, path: str, depth: int) -> None:
        try:
            with collecting() as inner:
                document = self._read(file)
        except ContainerLimitError:
            raise
        except DocparseError as error:
            reason = str(error).replace(UNSUPPORTED, "It is of a kind that docparse does not read.")
            code: WarningCode = "part_unsupported" if UNSUPPORTED in str(error) else "part_unread"
            add_warnings(self._whole, [in_part(path, new_warning(code, f"{NOT_READ} {reason}"))])
            self.first_error = self.first_error or type(error)(f"{path}: {error}")
            return
        heading = Block(type="heading", source="structure", text=name, level=depth)
        add_part(self._whole, path, document, heading)
        for key in ("markdown", "blocks_digest"):
            self._whole.pop(key, None)  # type: ignore[misc]
        self.add(inner, path + "/", depth + 1)

    def _read(self, file: HeldFile) -> Document:
        data, options = _content(file), self._options
        if file.text_encoding and not options.encoding:
            options = replace(options, encoding=file.text_encoding)
        return self._read_one(data, file.name, options)

    def _report(self) -> None:
        self._caller.report(self._done, self._total)


def _content(file: HeldFile) -> bytes:
    if file.size > limits.MAX_FILE_BYTES:
        raise LimitError(f"It is larger than {limits.MAX_FILE_BYTES // 1024**2:,} MB; split it.")
    with explaining(), file.open() as stream:
        if not (data := stream.read(file.size)):
            raise DamagedFileError("It is empty.")
    return data


def _named(files: list[HeldFile]) -> Iterator[tuple[str, HeldFile]]:
    """Gives each file a name of one line that no other file or folder has."""
    names = [_NOT_IN_A_NAME.sub(" ", file.name).strip(" /")[-_LONGEST_FILE_NAME:] for file in files]
    taken = {name[: cut.start()] for name in names for cut in re.finditer("/", name)}
    counts: dict[str, int] = {}
    for stated, file in zip(names, files, strict=True):
        name = stated = stated or "unnamed"
        while name in taken:
            counts[stated] = counts.get(stated, 1) + 1
            stem, dot, suffix = stated.rpartition(".")
            number = f" ({counts[stated]})"
            name = f"{stem}{number}.{suffix}" if dot and "/" not in suffix else stated + number
        taken.add(name)
        yield name, file
