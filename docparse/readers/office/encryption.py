"""Opens password-protected Office files, in memory."""

import io

import msoffcrypto
from msoffcrypto.exceptions import DecryptionError, FileFormatError, InvalidKeyError, ParseError

from docparse.errors import PasswordError

# Excel encrypts a workbook that is only write-protected with this, and opens it without asking.
_DEFAULT_PASSWORD = "VelvetSweatshop"


def decrypt(data: bytes, password: str | None, surely_encrypted: bool) -> bytes:
    """The file's plain content; the file itself if it is not encrypted."""
    try:
        file = msoffcrypto.OfficeFile(io.BytesIO(data))
        if not file.is_encrypted():
            return data
    except Exception as error:
        if not surely_encrypted:  # older than the library knows; LibreOffice may still read it
            return data
        raise _unknown_method() from error
    for candidate in filter(None, (password, _DEFAULT_PASSWORD)):
        plain = io.BytesIO()
        try:
            file.load_key(candidate, **({"verify_password": True} if surely_encrypted else {}))
            file.decrypt(plain)
        except InvalidKeyError:
            continue
        except (DecryptionError, FileFormatError, ParseError) as error:
            raise _unknown_method() from error
        return plain.getvalue()
    if password:
        raise PasswordError("The password is wrong for this file; check it and try again.")
    raise PasswordError("The file is encrypted; give its password.")


def _unknown_method() -> PasswordError:
    return PasswordError("The file's kind of encryption cannot be opened; save a copy without it.")
