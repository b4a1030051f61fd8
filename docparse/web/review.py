"""`docparse review`: the result's view, on loopback, for what waits in a watcher's review/."""

import asyncio
import json
import secrets
import shutil
import socket
from pathlib import Path
from typing import Annotated, Any

import uvicorn
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel
from starlette.middleware.base import RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware

from docparse.errors import OptionError
from docparse.fields.inbox.books import Books, ChecksError
from docparse.web.jobs.preview import STORED_PARSE, prepare_stored
from docparse.web.jobs.reading import Order
from docparse.web.log import RequestLog
from docparse.web.middleware import CONTENT_POLICY
from docparse.web.results.app import build_page_app
from docparse.web.results.fields import Correction, Reading, fields_html, verdict
from docparse.web.results.routing import PageRoute, TheRuns, Token
from docparse.web.results.runs import Runs
from docparse.web.settings import Settings, read_settings
from docparse.web.storage import Storage
from docparse.web.templating import fragment, styles
from docparse.workers import Limits, WorkerPool

KEEP_SECONDS = 24 * 3600  # the files are the user's own, on the user's machine

router = APIRouter(route_class=PageRoute)


class Named(BaseModel):
    name: str


class NamedReading(Named, Reading):
    pass


class Acceptance(Named, Correction):
    force: bool = False


def serve_review(books: Books, table: Path, port: int, password: str | None) -> None:
    """Runs until Ctrl+C or SIGTERM."""
    settings = read_settings()
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise OptionError(f"Cannot listen on port {port}; choose another with --port.") from error
    limits = Limits(settings.timeout_seconds, settings.memory_mb)
    with (
        listener,
        Storage(KEEP_SECONDS, settings.temp_dir) as storage,
        WorkerPool(1, queue_size=settings.queue_size, limits=limits, folder=storage.jobs) as pool,
    ):
        app = build_review(settings, Runs(storage, pool), books, table, password)
        print(f"Review at http://127.0.0.1:{port}; Ctrl+C stops it.", flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def build_review(
    settings: Settings, runs: Runs, books: Books, table: Path, password: str | None
) -> FastAPI:
    app = build_page_app(settings, runs, router)
    app.state.books, app.state.table, app.state.password = books, table, password
    app.middleware("http")(_own_page_only)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app


async def _own_page_only(request: Request, answer: RequestResponseEndpoint) -> Response:
    """There is no login, so another site that is open in the browser must get nowhere."""
    own = f"http://{request.headers['host']}"
    if request.headers.get("origin", own) != own:
        return JSONResponse({"error": "Only the review page itself may ask this."}, 403)
    response = await answer(request)
    response.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response


def _books(request: Request) -> Books:
    books: Books = request.app.state.books
    return books


@router.get("/")
def page(request: Request) -> Response:
    return HTMLResponse(fragment("review", "page", styles(), request.app.state.table.name))


@router.get("/review")
def waiting(request: Request) -> list[str]:
    return [filed.name for filed in _books(request).waiting()]


@router.post("/review/open")
async def open_document(wanted: Named, request: Request, runs: TheRuns) -> dict[str, str]:
    filed = await asyncio.to_thread(_books(request).find, wanted.name)
    document = await asyncio.to_thread(filed.document)
    token, job = secrets.token_hex(16), runs.pool.admit()
    order = Order(job.folder / "upload", filed.path.name, password=request.app.state.password)
    try:
        shutil.copyfile(filed.path, order.path)
        (job.folder / STORED_PARSE).write_text(json.dumps(document))
    except OSError:
        with job:
            raise
    runs.start(token, job, prepare_stored, order, RequestLog("review"))
    return {"url": f"results/{token}"}


@router.get("/review/{token}/fields")
def fields(
    token: Token, wanted: Annotated[NamedReading, Query()], request: Request, runs: TheRuns
) -> Response:
    books = _books(request)
    if wanted.date_order or wanted.currency:
        result = books.reread(wanted.name, date_order=wanted.date_order, currency=wanted.currency)
    else:
        result = books.find(wanted.name).result
    return fields_html([result], wanted, runs.storage.result(token))


@router.post("/review/accept")
def accept(wanted: Acceptance, request: Request) -> dict[str, Any]:
    typed = wanted.result()  # with the date order that the visitor has set
    if (found := verdict(typed))["invalid"]:
        return {"verdict": found, "can_force": False}
    try:
        _books(request).accept(wanted.name, typed["fields"], force=wanted.force)
    except ChecksError as refusal:
        return {"verdict": verdict(refusal.result), "can_force": refusal.can_force}
    return {}


@router.post("/review/set-aside")
def set_aside(wanted: Named, request: Request) -> None:
    books = _books(request)
    books.withdraw(books.find(wanted.name, "review").name)
