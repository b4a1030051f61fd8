"""Ollama's own chat API."""

import re
from typing import Any

from docparse.llm.connection import Connection
from docparse.llm.failures import MalformedAnswerError, StoppedError
from docparse.llm.server import Message, Server

_ENDPOINT = re.compile(r"(?:/api(?:/chat|/generate)?)?/?$")


def chat(
    connection: Connection,
    server: Server,
    messages: list[Message],
    schema: dict[str, Any],
    most_tokens: int,
) -> str:
    """Asks once, and returns the answer's text."""
    body = {
        "model": server.model,
        "messages": messages,
        "format": schema,
        "stream": False,
        "think": False,  # or a thinking model spends the answer's tokens on its thoughts
        # Left on, these two drop the start of a long prompt without a word.
        "truncate": False,
        "shift": False,
        "options": {"temperature": 0, "num_ctx": server.context, "num_predict": most_tokens},
    }
    match connection.post(_ENDPOINT.sub("", server.url.path) + "/api/chat", body, server.seconds):
        case {"done_reason": "length"}:
            raise StoppedError("length")
        case {"message": {"content": str(content)}}:
            return content
    raise MalformedAnswerError
