"""`/extract`, for gradio_client and MCP."""

import asyncio

import gradio as gr
from gradio import FileData
from gradio.events import api

from docparse.errors import DocparseError
from docparse.options import OcrMode
from docparse.web.jobs.reading import read_all_forms
from docparse.web.log import RequestLog
from docparse.web.page.intake import Intake


def add_endpoint(intake: Intake) -> None:
    """Adds `/extract` to the Gradio app that is being built."""

    async def extract(
        file: FileData, ocr: OcrMode = "auto", pages: str = "", password: str = ""
    ) -> tuple[str, str, str, list[str]]:
        """Turns a document (PDF, scan, image, Word, Excel, PowerPoint, CSV and more) into text.

        Args:
            file: The document.
            ocr: `auto` uses OCR on pages that have no text; or `always`, or `never`.
            pages: Pages to read, counted from 1, such as `1-3,7`. Empty for all.
            password: For an encrypted file.

        Returns:
            The document as Markdown, as JSON and as plain text, and a list of warnings.
        """
        log = RequestLog("/extract")
        try:
            async with intake.admit(file, ocr, pages, password, log) as (job, order):
                forms, stats = await asyncio.wrap_future(job.start(read_all_forms, order))
        except DocparseError as error:
            log.failed(error)
            raise gr.Error(str(error), print_exception=False) from None
        except asyncio.CancelledError as cancelled:
            log.failed(cancelled)
            raise
        log.done(stats, job.waited)
        return forms

    if intake.settings.page_vision_model:  # callers and MCP clients see only this text
        notice = "into text. Pages and figures may be sent out to a vision model."
        extract.__doc__ = str(extract.__doc__).replace("into text.", notice)
    api(extract, api_name="extract", concurrency_limit=None)  # the pool is the limit
