"""The routes to which the browser sends the visitor's file."""

import asyncio
import json
import shutil
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from hashlib import file_digest
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData, UploadFile

from docparse.errors import DocparseError, OptionError
from docparse.options import Options
from docparse.web.jobs.drawing import request_page
from docparse.web.jobs.exports import export_searchable
from docparse.web.jobs.preview import prepare_preview
from docparse.web.jobs.reading import Submission
from docparse.web.log import RequestLog
from docparse.web.results.routing import PageRoute, TheRuns, Token
from docparse.web.results.runs import Runs
from docparse.web.settings import ServerSettings
from docparse.workers import Job

router = APIRouter(prefix="/results/{token}", route_class=PageRoute)


@dataclass(frozen=True)
class Upload:
    """A file that has arrived, and the job whose folder holds it."""

    job: Job
    submission: Submission
    _cleanup: ExitStack

    def hand_over(self) -> Job:
        """Returns the job for an owner that outlives the request, which then must end it."""
        self._cleanup.pop_all()
        return self.job


@router.put("")
async def start(token: Token, request: Request, runs: TheRuns) -> Response:
    """Starts a run. The browser chooses the token, so a repeated request starts no second one."""
    log = RequestLog("page")
    try:
        async with _received(request, runs) as upload:
            if not runs.knows(token):
                log.received(upload.submission.path.stat().st_size, upload.submission.pages)
                runs.start(token, upload.hand_over(), prepare_preview, upload.submission, log)
    except DocparseError as error:
        log.failed(error)
        raise
    return Response(status_code=202)


@router.post("/pages/{number}")
async def draw_from(token: Token, number: int, request: Request, runs: TheRuns) -> Response:
    """Draws the pages that there was no time for while the server had the file."""
    folder = runs.storage.result(token)
    async with _received(request, runs) as upload:
        facts = await asyncio.to_thread(_facts_of_same_file, folder, upload.submission.path)
        request_page(folder, number)
        if token not in runs.drawing:
            runs.draw(token, upload.hand_over(), upload.submission, dict(facts["sizes"]))
    return Response(status_code=202)


@router.post("/searchable.pdf")
async def searchable(token: Token, request: Request, runs: TheRuns) -> Response:
    """Answers with the searchable PDF of the file, which is sent again."""
    folder = runs.storage.result(token)
    async with _received(request, runs) as upload:
        await asyncio.to_thread(_facts_of_same_file, folder, upload.submission.path)
        made = upload.job.start(export_searchable, folder, upload.submission)
        return Response(await asyncio.wrap_future(made), media_type="application/pdf")


@asynccontextmanager
async def _received(request: Request, runs: Runs) -> AsyncIterator[Upload]:
    """Yields the request's file in a job's folder, and deletes both afterwards."""
    settings: ServerSettings = request.app.state.settings
    with ExitStack() as cleanup:
        job = cleanup.enter_context(runs.pool.admit())
        async with request.form(max_files=1) as form:
            if not isinstance(file := form.get("file"), UploadFile):
                raise OptionError("Choose a file first.")
            if (file.size or 0) > settings.max_file_bytes:
                raise settings.too_large()
            submission = _submission(job.folder / "upload", form)
            with submission.path.open("wb") as copy:
                await asyncio.to_thread(shutil.copyfileobj, file.file, copy)
        if settings.page_vision_model:
            submission = replace(submission, vision_seconds=settings.vision_seconds)
        yield Upload(job, submission, cleanup)


def _submission(path: Path, form: FormData) -> Submission:
    typed: dict[str, Any] = {key: value for key, value in form.items() if isinstance(value, str)}
    more = {key: typed[key] for key in ("changes", "delimiter", "encoding") if typed.get(key)}
    more |= {key: True for key in ("ocr_images", "hidden") if key in typed}
    if "no_attachments" in typed:
        more["attachments"] = False
    ocr, pages = typed.get("ocr", "auto"), typed.get("pages", "").strip() or None
    Options(ocr=ocr, pages=pages, **more)  # refuse wrong ones before they wait in the queue
    name = typed.get("name", "")[-255:]
    return Submission(path, name, ocr, pages, typed.get("password") or None, more=more)


def _facts_of_same_file(folder: Path, path: Path) -> Any:
    facts = json.loads((folder / "facts.json").read_bytes())
    with path.open("rb") as file:
        if file_digest(file, "sha256").hexdigest() != facts["sha256"]:
            raise OptionError("The file has changed since it was read; choose it again.")
    return facts
