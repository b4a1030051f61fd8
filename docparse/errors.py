"""Why a file could not be read. Each message is one line: the cause, then the cure."""

NEEDS_REVIEW_EXIT_CODE = 9  # the work is done or could be, but a person should look at it


class DocparseError(Exception):
    """The base of every error that docparse raises on purpose."""

    exit_code = 1
    trace = ""  # of the unforeseen exception behind it; as text, to pass between processes


class InternalError(DocparseError):
    """A bug in docparse, and no fault of the file."""

    where = ""  # fit for a log: it names code, and quotes nothing from the document


class OptionError(DocparseError, ValueError):
    """An option makes no sense, or does not fit the file."""

    exit_code = 2


class UnsupportedFormatError(DocparseError):
    """The file is of a kind that docparse does not read."""

    exit_code = 3


class DamagedFileError(DocparseError):
    """The file is empty, cut short or corrupt."""

    exit_code = 4


class PasswordError(DocparseError):
    """The file is encrypted, and the password is missing or wrong."""

    exit_code = 5


class LimitError(DocparseError):
    """The file is past a stated limit of size, nesting or time."""

    exit_code = 6


class MissingProgramError(DocparseError):
    """The job needs a program or a package that is not installed."""

    exit_code = 7


class FileAccessError(DocparseError):
    """A path is missing, or may not be read or written."""

    exit_code = 8
