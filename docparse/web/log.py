"""Log lines about one request. They hold counts, times and kinds of error: no file name,
address or error message, since those can quote the document or a secret."""

import logging
import secrets
import time
from dataclasses import dataclass
from typing import Self

from docparse.document import Document
from docparse.errors import InternalError

logger = logging.getLogger("docparse.web")


@dataclass(frozen=True)
class JobStats:
    """The size and the times of a job, for the log."""

    format: str
    pages: int
    seconds: dict[str, float]  # by stage

    @classmethod
    def of(cls, document: Document, seconds: dict[str, float]) -> Self:
        """Returns those of the job that read `document`."""
        return cls(
            document["format"], len(document["pages"]) or len(document["sheets"]) or 1, seconds
        )


class RequestLog:
    """Writes the lines of one request, under one id."""

    def __init__(self, route: str) -> None:
        self.id = secrets.token_hex(4)
        self._route = route
        self._began = time.monotonic()

    def received(self, size: int, pages: str | None) -> None:
        self._write(f"received bytes={size} range={(pages or 'all')[:40]!a}")

    def done(self, stats: JobStats, waited: float | None) -> None:
        stages = {"queue": waited or 0, **stats.seconds}
        times = " ".join(f"{stage}={seconds:.3f}s" for stage, seconds in stages.items())
        rate = stats.pages / stats.seconds["read"]
        self._write(f"done type={stats.format} pages={stats.pages} {times} pages_per_s={rate:.1f}")

    def failed(self, error: BaseException) -> None:
        where = f" at {error.where}" if isinstance(error, InternalError) and error.where else ""
        self._write(f"failed {type(error).__name__}{where}")

    def _write(self, text: str) -> None:
        elapsed = time.monotonic() - self._began
        logger.info("[%s] %s %s elapsed=%.3fs", self.id, self._route, text, elapsed)


def log_to_stderr() -> None:
    """Sends the request log to stderr."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    logger.propagate = False
