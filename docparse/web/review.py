"""`docparse review`: the result's view, on loopback, for what waits in a watcher's review/."""

import asyncio
import json
import secrets
import shutil
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import uvicorn
from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel
from starlette.middleware.base import RequestResponseEndpoint
from starlette.middleware.trustedhost import TrustedHostMiddleware

from docparse.errors import DocparseError, OptionError
from docparse.fields.columns import page_range
from docparse.fields.inbox.reviewer import ChecksError, FiledInvoice, Reviewer
from docparse.web.jobs.preview import STORED_PARSE, prepare_stored
from docparse.web.jobs.reading import Submission
from docparse.web.log import RequestLog
from docparse.web.middleware import CONTENT_POLICY
from docparse.web.results.app import build_page_app
from docparse.web.results.fields import Correction, FieldSettings, fields_html, verdict
from docparse.web.results.routing import PageRoute, TheRuns, Token
from docparse.web.results.runs import Runs
from docparse.web.settings import ServerSettings, read_settings
from docparse.web.storage import Storage
from docparse.web.templating import fragment, styles
from docparse.workers import Limits, WorkerPool

KEEP_SECONDS = 24 * 3600  # the files are the user's own, on the user's machine

router = APIRouter(route_class=PageRoute)


class Named(BaseModel):
    name: str


class NamedSettings(Named, FieldSettings):
    pass


class Acceptance(Named, Correction):
    force: bool = False


class Regrouping(Named):
    pages: list[int]


def serve_review(reviewer: Reviewer, table: Path, port: int, password: str | None) -> None:
    """Serves the review on loopback, until Ctrl+C or SIGTERM."""
    settings = read_settings()
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise OptionError(f"Cannot listen on port {port}; choose another with --port.") from error
    limits = Limits(settings.timeout_seconds, settings.memory_mb)
    with (
        listener,
        Storage(KEEP_SECONDS, settings.temp_dir) as storage,
        WorkerPool(
            1, queue_size=settings.queue_size, limits=limits, folder=storage.jobs, vision=False
        ) as pool,
    ):
        app = build_review(settings, Runs(storage, pool), reviewer, table, password)
        print(f"Review at http://127.0.0.1:{port}; Ctrl+C stops it.", flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


def build_review(
    settings: ServerSettings, runs: Runs, reviewer: Reviewer, table: Path, password: str | None
) -> FastAPI:
    """Returns the review's app."""
    app = build_page_app(settings, runs, router)
    app.state.reviewer, app.state.table, app.state.password = reviewer, table, password
    app.middleware("http")(_own_page_only)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app


async def _own_page_only(request: Request, answer: RequestResponseEndpoint) -> Response:
    """Refuses requests from other sites that are open in the browser, since there is no login."""
    own = f"http://{request.headers['host']}"
    if request.headers.get("origin", own) != own:
        return JSONResponse({"error": "Only the review page itself may ask this."}, 403)
    response = await answer(request)
    response.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; frame-ancestors 'none'"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response


def _reviewer(request: Request) -> Reviewer:
    reviewer: Reviewer = request.app.state.reviewer
    return reviewer


@router.get("/")
def page(request: Request) -> Response:
    return HTMLResponse(fragment("review", "page", styles(), request.app.state.table.name))


@router.get("/review")
def waiting(request: Request) -> list[str]:
    return _reviewer(request).waiting()


@router.post("/review/open")
async def open_document(wanted: Named, request: Request, runs: TheRuns) -> dict[str, str]:
    filed = await asyncio.to_thread(_reviewer(request).find, wanted.name)
    document = await asyncio.to_thread(filed.document)
    token, job = secrets.token_hex(16), runs.pool.admit()
    submission = Submission(
        job.folder / "upload", filed.path.name, password=request.app.state.password
    )
    try:
        shutil.copyfile(filed.path, submission.path)
        (job.folder / STORED_PARSE).write_text(json.dumps(document))
    except OSError:
        with job:
            raise
    runs.start(token, job, prepare_stored, submission, RequestLog("review"))
    return {"url": f"results/{token}"}


@router.get("/review/{token}/fields")
def fields(
    token: Token, wanted: Annotated[NamedSettings, Query()], request: Request, runs: TheRuns
) -> Response:
    reviewer = _reviewer(request)
    if wanted.date_order or wanted.currency:
        filed = reviewer.reread(wanted.name, wanted.date_order, wanted.currency)
    else:
        filed = reviewer.find(wanted.name)
    return fields_html([filed.result], wanted, runs.storage.result(token), _regroupings(filed))


@router.post("/review/accept")
def accept(wanted: Acceptance, request: Request) -> Response:
    typed = wanted.result()  # with the date order that the visitor has set
    if (found := verdict(typed))["invalid"]:
        return JSONResponse({"verdict": found, "can_force": False})
    return _decide(
        lambda: _reviewer(request).accept(wanted.name, typed["fields"], force=wanted.force)
    )


@router.post("/review/set-aside")
def set_aside(wanted: Named, request: Request) -> Response:
    reviewer = _reviewer(request)
    return _decide(lambda: reviewer.withdraw(reviewer.find(wanted.name, "review").name)[0])


@router.post("/review/undo")
def undo(wanted: Named, request: Request) -> Response:
    return _decide(lambda: _reviewer(request).undo(wanted.name))


@router.post("/review/regroup")
def regroup(wanted: Regrouping, request: Request) -> Response:
    return _decide(lambda: _reviewer(request).regroup(wanted.name, wanted.pages))


def _decide(decision: Callable[[], str]) -> Response:
    """Answers with the invoice's new name, or with the refusal. A refusal keeps the options that
    it names, since the reviewer has the command at hand."""
    try:
        return JSONResponse({"name": decision()})
    except ChecksError as refusal:
        return JSONResponse({"verdict": verdict(refusal.result), "can_force": refusal.can_force})
    except DocparseError as refusal:
        return JSONResponse({"error": str(refusal)}, 409)


def _regroupings(filed: FiledInvoice) -> dict[str, list[int]]:
    """Returns the pages that the invoice keeps, for each way to split it or to join it."""
    own = filed.result.get("pages", [])
    if own not in filed.siblings:
        return {}
    at = filed.siblings.index(own)
    joins = {
        f"Join with page{'s' * (len(other) > 1)} {page_range(other)}": own + other
        for other in filed.siblings[max(at - 1, 0) : at + 2]
        if other != own
    }
    return joins | {f"Split before page {page}": own[:n] for n, page in enumerate(own) if n}
