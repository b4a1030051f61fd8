"""What the clients of vision models have in common."""

from typing import Protocol

MEDIA_TYPE = "image/jpeg"


class VisionClient(Protocol):
    def ask(self, jpeg: bytes, prompt: str, seconds: float) -> str:
        """One try. Returns a whole answer, or raises `NoAnswerError`."""

    def close(self) -> None: ...
