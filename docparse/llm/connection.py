"""JSON over HTTP, to a model server that the user named."""

from typing import Any

import httpx

from docparse.llm import failures
from docparse.llm.retries import retry_after

_CONNECT_SECONDS = 10  # seconds to wait for the server to accept a connection
_QUOTED_LENGTH = 200  # characters of a server's error that are quoted


class Connection:
    """An HTTP client for one server."""

    def __init__(self, url: httpx.URL, key: str | None) -> None:
        self.url, self._key = url, key
        self._client = httpx.Client(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            trust_env=False,  # documents go to the named server, never through a proxy
        )

    def post(self, path: str, body: dict[str, Any], seconds: float) -> Any:
        """Posts once. Returns the answer's JSON, or raises `NoAnswerError`."""
        timeout = httpx.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS))
        try:
            response = self._client.post(self.url.copy_with(path=path), json=body, timeout=timeout)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            raise failures.UnreachableError from None
        except httpx.TimeoutException:
            raise failures.TimedOutError(seconds) from None
        except httpx.HTTPError:
            raise failures.ConnectionLostError from None
        if not response.is_success:
            detail = response.text.replace(self._key, "…") if self._key else response.text
            raise failures.RefusedError(
                response.status_code,
                " ".join(detail.split())[:_QUOTED_LENGTH],
                retry_after(response.headers.get("Retry-After")),
            )
        try:
            return response.json()
        except ValueError:
            raise failures.MalformedAnswerError from None

    def close(self) -> None:
        self._client.close()
