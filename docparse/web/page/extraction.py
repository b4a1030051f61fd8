"""What happens between a click on Extract and the result."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from pathlib import PurePath
from typing import Any, NamedTuple

import gradio as gr

from docparse.errors import DocparseError
from docparse.options import OcrMode
from docparse.web.jobs.preview import Preview, prepare_preview
from docparse.web.log import RequestLog
from docparse.web.page.intake import Intake
from docparse.web.page.look import fragment
from docparse.web.page.summary import WAYS, summarise
from docparse.workers import Job, JobCancelledError

REFRESH_SECONDS = 0.2

Updates = dict[Any, Any]  # by component


class Outputs(NamedTuple):
    run: gr.Button
    cancel: gr.Button
    status: gr.HTML
    result: gr.Row
    viewer_column: gr.Column
    viewer: gr.HTML
    rendered: gr.HTML
    source_notice: gr.HTML
    source: gr.Code
    json_notice: gr.HTML
    json: gr.Code
    text_notice: gr.HTML
    text: gr.Code
    tables: gr.HTML
    fields: gr.HTML


class Extraction:
    def __init__(self, intake: Intake, outputs: Outputs) -> None:
        self._intake, self._outputs = intake, outputs
        self._running: dict[str | None, Job] = {}  # by visitor

    async def run(
        self, file: Any, ocr: OcrMode, pages: str, password: str, request: gr.Request
    ) -> AsyncIterator[Updates]:
        log, token = RequestLog("page"), secrets.token_urlsafe(24)
        url = f"results/{token}"
        try:
            with self._intake.admit(file, ocr, pages, password, log) as (job, order):
                self._running[request.session_hash] = job
                folder = job.folder / "result"
                answer = asyncio.wrap_future(job.start(prepare_preview, order, folder, url))
                try:
                    yield self._state(_progress(job), running=True)
                    while not (await asyncio.wait([answer], timeout=REFRESH_SECONDS))[0]:
                        yield {self._outputs.status: _progress(job)}
                finally:
                    answer.cancel()  # if the visitor has left, asyncio must not log its error
                if answer.cancelled():
                    raise JobCancelledError("Cancelled.")
                preview = answer.result()
                self._intake.storage.publish(folder, token)
            log.done(preview.work, job.waited)
            updates = self._result(preview, url)
        except DocparseError as error:
            log.failed(error)
            kind = "notice" if isinstance(error, JobCancelledError) else "error"
            updates = self._state(fragment(kind, str(error)))
        except (GeneratorExit, asyncio.CancelledError):
            log.failed(JobCancelledError("The visitor went away."))
            raise
        finally:
            self._running.pop(request.session_hash, None)
        yield updates

    def cancel(self, request: gr.Request) -> None:
        if job := self._running.get(request.session_hash):
            job.cancel()

    def _state(self, status: str, running: bool = False) -> Updates:
        return {
            self._outputs.run: gr.update(visible=not running),
            self._outputs.cancel: gr.update(visible=running),
            self._outputs.status: status,
            self._outputs.result: gr.update(visible=False),
        }

    def _result(self, preview: Preview, url: str) -> Updates:
        out, stem = self._outputs, PurePath(preview.name).stem or "document"
        return self._state(fragment("result", preview, summarise(preview), url, stem)) | {
            out.result: gr.update(visible=True),
            out.viewer_column: gr.update(visible=bool(preview.drawn)),
            out.viewer: fragment("viewer", preview, WAYS, url) + preview.fields.pages,
            out.rendered: fragment("rendered", preview),
            out.source_notice: fragment("cut", preview.markdown),
            out.source: preview.markdown.text,
            out.json_notice: fragment("cut", preview.json),
            out.json: preview.json.text,
            out.text_notice: fragment("cut", preview.text),
            out.text: preview.text.text,
            out.tables: fragment("tables", preview.tables, url, stem),
            out.fields: preview.fields.values,
        }


def _progress(job: Job) -> str:
    done, total = job.progress
    if job.waited is None:
        label = "Waiting for a free worker"
    elif not total:
        label = "Opening the file"
    elif done < total:
        label = f"Reading page {done + 1:,} of {total:,}"
    else:
        label = "Preparing the preview"
    return fragment("progress", label, done, total)
