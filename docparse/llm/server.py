"""Where the language model runs, and what can go wrong in asking it."""

from dataclasses import dataclass, field
from typing import Self

import httpx
from pydantic import Field

from docparse.errors import DocparseError, OptionError
from docparse.support.settings import Key, Settings, read_settings

DEFAULT_MODEL = "qwen2.5:7b"

Message = dict[str, str]  # role, content


class LlmUnavailableError(DocparseError):
    """The server does not answer, or will answer for no document until something is changed."""

    exit_code = 10


class LlmRefusalError(DocparseError):
    """The server turned down this request, and may take others."""

    exit_code = 10


class TooLongError(LlmRefusalError):
    """The question or its answer does not fit the model's context."""


@dataclass(frozen=True)
class Server:
    """A language model's address, name and limits."""

    url: httpx.URL
    model: str
    key: str | None = field(default=None, repr=False)
    context: int = 4096  # tokens. Ollama's own default, which its /v1 API cannot raise
    seconds: int = 900  # for one answer; a 7B model on a CPU takes minutes

    @classmethod
    def from_environment(cls, url: str | None = None, model: str | None = None) -> Self:
        """The server that the DOCPARSE_LLM_ variables describe, unless `url` or `model` is
        given."""
        settings = read_settings(_ServerSettings)
        address = (url or settings.url).strip()
        try:
            parsed = httpx.URL(address if "://" in address else f"http://{address}")
        except httpx.InvalidURL:
            parsed = httpx.URL()
        if parsed.scheme not in ("http", "https") or not parsed.host:
            raise OptionError(
                "This needs a language model; set DOCPARSE_LLM_URL to its server's address,"
                " such as http://localhost:11434 for Ollama."
            )
        key = settings.key.get_secret_value() if settings.key else None
        return cls(parsed, model or settings.model, key, settings.context, settings.seconds)

    @property
    def name(self) -> str:
        """The server's name for messages, without any password that its address holds."""
        return f"The language model at {self.url.scheme}://{self.url.netloc.decode()}"


class _ServerSettings(Settings):
    url: str = Field(default="", alias="DOCPARSE_LLM_URL", repr=False)
    model: str = Field(default=DEFAULT_MODEL, alias="DOCPARSE_LLM_MODEL")
    key: Key | None = Field(default=None, alias="DOCPARSE_LLM_KEY")
    context: int = Field(default=Server.context, gt=0, alias="DOCPARSE_LLM_CONTEXT")
    seconds: int = Field(default=Server.seconds, gt=0, alias="DOCPARSE_LLM_TIMEOUT")
