"""Where the language model runs, and what can go wrong in asking it."""

import os
from dataclasses import dataclass, field
from typing import Any, Self

import httpx

from docparse.errors import DocparseError, OptionError

DEFAULT_MODEL = "qwen2.5:7b"
_CONNECT_SECONDS = 10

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
    url: httpx.URL
    model: str
    key: str | None = field(default=None, repr=False)
    context: int = 4096  # tokens. Ollama's own default, which its /v1 API cannot raise
    seconds: int = 900  # for one answer; a 7B model on a CPU takes minutes

    @classmethod
    def from_environment(cls, url: str | None = None, model: str | None = None) -> Self:
        address = (url or os.environ.get("DOCPARSE_LLM_URL", "")).strip()
        try:
            parsed = httpx.URL(address if "://" in address else f"http://{address}")
        except httpx.InvalidURL:
            parsed = httpx.URL()
        if parsed.scheme not in ("http", "https") or not parsed.host:
            raise OptionError(
                "This needs a language model; set DOCPARSE_LLM_URL to its server's address,"
                " such as http://localhost:11434 for Ollama."
            )
        return cls(
            parsed,
            model or os.environ.get("DOCPARSE_LLM_MODEL", "").strip() or DEFAULT_MODEL,
            os.environ.get("DOCPARSE_LLM_KEY", "").strip() or None,
            _count("DOCPARSE_LLM_CONTEXT", cls.context),
            _count("DOCPARSE_LLM_TIMEOUT", cls.seconds),
        )

    @property
    def name(self) -> str:
        """Fit to show: without a password that the address may hold."""
        return f"The language model at {self.url.scheme}://{self.url.netloc.decode()}"

    def post(self, path: str, body: dict[str, Any]) -> Any:
        try:
            response = httpx.post(
                self.url.copy_with(path=path),
                json=body,
                headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                timeout=httpx.Timeout(self.seconds, connect=_CONNECT_SECONDS),
                trust_env=False,  # documents go to the named server, never through a proxy
            )
        except httpx.ReadTimeout as error:
            raise LlmUnavailableError(
                f"{self.name} gave no answer in {self.seconds} s; raise DOCPARSE_LLM_TIMEOUT."
            ) from error
        except httpx.HTTPError as error:
            raise LlmUnavailableError(
                f"{self.name} cannot be reached; start it, or correct DOCPARSE_LLM_URL."
            ) from error
        if not response.is_success:
            raise self._failure(response)
        try:
            return response.json()
        except ValueError as error:
            raise self.strange_answer() from error

    def strange_answer(self) -> LlmUnavailableError:
        return LlmUnavailableError(f"{self.name} does not answer as one; check DOCPARSE_LLM_URL.")

    def _failure(self, response: httpx.Response) -> DocparseError:
        said = " ".join(response.text.split())[:200]
        said = said.replace(self.key, "…") if self.key else said
        failed = f"{self.name} answered {response.status_code} {said}".rstrip()
        is_about_length = "context" in said.lower() and any(
            word in said.lower() for word in ("exceed", "length", "size")
        )
        if response.status_code == 413 or is_about_length:
            return TooLongError(f"{failed}; set DOCPARSE_LLM_CONTEXT to its context size.")
        if response.status_code in (400, 422):
            return LlmRefusalError(f"{failed}; try a simpler schema.")
        cures = {
            401: "check DOCPARSE_LLM_KEY",
            403: "check DOCPARSE_LLM_KEY",
            404: f"check that it has {self.model}, and end the address in /v1 unless it is Ollama",
        }
        return LlmUnavailableError(f"{failed}; {cures.get(response.status_code, 'see its log')}.")


def _count(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip()
    if text and not (text.isdecimal() and int(text)):
        raise OptionError(f"{variable} is {text!r}; set it to a whole number, such as {default}.")
    return int(text or default)
