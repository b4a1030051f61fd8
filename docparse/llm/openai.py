"""OpenAI's chat API, as Ollama, llama.cpp, vLLM, LM Studio and others serve it."""

import base64
from typing import Any

import httpx

from docparse.llm.connection import Connection
from docparse.llm.failures import StoppedError, StrangeAnswerError
from docparse.llm.server import Message, Server
from docparse.llm.vision_client import MEDIA_TYPE

_ENDPOINT = "/chat/completions"


def chat(
    connection: Connection,
    server: Server,
    messages: list[Message],
    schema: dict[str, Any],
    most_tokens: int,
) -> str:
    form = {"type": "json_schema", "json_schema": {"name": "fields", "schema": schema}}
    body = {"model": server.model, "messages": messages, "max_tokens": most_tokens}
    return _complete(connection, {**body, "response_format": form}, server.seconds)


class OpenAiVision:
    def __init__(self, model: str, key: str | None, address: str) -> None:
        self._model, self._connection = model, Connection(httpx.URL(address), key)

    def ask(self, jpeg: bytes, prompt: str, seconds: float) -> str:
        picture = f"data:{MEDIA_TYPE};base64,{base64.b64encode(jpeg).decode()}"
        content = [
            {"type": "image_url", "image_url": {"url": picture}},
            {"type": "text", "text": prompt},
        ]
        body = {"model": self._model, "messages": [{"role": "user", "content": content}]}
        return _complete(self._connection, body, seconds)

    def close(self) -> None:
        self._connection.close()


def _complete(connection: Connection, body: dict[str, Any], seconds: float) -> str:
    base = connection.url.path.rstrip("/").removesuffix(_ENDPOINT) or "/v1"
    match connection.post(base + _ENDPOINT, {**body, "temperature": 0}, seconds):
        case {"choices": [{"finish_reason": "length" | "content_filter" as reason}, *_]}:
            raise StoppedError(reason)
        case {"choices": [{"message": {"refusal": str(refusal)}}, *_]} if refusal:
            raise StoppedError("refusal")
        case {"choices": [{"message": {"content": str() | None as content}}, *_]}:
            return content or ""
    raise StrangeAnswerError
