"""A bounded pool of warm processes, in which a crash, a hang or a leak costs one job only."""

from docparse.workers.child import report_progress
from docparse.workers.errors import (
    BusyError,
    CrashError,
    JobCancelledError,
    MemoryLimitError,
    TimeLimitError,
)
from docparse.workers.pool import Job, WorkerPool
from docparse.workers.worker import Limits

__all__ = [
    "BusyError",
    "CrashError",
    "Job",
    "JobCancelledError",
    "Limits",
    "MemoryLimitError",
    "TimeLimitError",
    "WorkerPool",
    "report_progress",
]
