"""OpenAI's chat API, as Ollama, llama.cpp, vLLM, LM Studio and others serve it."""

import base64
import re
from collections import defaultdict
from typing import Any

import httpx

from docparse.llm.connection import Connection
from docparse.llm.failures import MalformedAnswerError, RefusedError, StoppedError
from docparse.llm.server import Message, Server
from docparse.llm.vision_client import MEDIA_TYPE

_ENDPOINT = "/chat/completions"
_THINKING_TOKENS = 25_000  # a reasoning model's thoughts count against its limit
_UNSUPPORTED = re.compile(r"(?i)unsupported|(?:not|n't) support")
# By server and model. Nothing in the API tells beforehand which parameters a model takes.
_refused_parameters: defaultdict[tuple[httpx.URL, str], set[str]] = defaultdict(set)


def chat(
    connection: Connection,
    server: Server,
    messages: list[Message],
    schema: dict[str, Any],
    most_tokens: int,
) -> str:
    """Asks once, and returns the answer's text."""
    form = {"type": "json_schema", "json_schema": {"name": "fields", "schema": schema}}
    body = {"model": server.model, "messages": messages, "max_tokens": most_tokens}
    return _complete(connection, {**body, "response_format": form}, server.seconds)


class OpenAiVision:
    """A `VisionClient` for a server with OpenAI's chat API."""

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
    match _post(connection, {**body, "temperature": 0}, seconds):
        case {"choices": [{"finish_reason": "length" | "content_filter" as reason}, *_]}:
            raise StoppedError(reason)
        case {"choices": [{"message": {"refusal": str(refusal)}}, *_]} if refusal:
            raise StoppedError("refusal")
        case {"choices": [{"message": {"content": str() | None as content}}, *_]}:
            return content or ""
    raise MalformedAnswerError


def _post(connection: Connection, body: dict[str, Any], seconds: float) -> Any:
    """Sends the body, and again without what a reasoning model refuses.

    The older `max_tokens` is tried first, since it is the one that all local servers know.
    """
    path = (connection.url.path.rstrip("/").removesuffix(_ENDPOINT) or "/v1") + _ENDPOINT
    refused = _refused_parameters[connection.url, body["model"]]
    while True:
        sent = {name: value for name, value in body.items() if name not in refused}
        if "max_tokens" in body.keys() - sent.keys():
            sent["max_completion_tokens"] = body["max_tokens"] + _THINKING_TOKENS
        try:
            return connection.post(path, sent, seconds)
        except RefusedError as error:
            named = {name for name in ("max_tokens", "temperature") if name in error.detail}
            if error.status != 400 or not (
                _UNSUPPORTED.search(error.detail) and named & sent.keys()
            ):
                raise
            refused |= named
