"""ASGI layers around Gradio's app."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gradio_client.utils import is_http_url_like
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REST_PATHS = ("parse", "health", "docs", "openapi.json")
PAGE_PATHS = ("page", "results")
CALL_PATHS = tuple(f"/gradio_api/{way}" for way in ("queue/join", "call/", "run/", "api/", "mcp"))
INLINE = "http://inline.invalid/"  # before a data URI, which Gradio then takes for an address
# Gradio's screen recorder and share links: unused here, and both write callers' data to disk.
CLOSED_PATHS = ("/gradio_api/process_recording", "/gradio_api/deep_link")
# A document's text is escaped; should some slip through, the browser loads nothing for it.
CONTENT_POLICY = (
    "img-src 'self' data: blob:; media-src 'none'; object-src 'none'; frame-src 'none'; "
    "form-action 'none'"
)


class OwnRoutes:
    """Hands our paths to our apps, and the rest to Gradio. `/` is the page, unless the caller
    asks for JSON and not for HTML."""

    def __init__(self, app: ASGIApp, rest: ASGIApp, page: ASGIApp) -> None:
        self.app, self.rest, self.page = app, rest, page

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.append("Content-Security-Policy", CONTENT_POLICY)
                if first == "results":
                    headers["X-Content-Type-Options"] = "nosniff"
                    headers.append("Content-Security-Policy", "sandbox")
                    headers["Cache-Control"] = "no-store"
                elif first == "page":
                    headers["Cache-Control"] = "no-cache"  # or an upgrade would mix two scripts
                elif not first:
                    headers.add_vary_header("Accept")
            await send(message)

        first = scope["path"].lstrip("/").partition("/")[0]
        accept = Headers(scope=scope).get("accept", "")
        wants_health = not first and "application/json" in accept and "text/html" not in accept
        is_closed = scope["path"].startswith(CLOSED_PATHS)  # our app answers 404
        if first in REST_PATHS or wants_health or is_closed:
            await self.rest(scope, receive, send_guarded)
        else:
            await (self.page if first in PAGE_PATHS else self.app)(scope, receive, send_guarded)


class FilesAsSent:
    """Lets a file that is given as a URL, or inline over MCP, reach the endpoint as it was sent.
    Gradio would download the first with no limit on its size, and keep a copy of the second."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not scope["path"].startswith(CALL_PATHS):
            await self.app(scope, receive, send)
            return
        try:
            body = await Request(scope, receive).body()
        except ClientDisconnect:
            return
        with suppress(ValueError, RecursionError):  # Gradio says what is wrong with it
            body = json.dumps(json.loads(body, object_hook=_without_file_marks)).encode()
        MutableHeaders(scope=scope)["content-length"] = str(len(body))
        waiting: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_changed() -> Message:
            return waiting.pop() if waiting else await receive()

        await self.app(scope, receive_changed, send)


def _without_file_marks(entry: dict[str, Any]) -> dict[str, Any]:
    if isinstance(entry.get("file"), str) and entry["file"].startswith("data:"):
        entry["file"] = INLINE + entry["file"]
    if is_http_url_like(entry.get("path")):
        entry.pop("meta", None)  # which marks it as a file
    return entry


class SeparateUploads:
    """Gives each upload's folder a random name.

    Gradio names it by a hash of the content, so two visitors with equal files would share one, and
    the first to finish would delete the other's. Its route does not yield between storing an
    upload and answering, so no other request can come in between.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope.get("path") == "/gradio_api/upload"
        await self.app(scope, receive, amending(send, self._renamed) if is_upload else send)

    @staticmethod
    def _renamed(body: bytes) -> bytes:
        for folder in {Path(path).parent for path in json.loads(body)}:
            name = secrets.token_hex(len(folder.name) // 2)
            folder.rename(folder.with_name(name))
            body = body.replace(folder.name.encode(), name.encode())
        return body


def amending(send: Send, amend: Callable[[bytes], bytes]) -> Send:
    """Returns a `send` that amends the body of a successful reply, which must come in one piece."""
    start: Message = {}

    async def send_amended(message: Message) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
            return
        if start["status"] == 200:
            message["body"] = amend(message["body"])
            MutableHeaders(scope=start)["content-length"] = str(len(message["body"]))
        await send(start)
        await send(message)

    return send_amended
