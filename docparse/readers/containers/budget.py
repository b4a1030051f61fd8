"""The limits on what a file holds, counted over all its levels together."""

import io
import zipfile
from contextlib import suppress
from dataclasses import dataclass, replace

from docparse.readers.containers import mime
from docparse.readers.containers.held import ContainerLimitError, HeldFile, check_count, in_memory
from docparse.readers.containers.zip_archive import is_document, members
from docparse.support import limits

_ZIP = b"PK\x03\x04"
_ZIP_IN_BASE64 = b"\nUEsDB"


@dataclass
class Budget:
    files: int = 0
    size: int = 0  # bytes

    def admit(self, files: list[HeldFile], depth: int) -> None:
        """Counts the files, and looks into those that are archives, before any of them is read."""
        self._spend(files, depth)
        replace(self)._look_into(files, depth)

    def _spend(self, files: list[HeldFile], depth: int) -> None:
        if files and depth > limits.MAX_PART_DEPTH:
            raise ContainerLimitError(
                f"The file holds files within files more than {limits.MAX_PART_DEPTH} deep; "
                "unpack it, and read those that you need."
            )
        self.files += len(files)
        check_count(self.files)
        self.add_size(sum(file.size for file in files))

    def add_size(self, size: int) -> None:
        self.size += size
        if self.size > limits.MAX_UNPACKED_BYTES:
            megabytes = limits.MAX_UNPACKED_BYTES // 1024**2
            raise ContainerLimitError(f"The file unpacks to more than {megabytes:,} MB; split it.")

    def _look_into(self, files: list[HeldFile], depth: int) -> None:
        for file in files:
            inner: list[HeldFile] = []
            if archive := _as_archive(file):
                if is_document(archive.namelist()):  # its members are no files to the user
                    self.add_size(sum(member.file_size for member in archive.infolist()))
                else:
                    inner = members(archive, None)
            elif file.name.lower().endswith(".eml"):
                inner = _zipped_attachments(file)
            self._spend(inner, depth + 1)
            self._look_into(inner, depth + 1)


def _as_archive(file: HeldFile) -> zipfile.ZipFile | None:
    with suppress(Exception), file.open() as stream:  # reading it will say what is wrong
        if file.size <= limits.MAX_FILE_BYTES and stream.read(len(_ZIP)) == _ZIP:
            return zipfile.ZipFile(io.BytesIO(_ZIP + stream.read(file.size)))
    return None


def _zipped_attachments(file: HeldFile) -> list[HeldFile]:
    """Returns a message's ZIP attachments, which alone can unpack to more than its size."""
    with suppress(Exception), file.open() as stream:
        if file.size <= limits.MAX_FILE_BYTES and _ZIP_IN_BASE64 in (
            data := stream.read(file.size)
        ):
            leaves = (part for part in mime.parse(data).walk() if not part.is_multipart())
            return [in_memory("", one) for one in map(mime.content, leaves) if one.startswith(_ZIP)]
    return []
