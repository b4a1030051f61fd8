"""Why a request to a model gave no answer, whichever service was asked."""

import re

from docparse.errors import DocparseError

_BUSY = (408, 429, 500, 502, 503, 504, 529)
_WRONG_SETTINGS = {401: "the key", 403: "the key", 404: "the model's name and the address"}


class NoAnswerError(DocparseError):
    """There is no answer to use. The message is a clause for a warning, and never quotes the
    server, whose words may hold the key or the document."""

    is_passing = False  # another try may succeed
    is_lasting = False  # every request will fail, until a setting is changed or much time passes
    wait: float | None = None  # seconds that the server asked for


class UnreachableError(NoAnswerError):
    is_lasting = True

    def __init__(self) -> None:
        super().__init__("the server cannot be reached")


class TimedOutError(NoAnswerError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"no answer came in {seconds:.3g} s")


class HungUpError(NoAnswerError):
    is_passing = True

    def __init__(self) -> None:
        super().__init__("the connection broke")


class StrangeAnswerError(NoAnswerError):
    def __init__(self) -> None:
        super().__init__("the server's answer is not a model's")


class RefusedError(NoAnswerError):
    def __init__(self, status: int, said: str = "", wait: float | None = None) -> None:
        self.status, self.said = status, said
        self.is_passing, self.is_lasting = status in _BUSY, status in _WRONG_SETTINGS
        self.wait = wait if self.is_passing else None
        cure = f", so check {_WRONG_SETTINGS[status]}" if self.is_lasting else ""
        asked = f" and asked for a pause of {self.wait:,.0f} s" if self.wait else ""
        super().__init__(f"the server answered {status}{asked}{cure}")


class StoppedError(NoAnswerError):
    def __init__(self, reason: str) -> None:
        self.is_cut_off = reason in ("MAX_TOKENS", "length")
        named = f" ({reason})" if re.fullmatch(r"[A-Za-z_]{1,30}", reason) else ""
        super().__init__(f"the answer was {'cut off' if self.is_cut_off else 'blocked' + named}")
