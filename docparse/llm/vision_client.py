"""What the clients of vision models have in common."""

from typing import Protocol

MEDIA_TYPE = "image/jpeg"


class VisionClient(Protocol):
    """Shows a model one picture with a prompt."""

    def ask(self, jpeg: bytes, prompt: str, seconds: float) -> str:
        """Asks once. Returns a whole answer, or raises `NoAnswerError`."""

    def close(self) -> None: ...
