"""One question to whichever API the server's address names."""

import re
from typing import Any

from docparse.llm import ollama, openai
from docparse.llm.server import Message, Server


def chat(server: Server, messages: list[Message], schema: dict[str, Any], most_tokens: int) -> str:
    """The answer's text. Servers may ignore the schema, so the caller has to validate it."""
    is_openai = re.search(r"/v\d|/chat/completions", server.url.path)
    return (openai.chat if is_openai else ollama.chat)(server, messages, schema, most_tokens)
