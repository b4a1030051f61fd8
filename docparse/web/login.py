"""Puts Gradio's login in front of our routes too, and says what is open without it."""

import base64
import hmac
from collections.abc import Callable

import httpx
from starlette.datastructures import MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from docparse.web.middleware import CONTENT_POLICY
from docparse.web.settings import ServerSettings
from docparse.web.templating import fragment, styles

GUARDED_PATHS = ("page", "results", "docs", "openapi.json")  # Gradio guards its own


class Login:
    """Refuses those who are not logged in, and shows a browser the login form.

    Gradio's own routes say who is logged in. A program that can send a header but not fill in
    a form, such as an MCP client, may give the login as `Authorization: Basic`.
    """

    def __init__(self, app: ASGIApp, credentials: tuple[str, str], space_host: str | None) -> None:
        self._direct_host = (space_host or "").split(",")[0].strip()
        self.app, self._credentials = app, credentials
        self._basic = base64.b64encode(":".join(credentials).encode())
        self._cookie = ""  # shared by those programs

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = MutableHeaders(scope=scope)
            scheme, _, offer = headers.get("authorization", "").partition(" ")
            is_right = hmac.compare_digest(offer.strip().encode("latin-1"), self._basic)
            if scheme.lower() == "basic" and is_right:
                if not await _is_logged_in(scope, self._cookie):
                    self._cookie = await self._log_in(scope)
                headers["cookie"] = self._cookie
            refusal = self._refusal(scope["path"], headers.get("accept", ""))
            if refusal and not await _is_logged_in(scope, headers.get("cookie", "")):
                await refusal()(scope, receive, send)
                return
        await self.app(scope, receive, send)

    def _refusal(self, path: str, accept: str) -> Callable[[], Response] | None:
        """Returns what makes the answer to a stranger, if the path is ours to guard."""
        if path == "/" and "text/html" in accept:
            return self._form
        return _not_logged_in if path.lstrip("/").partition("/")[0] in GUARDED_PATHS else None

    def _form(self) -> Response:
        headers = {"Content-Security-Policy": CONTENT_POLICY, "Cache-Control": "no-store"}
        return HTMLResponse(fragment("login", "page", styles(), self._direct_host), headers=headers)

    async def _log_in(self, scope: Scope) -> str:
        form = dict(zip(("username", "password"), self._credentials, strict=True))
        async with _gradio(scope) as gradio:
            cookies = (await gradio.post("/login", data=form)).headers.get_list("set-cookie")
        return "; ".join(cookie.partition(";")[0] for cookie in cookies)


def _not_logged_in() -> Response:
    return JSONResponse({"error": "You are not logged in; reload the page to log in."}, 401)


async def _is_logged_in(scope: Scope, cookie: str) -> bool:
    async with _gradio(scope) as gradio:
        headers = {b"cookie": cookie.encode("latin-1")}
        return (await gradio.get("/gradio_api/login_check", headers=headers)).is_success


def _gradio(scope: Scope) -> httpx.AsyncClient:
    """Returns a client that calls the app within this process."""
    transport = httpx.ASGITransport(scope["app"])
    return httpx.AsyncClient(transport=transport, base_url="http://localhost", trust_env=False)


def what_is_open(settings: ServerSettings) -> str:
    """Returns the lines that tell, at the start, who may use which route."""
    ways = "The page, its downloads, /extract" + (", MCP" * settings.mcp_server) + " and /docs"
    if settings.login:
        page = f"{ways} need the login."
    else:
        page = f"{ways} are open to all who reach this server; DOCPARSE_LOGIN guards them."
    rest = "need API_TOKEN" if settings.api_token else "are closed until API_TOKEN is set"
    return f"{page}\n/parse and /parse/url {rest}. /health is open."
