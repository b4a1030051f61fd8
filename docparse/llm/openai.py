"""OpenAI's chat API, as llama.cpp, vLLM, LM Studio and others serve it."""

from typing import Any

from docparse.llm.server import Message, Server, TooLongError

ENDPOINT = "/chat/completions"


def chat(server: Server, messages: list[Message], schema: dict[str, Any], most_tokens: int) -> str:
    body = {
        "model": server.model,
        "messages": messages,
        "temperature": 0,
        "max_tokens": most_tokens,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "fields", "schema": schema},
        },
    }
    answer = server.post(server.url.path.rstrip("/").removesuffix(ENDPOINT) + ENDPOINT, body)
    match answer:
        case {"choices": [{"finish_reason": "length"}, *_]}:
            raise TooLongError("The model's answer was cut off; raise DOCPARSE_LLM_CONTEXT.")
        case {"choices": [{"message": {"content": str() | None as content}}, *_]}:
            return content or ""
    raise server.strange_answer()
