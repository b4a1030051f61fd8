"""From a file that Gradio has received to a job in the pool."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import gradio as gr
from gradio_client.utils import strip_invalid_filename_characters

from docparse.assets import asset
from docparse.errors import DocparseError, FileAccessError, OptionError
from docparse.options import OcrMode, Options
from docparse.web.fetch import fetch
from docparse.web.jobs.reading import Order
from docparse.web.log import RequestLog
from docparse.web.settings import Settings
from docparse.web.storage import Storage, remove
from docparse.workers import Job, WorkerPool

EXAMPLES = asset("examples").resolve()


@dataclass(frozen=True)
class Intake:
    settings: Settings
    storage: Storage
    pool: WorkerPool

    @contextmanager
    def admit(
        self, file: Any, ocr: OcrMode, pages: str | None, password: str | None, log: RequestLog
    ) -> Iterator[tuple[Job, Order]]:
        """Whatever happens next, the upload is gone afterwards. `file` is as the caller sent it."""
        if not isinstance(file, dict) or not isinstance(file.get("path"), str):
            raise OptionError("Choose a file first.")
        path = Path(file["path"]).resolve()
        is_upload = path.parent.parent == self.storage.uploads
        try:
            if not (is_upload or path.parent == EXAMPLES) or not path.is_file():
                raise FileAccessError("The server no longer has this file; upload it again.")
            pages, password = str(pages or "").strip(), str(password or "")
            Options(ocr=ocr, pages=pages)  # refuse wrong ones before they wait in the queue
            log.received(path.stat().st_size, pages)
            with self.pool.admit() as job:
                name = str(file.get("orig_name") or path.name)[-255:]
                source = path.rename(job.folder / "upload") if is_upload else path
                order = Order(source, name, ocr, pages or None, password or None)
                if self.settings.page_vision_model:
                    order = replace(order, vision_seconds=self.settings.vision_seconds)
                yield job, order
        except OSError as error:
            raise FileAccessError(
                f"The server could not store the file: {error.strerror}."
            ) from None
        finally:
            if is_upload:
                remove(path.parent)

    async def download(self, url: str, cache_dir: str) -> str:
        """Stands in for Gradio's own download, with the limits of /parse/url."""
        try:
            name, data = await fetch(url, self.settings)
        except DocparseError as error:
            raise shown(error) from None
        name = strip_invalid_filename_characters(name).strip(".") or "document"
        return str(await asyncio.to_thread(self.storage.add_upload, name, data))


def shown(error: DocparseError) -> gr.Error:
    return gr.Error(str(error), print_exception=False)
