"""Asking a busy server again, and no sooner than it says."""

import math
import threading
import time
from collections.abc import Callable
from datetime import UTC
from email.utils import parsedate_to_datetime

import tenacity

from docparse.llm.failures import NoAnswerError

ATTEMPTS = 3  # tries of one request, the first included
# Between two tries: about 2 seconds, then 4.
PAUSE = tenacity.wait_exponential(multiplier=2) + tenacity.wait_random(0, 1)
LONGEST_WAIT = 120  # seconds; a quota by the minute is waited for, one by the day is not


def retry_after(header: str | None) -> float | None:
    """The seconds in a `Retry-After` header, which has a number or a date (RFC 9110, 10.2.3)."""
    text = (header or "").strip()
    try:
        if text.replace(".", "", 1).isdecimal():
            return float(text)
        moment = parsedate_to_datetime(text)
        return max(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return None


class Retries:
    """Retries requests to one server. A pause that it asks of one holds back all of them."""

    def __init__(self, deadline: float = math.inf) -> None:
        """`deadline` is on the clock of `time.monotonic`."""
        self._deadline = deadline
        self._resume_at = 0.0
        self._ended = threading.Event()

    def ask(
        self, request: Callable[[], str], worth_retrying: Callable[[NoAnswerError], bool]
    ) -> str:
        """Returns the request's answer, trying again after the errors that are worth it."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(
                lambda e: isinstance(e, NoAnswerError) and not e.is_permanent and worth_retrying(e)
            ),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=PAUSE,
            sleep=self._sleep,
            reraise=True,
        )
        return retrying(self._attempt, request)

    def end(self) -> None:
        """Wakes the requests that are waiting."""
        self._ended.set()

    def _attempt(self, request: Callable[[], str]) -> str:
        while (left := self._resume_at - time.monotonic()) > 0 and not self._ended.is_set():
            self._sleep(left)
        try:
            return request()
        except NoAnswerError as error:
            if error.wait:
                resume_at = time.monotonic() + error.wait
                if error.wait > LONGEST_WAIT or resume_at > self._deadline:
                    error.is_permanent = True
                else:
                    self._resume_at = max(self._resume_at, resume_at)
            raise

    def _sleep(self, seconds: float) -> None:
        self._ended.wait(seconds)
