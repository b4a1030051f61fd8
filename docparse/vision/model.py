"""The model, as one document uses it: with retries, several requests at once, and a deadline."""

import re
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from docparse.llm.failures import NoAnswerError
from docparse.llm.retries import Retries
from docparse.llm.vision_client import VisionClient
from docparse.options import Progress
from docparse.vision.settings import VisionSettings

T = TypeVar("T")

_LEAST_SECONDS = 10  # with less time left, an answer would be paid for and not waited for
_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)  # local models leave them in
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class VisionModel:
    """Asks the vision model about one document's pages and figures."""

    def __init__(self, settings: VisionSettings, deadline: float) -> None:
        """`deadline` is on the clock of `time.monotonic`."""
        self._settings, self._deadline = settings, deadline
        self._client: VisionClient | None = None
        self._unusable: NoAnswerError | None = None
        self._retries = Retries(deadline - _LEAST_SECONDS)

    def ask_about(
        self,
        subjects: Sequence[T],
        picture: Callable[[T], bytes],
        prompt: str,
        concurrency: int,
        progress: Progress,
    ) -> list[str | NoAnswerError]:
        """Returns an answer for each subject, or why there is none.

        A picture is made only when its turn comes.
        """
        if not subjects:
            return []
        client = self._client = self._client or _connect(self._settings)

        def answer(subject: T) -> str | NoAnswerError:
            try:
                self._seconds_left()
                return self._ask(client, picture(subject), prompt)
            except NoAnswerError as error:
                if error.is_permanent:
                    self._unusable = error
                return error.with_traceback(None)  # which would keep the picture in memory

        pool = ThreadPoolExecutor(concurrency)
        try:
            progress(0, len(subjects))
            futures = [pool.submit(answer, subject) for subject in subjects]
            for done, _ in enumerate(as_completed(futures), 1):
                progress(done, len(subjects))
            return [future.result() for future in futures]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # a caller who cancels sends no more

    def close(self) -> None:
        """Stops all requests that are waiting, and closes the connection."""
        self._unusable = NoAnswerError("the work was stopped")
        self._retries.end()
        if self._client:
            self._client.close()

    def _ask(self, client: VisionClient, jpeg: bytes, prompt: str) -> str:
        text = self._retries.ask(
            lambda: client.ask(jpeg, prompt, self._seconds_left()),
            worth_retrying=lambda error: error.is_transient,
        )
        if not (text := _NOT_TEXT.sub("", _THOUGHTS.sub("", text)).strip()):
            raise NoAnswerError("the answer was empty")
        return text

    def _seconds_left(self) -> float:
        if self._unusable:
            raise NoAnswerError(*self._unusable.args)
        if (left := self._deadline - time.monotonic()) < _LEAST_SECONDS:
            raise NoAnswerError("the time for this document ran out")
        return min(left, self._settings.timeout)


def _connect(settings: VisionSettings) -> VisionClient:
    assert settings.model
    if settings.server_url:
        from docparse.llm.openai import OpenAiVision

        key = settings.server_key.get_secret_value() if settings.server_key else None
        return OpenAiVision(settings.model, key, str(settings.server_url))
    from docparse.llm.gemini_vision import GeminiVision

    assert settings.gemini_api_key
    return GeminiVision(settings.model, settings.gemini_api_key.get_secret_value())
