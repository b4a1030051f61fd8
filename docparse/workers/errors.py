"""Why a job gave no result, when the cause is not one that a reader names."""

from docparse.errors import DocparseError, InternalError, LimitError


class BusyError(DocparseError):
    """Every worker and every place in the queue is taken."""


class JobCancelledError(DocparseError):
    """The job was cancelled."""


class TimeLimitError(LimitError):
    """The job ran for too long."""


class MemoryLimitError(LimitError):
    """The job took too much memory."""


class CrashError(InternalError):
    """The worker died, or raised what no reader raises on purpose."""
