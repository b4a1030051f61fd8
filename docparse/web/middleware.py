"""ASGI layers around Gradio's app."""

import json
import secrets
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

OWN_PATHS = ("parse", "health", "docs", "openapi.json", "results")
# Gradio's screen recorder and share links: unused here, and both write callers' data to disk.
CLOSED_PATHS = ("/gradio_api/process_recording", "/gradio_api/deep_link")
# Previews are sanitised; should something slip through, the browser still loads nothing for it.
CONTENT_POLICY = (
    "img-src 'self' data: blob:; media-src 'none'; object-src 'none'; frame-src 'none'; "
    "form-action 'none'"
)


class OwnRoutes:
    """Hands our paths to our app, and the rest to Gradio. `/` is the page, unless the caller
    asks for JSON and not for HTML."""

    def __init__(self, app: ASGIApp, own: ASGIApp) -> None:
        self.app, self.own = app, own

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
                elif not first:
                    headers.add_vary_header("Accept")
            await send(message)

        first = scope["path"].lstrip("/").partition("/")[0]
        accept = Headers(scope=scope).get("accept", "")
        wants_health = not first and "application/json" in accept and "text/html" not in accept
        is_closed = scope["path"].startswith(CLOSED_PATHS)  # our app answers 404
        app = self.own if first in OWN_PATHS or wants_health or is_closed else self.app
        await app(scope, receive, send_guarded)


class SeparateUploads:
    """Gradio files an upload under a hash of its content, so two visitors with equal files would
    share one, and the first to finish would delete the other's. This gives each a random name.

    Gradio's route does not yield between filing an upload and answering, so no other request
    can come in between.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path") != "/gradio_api/upload":
            await self.app(scope, receive, send)
            return
        start: Message = {}

        async def send_renamed(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
                return
            if start["status"] == 200:
                for folder in {Path(path).parent for path in json.loads(message["body"])}:
                    name = secrets.token_hex(len(folder.name) // 2)  # Content-Length stays true
                    folder.rename(folder.with_name(name))
                    message["body"] = message["body"].replace(folder.name.encode(), name.encode())
            await send(start)
            await send(message)

        await self.app(scope, receive, send_renamed)
