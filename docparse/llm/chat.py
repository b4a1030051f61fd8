"""One question to whichever API the server's address names."""

import re
from contextlib import closing
from typing import Any

from docparse.errors import DocparseError
from docparse.llm import failures, ollama, openai
from docparse.llm.connection import Connection
from docparse.llm.retries import Retries
from docparse.llm.server import LlmRefusalError, LlmUnavailableError, Message, Server, TooLongError


def chat(server: Server, messages: list[Message], schema: dict[str, Any], most_tokens: int) -> str:
    """Returns the model's answer.

    Servers may ignore the schema, so the caller has to validate it.
    """
    api = openai.chat if re.search(r"/v\d|/chat/completions", server.url.path) else ollama.chat
    with closing(Connection(server.url, server.key)) as connection:
        try:
            return Retries().ask(
                lambda: api(connection, server, messages, schema, most_tokens),
                worth_retrying=lambda error: error.wait is not None,
            )
        except failures.NoAnswerError as error:
            raise _explained(error, server) from None


def _explained(error: failures.NoAnswerError, server: Server) -> DocparseError:
    """The error for the user, with its cure."""
    match error:
        case failures.RefusedError():
            return _refusal(error, server)
        case failures.StoppedError(is_cut_off=True):
            return TooLongError("The model's answer was cut off; raise DOCPARSE_LLM_CONTEXT.")
        case failures.StoppedError():
            return LlmRefusalError(f"{server.name} declined: {error}; try another model.")
        case failures.TimedOutError():
            trouble = f"gave no answer in {server.seconds} s; raise DOCPARSE_LLM_TIMEOUT"
        case failures.MalformedAnswerError():
            trouble = "does not answer as one; check DOCPARSE_LLM_URL"
        case _:
            trouble = "cannot be reached; start it, or correct DOCPARSE_LLM_URL"
    return LlmUnavailableError(f"{server.name} {trouble}.")


def _refusal(error: failures.RefusedError, server: Server) -> DocparseError:
    failed = f"{server.name} answered {error.status} {error.detail}".rstrip()
    if error.wait:
        return LlmUnavailableError(f"{failed}; try again in {error.wait:,.0f} s.")
    detail = error.detail.lower()
    if error.status == 413 or ("context" in detail and re.search("exceed|length|size", detail)):
        return TooLongError(f"{failed}; set DOCPARSE_LLM_CONTEXT to its context size.")
    if error.status in (400, 422):
        return LlmRefusalError(f"{failed}; try a simpler schema.")
    cures = {
        401: "check DOCPARSE_LLM_KEY",
        403: "check DOCPARSE_LLM_KEY",
        404: f"check that it has {server.model}, and end the address in /v1 unless it is Ollama",
    }
    return LlmUnavailableError(f"{failed}; {cures.get(error.status, 'see its log')}.")
