"""What the clients of vision models have in common."""

import re
from typing import Protocol

from docparse.errors import DocparseError

MEDIA_TYPE = "image/jpeg"
_BUSY = (408, 429, 500, 502, 503, 504, 529)


class VisionClient(Protocol):
    def ask(self, jpeg: bytes, prompt: str, seconds: float) -> str:
        """One try. Returns a whole answer, or raises `NoAnswerError`."""

    def close(self) -> None: ...


class NoAnswerError(DocparseError):
    """There is no answer to use. The message is a clause for a warning, and never quotes the
    server, whose words may hold the key or the document."""


class BusyError(NoAnswerError):
    """Another try may succeed."""


class UnusableError(NoAnswerError):
    """Every request will fail until a setting is changed."""


def timed_out(seconds: float) -> NoAnswerError:
    return NoAnswerError(f"no answer came in {seconds:.3g} s")


def unreachable() -> UnusableError:
    return UnusableError("the server cannot be reached")


def hung_up() -> BusyError:
    return BusyError("the connection broke")


def strange_answer() -> NoAnswerError:
    return NoAnswerError("the server's answer is not a model's")


def refused(status: int) -> NoAnswerError:
    answered = f"the server answered {status}"
    if status in (401, 403):
        return UnusableError(f"{answered}, so check the key")
    if status == 404:
        return UnusableError(f"{answered}, so check the model's name and the address")
    return BusyError(answered) if status in _BUSY else NoAnswerError(answered)


def stopped(reason: str) -> NoAnswerError:
    if reason in ("MAX_TOKENS", "length"):
        return NoAnswerError("the answer was cut off")
    named = f" ({reason})" if re.fullmatch(r"[A-Za-z_]{1,30}", reason) else ""
    return NoAnswerError(f"the answer was blocked{named}")
