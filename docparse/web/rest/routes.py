"""The routes, as an app of their own, so that /docs lists nothing of Gradio's."""

import asyncio
from functools import cache
from hashlib import sha256
from typing import Annotated, Any

from fastapi import Depends, FastAPI, File, Request, Response
from fastapi.security import APIKeyHeader, HTTPBearer
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel

from docparse import __version__
from docparse.readers import libreoffice
from docparse.support.assets import asset
from docparse.web.fetch import fetch
from docparse.web.jobs.reading import Submission
from docparse.web.jobs.reply import FullReply, Reply, ReplyOptions, write_reply
from docparse.web.rest.fields import ParseFields, UploadFields, UrlFields
from docparse.web.rest.gate import STATUSES, GatedRoute
from docparse.web.settings import ServerSettings
from docparse.workers import Job, JobCancelledError, WorkerPool
from docparse.writers.output import WRITERS


class Health(BaseModel):
    status: str = "healthy"
    version: str = __version__
    device: str = "cpu"
    ocr_model: str
    libreoffice: bool
    vision_model: str | None = None


def build_api(settings: ServerSettings, pool: WorkerPool) -> FastAPI:
    """Returns the app that serves /parse, /parse/url, /health and /docs."""
    api: FastAPI = FastAPIOffline(
        title="docparse", version=__version__, redoc_url=None, static_url="/docs/static"
    )
    api.state.settings, api.state.pool = settings, pool
    gated: dict[str, Any] = {
        "methods": ["POST"],
        "route_class_override": GatedRoute,
        "response_model": FullReply,
        "responses": {status: {"model": Reply} for status in sorted(STATUSES.values())},
        # These only describe the two headers in /docs; the gate checks them.
        "dependencies": [
            Depends(HTTPBearer(auto_error=False)),
            Depends(APIKeyHeader(name="X-API-Token", auto_error=False)),
        ],
    }
    api.router.add_api_route("/parse", parse, **gated)
    api.router.add_api_route("/parse/url", parse_url, **gated)
    api.get("/health")(health)
    api.get("/", include_in_schema=False)(health)
    return api


async def parse(request: Request, fields: Annotated[UploadFields, File()]) -> Response:
    """Reads an uploaded file."""
    return await _answer(request, fields, fields.file.filename or "", await fields.file.read())


async def parse_url(request: Request, fields: UrlFields) -> Response:
    """Downloads a file from a public address and reads it."""
    fields.page_range()  # refuse a wrong one before the download
    return await _answer(request, fields, *await fetch(fields.url, request.app.state.settings))


def health(request: Request) -> Health:
    """What this server can do. It needs no token."""
    has_libreoffice = libreoffice.find_program() is not None
    vision_model = request.app.state.settings.vision_model
    return Health(ocr_model=_ocr_model(), libreoffice=has_libreoffice, vision_model=vision_model)


@cache
def _ocr_model() -> str:
    return f"ocr.pt sha256:{sha256(asset('ocr.pt').read_bytes()).hexdigest()[:12]}"


async def _answer(request: Request, fields: ParseFields, name: str, data: bytes) -> Response:
    settings: ServerSettings = request.app.state.settings
    job: Job = request.state.job
    if len(data) > settings.max_file_bytes:
        raise settings.too_large()
    submission = Submission(
        job.folder / "upload",
        name,
        pages=fields.page_range(),
        password=fields.password,
        images=fields.include_images,
        image_scale=fields.images_scale or settings.images_scale,
        vision_seconds=settings.vision_seconds if settings.vision_model else None,
        transcribe_images=fields.transcribe_images,
        more=fields.model_dump(include={"hidden", "changes", "attachments"}),
    )
    request.state.log.received(len(data), submission.pages)
    await asyncio.to_thread(submission.path.write_bytes, data)
    del data  # a queue of waiting files belongs on disk

    writer = WRITERS[fields.format()]
    is_bare = writer.is_binary and writer.media_type in request.headers.get("accept", "")
    wanted = ReplyOptions(fields.format(), fields.include_words, fields.include_lines, is_bare)
    answer = asyncio.wrap_future(job.start(write_reply, submission, wanted, job.folder))
    while not (await asyncio.wait([answer], timeout=0.5))[0]:
        if await request.is_disconnected():
            answer.cancel()
            raise JobCancelledError("The caller went away.")
    body, stats = answer.result()
    request.state.log.done(stats, job.waited)
    return Response(body, media_type=writer.media_type if is_bare else "application/json")
