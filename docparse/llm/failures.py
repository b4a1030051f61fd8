"""Why a request to a model gave no answer, whichever service was asked."""

import re

from docparse.errors import DocparseError

_BUSY = (408, 429, 500, 502, 503, 504, 529)  # HTTP statuses after which a request is tried again
_WRONG_SETTINGS = {401: "the key", 403: "the key", 404: "the model's name and the address"}


class NoAnswerError(DocparseError):
    """There is no answer to use. The message is a clause for a warning, and never quotes the
    server, whose words may hold the key or the document."""

    is_transient = False  # another try may succeed
    is_permanent = False  # every request will fail, until a setting is changed or much time passes
    wait: float | None = None  # seconds that the server asked for


class UnreachableError(NoAnswerError):
    """No connection could be made."""

    is_permanent = True

    def __init__(self) -> None:
        super().__init__("the server cannot be reached")


class TimedOutError(NoAnswerError):
    """The answer took too long."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"no answer came in {seconds:.3g} s")


class ConnectionLostError(NoAnswerError):
    """The connection broke during the request."""

    is_transient = True

    def __init__(self) -> None:
        super().__init__("the connection broke")


class MalformedAnswerError(NoAnswerError):
    """The answer's body is not what the API describes."""

    def __init__(self) -> None:
        super().__init__("the server's answer is not a model's")


class RefusedError(NoAnswerError):
    """The server answered with an error status."""

    def __init__(self, status: int, detail: str = "", wait: float | None = None) -> None:
        self.status, self.detail = status, detail
        self.is_transient, self.is_permanent = status in _BUSY, status in _WRONG_SETTINGS
        self.wait = wait if self.is_transient else None
        cure = f", so check {_WRONG_SETTINGS[status]}" if self.is_permanent else ""
        asked = f" and asked for a pause of {self.wait:,.0f} s" if self.wait else ""
        super().__init__(f"the server answered {status}{asked}{cure}")


class StoppedError(NoAnswerError):
    """The model stopped early: it ran out of tokens, or declined."""

    def __init__(self, reason: str) -> None:
        self.is_cut_off = reason in ("MAX_TOKENS", "length")
        named = f" ({reason})" if re.fullmatch(r"[A-Za-z_]{1,30}", reason) else ""
        super().__init__(f"the answer was {'cut off' if self.is_cut_off else 'blocked' + named}")
