"""Gemini, through Google's own SDK."""

import httpx2
from google import genai
from google.genai import errors, types

from docparse.llm import failures
from docparse.llm.retries import retry_after
from docparse.llm.vision_client import MEDIA_TYPE

# There is no temperature here: Gemini 3 is tuned for its default, and loops below it.
_CONFIG = types.GenerateContentConfig(
    automatic_function_calling=types.AutomaticFunctionCallingConfig(disable=True)
)


class GeminiVision:
    """A `VisionClient` for Gemini."""

    def __init__(self, model: str, key: str) -> None:
        self._model = model
        self._client = genai.Client(
            vertexai=False,  # or a variable meant for another program could choose the service
            api_key=key,
            http_options=types.HttpOptions(api_version="v1beta"),  # v1 lacks previews and aliases
        )

    def ask(self, jpeg: bytes, prompt: str, seconds: float) -> str:
        limit = types.HttpOptions(timeout=max(round(seconds * 1000), 1))
        picture = types.Part.from_bytes(data=jpeg, mime_type=MEDIA_TYPE)
        try:
            response = self._client.models.generate_content(
                model=self._model,
                contents=types.UserContent([picture, types.Part(text=prompt)]),
                config=_CONFIG.model_copy(update={"http_options": limit}),
            )
        except errors.APIError as error:
            is_wrong_key = "API_KEY_INVALID" in str(error.details)  # it comes with a 400
            raise failures.RefusedError(
                401 if is_wrong_key else error.code, wait=_wait(error)
            ) from None
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            raise failures.UnreachableError from None
        except httpx2.TimeoutException:
            raise failures.TimedOutError(seconds) from None
        except httpx2.HTTPError:
            raise failures.ConnectionLostError from None
        except (ValueError, TypeError, AttributeError):  # the SDK, on a body of another shape
            raise failures.MalformedAnswerError from None
        return _text(response)

    def close(self) -> None:
        self._client.close()


def _wait(error: errors.APIError) -> float | None:
    """The pause that the server asks for.

    Gemini gives it in the body, as a `google.rpc.RetryInfo`; a gateway, in the header.
    """
    match error.details:
        case {"error": {"details": list(details)}}:
            for detail in details:
                if isinstance(detail, dict) and "retryDelay" in detail:
                    return retry_after(str(detail["retryDelay"]).removesuffix("s"))
    return retry_after(getattr(error.response, "headers", {}).get("Retry-After"))


def _text(response: types.GenerateContentResponse) -> str:
    """The answer's text. Raises if it was blocked or cut off, which the SDK does not."""
    if response.prompt_feedback and (block := response.prompt_feedback.block_reason):
        raise failures.StoppedError(block.name)
    if not response.candidates or not (reason := response.candidates[0].finish_reason):
        raise failures.MalformedAnswerError
    if reason != types.FinishReason.STOP:
        raise failures.StoppedError(reason.name)
    return response.text or ""
