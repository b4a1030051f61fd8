"""A vision model behind OpenAI's chat API, as Ollama, llama.cpp, vLLM and LM Studio serve it."""

import base64

import httpx

from docparse.llm import vision_client as common

_ENDPOINT = "/chat/completions"


class OpenAiVision:
    def __init__(self, model: str, key: str | None, address: str) -> None:
        url = httpx.URL(address)
        base = url.path.rstrip("/").removesuffix(_ENDPOINT) or "/v1"
        self._model, self._url = model, url.copy_with(path=base + _ENDPOINT)
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            trust_env=False,  # pages go to the named server, never through a proxy
        )

    def ask(self, jpeg: bytes, prompt: str, seconds: float) -> str:
        picture = f"data:{common.MEDIA_TYPE};base64,{base64.b64encode(jpeg).decode()}"
        content = [
            {"type": "image_url", "image_url": {"url": picture}},
            {"type": "text", "text": prompt},
        ]
        body = {
            "model": self._model,
            "messages": [{"role": "user", "content": content}],
            "temperature": 0,
        }
        try:
            response = self._client.post(self._url, json=body, timeout=seconds)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise common.unreachable() from None
        except httpx.TimeoutException:
            raise common.timed_out(seconds) from None
        except httpx.HTTPError:
            raise common.hung_up() from None
        if not response.is_success:
            raise common.refused(response.status_code)
        return _text(response)

    def close(self) -> None:
        self._client.close()


def _text(response: httpx.Response) -> str:
    try:
        answer = response.json()
    except ValueError:
        raise common.strange_answer() from None
    match answer:
        case {"choices": [{"finish_reason": "length" | "content_filter" as reason}, *_]}:
            raise common.stopped(reason)
        case {"choices": [{"message": {"refusal": str(refusal)}}, *_]} if refusal:
            raise common.stopped("refusal")
        case {"choices": [{"message": {"content": str() | None as content}}, *_]}:
            return content or ""
    raise common.strange_answer()
