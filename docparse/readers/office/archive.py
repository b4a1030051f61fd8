"""ZIP archives, opened only if they are whole and unpack to a sane size."""

import io
import zipfile

from docparse.errors import DamagedFileError, LimitError
from docparse.support import limits


def open_archive(data: bytes) -> zipfile.ZipFile:
    """Opens a ZIP, or raises the error for one that is damaged or too large."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile as error:
        raise DamagedFileError(
            "The file is cut short or damaged; save or download it again."
        ) from error
    # zipfile never gives more of a member than its declared size, so the sum can be trusted.
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        megabytes = limits.MAX_UNPACKED_BYTES // 1024**2
        raise LimitError(f"The file unpacks to more than {megabytes:,} MB; split it.")
    return archive


def read_listing(archive: zipfile.ZipFile, name: str) -> bytes:
    """A member that lists the others; never more of it than such a list could need."""
    with archive.open(name) as member:
        return member.read(16 * 1024**2)
