"""Ollama's own chat API."""

import re
from typing import Any

from docparse.llm.server import Message, Server, TooLongError

ENDPOINT = re.compile(r"(?:/api(?:/chat|/generate)?)?/?$")


def chat(server: Server, messages: list[Message], schema: dict[str, Any], most_tokens: int) -> str:
    body = {
        "model": server.model,
        "messages": messages,
        "format": schema,
        "stream": False,
        # Left on, these two drop the start of a long prompt without a word.
        "truncate": False,
        "shift": False,
        "options": {"temperature": 0, "num_ctx": server.context, "num_predict": most_tokens},
    }
    answer = server.post(ENDPOINT.sub("", server.url.path) + "/api/chat", body)
    match answer:
        case {"done_reason": "length"}:
            raise TooLongError("The model's answer was cut off; raise DOCPARSE_LLM_CONTEXT.")
        case {"message": {"content": str(content)}}:
            return content
    raise server.strange_answer()
