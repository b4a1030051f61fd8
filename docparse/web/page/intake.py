"""From a file that a caller has given Gradio to a job in the pool."""

import asyncio
import base64
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gradio_client.utils import is_http_url_like

from docparse.errors import FileAccessError, OptionError
from docparse.options import OcrMode, Options
from docparse.support.assets import asset
from docparse.web.fetch import fetch
from docparse.web.jobs.reading import Submission
from docparse.web.log import RequestLog
from docparse.web.middleware import INLINE
from docparse.web.settings import ServerSettings
from docparse.web.storage import Storage, remove
from docparse.workers import Job, WorkerPool

EXAMPLES = asset("examples").resolve()
EXAMPLE_PATH = "/page/examples/report.pdf"  # in the snippets of "Use via API"


@dataclass(frozen=True)
class Intake:
    """Turns the files that callers give `/extract` into jobs."""

    settings: ServerSettings
    storage: Storage
    pool: WorkerPool

    @asynccontextmanager
    async def admit(
        self, file: Any, ocr: OcrMode, pages: str | None, password: str | None, log: RequestLog
    ) -> AsyncIterator[tuple[Job, Submission]]:
        """Yields a job whose folder holds the file, and deletes the upload afterwards. `file` is as
        the caller sent it."""
        if not isinstance(file, dict) or not isinstance(file.get("path"), str):
            raise OptionError("Choose a file first.")
        is_url = is_http_url_like(file["path"])
        path = Path("" if is_url else file["path"]).resolve()
        is_upload = not is_url and path.parent.parent == self.storage.uploads
        try:
            if not (is_url or (is_upload and path.is_file())):
                raise FileAccessError("The server no longer has this file; upload it again.")
            pages, password = str(pages or "").strip(), str(password or "")
            Options(ocr=ocr, pages=pages)  # refuse wrong ones before they wait in the queue
            with self.pool.admit() as job:
                source = job.folder / "upload"
                if is_url:
                    name = await self._download(file["path"], source)
                else:
                    name = str(file.get("orig_name") or path.name)
                    path.rename(source)
                log.received(source.stat().st_size, pages)
                name = name[-255:]
                submission = Submission(source, name, ocr, pages or None, password or None)
                if self.settings.page_vision_model:
                    submission = replace(submission, vision_seconds=self.settings.vision_seconds)
                yield job, submission
        except OSError as error:
            raise FileAccessError(
                f"The server could not store the file: {error.strerror}."
            ) from None
        finally:
            if is_upload:
                remove(path.parent)

    async def _download(self, url: str, target: Path) -> str:
        """Saves the file at `url` within the limits of /parse/url, and returns its name. The
        example is read from disk, since those limits keep the server from reaching itself."""
        if url.startswith(INLINE):
            name, data = _inline(url.removeprefix(INLINE))
            if len(data) > self.settings.max_file_bytes:
                raise self.settings.too_large()
        elif url.endswith(EXAMPLE_PATH):
            name = Path(EXAMPLE_PATH).name
            data = (EXAMPLES / name).read_bytes()
        else:
            name, data = await fetch(url, self.settings)
        await asyncio.to_thread(target.write_bytes, data)
        return name


def _inline(uri: str) -> tuple[str, bytes]:
    head, _, content = uri.removeprefix("data:").partition(",")
    try:
        data = base64.b64decode(content)
    except ValueError:
        raise OptionError("The inline file is not base64; encode it again.") from None
    return "file" + (mimetypes.guess_extension(head.partition(";")[0]) or ""), data
