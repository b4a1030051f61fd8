"""One file of a folder: read in a worker process, and written by the process that watches it."""

import inspect
import math
import posixpath
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from docparse.batch.locations import Location
from docparse.batch.report import FileEntry
from docparse.converting import read_for
from docparse.errors import DocparseError, OptionError
from docparse.extract import extract
from docparse.options import Options
from docparse.workers import Limits, WorkerPool
from docparse.writers.images import link_images
from docparse.writers.output import Output

FILES_PER_WORKER = 2  # one is read while another is fetched or written
_SHARE_OF_MEMORY = 0.75  # share of the machine's memory at which a file is stopped
_NOT_RECORDED = ("password", "jobs")


@dataclass(frozen=True)
class Conversion:
    """What a folder run does: from where, to where, and with which options."""

    source: Location
    target: Location
    output: Output = field(default_factory=Output)
    keywords: dict[str, Any] = field(default_factory=dict, repr=False)  # of `extract`
    images: Location | None = None

    def check(self) -> None:
        """Raises now what would otherwise fail every file."""
        Options(**{key: value for key, value in self.keywords.items() if hasattr(Options, key)})
        if not self.source.is_folder():
            raise OptionError(f"{self.source.path} is not a folder; check the address.")
        for location in filter(None, (self.target, self.images)):
            if location.holds(self.source) and self.source.holds(location):
                raise OptionError("Results would mix with their sources; name another folder.")
        if self.images and self.images.system.protocol != self.target.system.protocol:
            raise OptionError("Results cannot link pictures in another store; move --images there.")

    @property
    def protects_files(self) -> bool:
        """Whether a file that no run wrote must not be replaced.

        It may be an original if it lies among the sources, or is a PDF.
        """
        return self.source.holds(self.target) or self.output.format == "pdf"

    def settings(self) -> dict[str, Any]:
        """The options that shape a result.

        Defaults are left out, so a new option undoes no old work.
        """
        defaults = {name: p.default for name, p in inspect.signature(extract).parameters.items()}
        defaults |= asdict(Output())
        given = self.keywords | asdict(self.output) | {"images": self._images_from("") or False}
        return {
            name: str(value) if isinstance(value, Path) else value
            for name, value in given.items()
            if name not in _NOT_RECORDED and value != defaults[name]
        }

    def convert(self, entry: FileEntry, pool: WorkerPool) -> FileEntry:
        """Converts one file, and returns its entry as done or failed.

        Only this process writes, so a worker that is killed has written nothing.
        """
        link = self._images_from(posixpath.dirname(entry.output))
        try:
            with pool.admit() as job:
                file = (self.source / entry.file).as_local_file(job.folder)
                result = job.start(_convert, file, self.keywords, self.output, link).result()
                target = self.target / entry.output
                # A run that was killed may have left this very result, and no record of it.
                if entry.is_blocked and target.read() != result.content:
                    raise OptionError(
                        f"Its result would replace {target.path}, which no earlier run wrote; "
                        "move that file, or change -o."
                    )
            if self.images:
                for name, picture in result.pictures.items():
                    (self.images / name).write(picture)
            target.write(result.content)
        except DocparseError as error:
            return entry.failed(error)
        return replace(
            entry,
            status="done",
            pages=result.pages,
            warnings=result.warnings,
            seconds=result.seconds,
        )

    def _images_from(self, folder: str) -> str | None:
        """The path of the pictures' folder, from that folder of results."""
        if not self.images:
            return None
        return posixpath.relpath(f"/{self.images.path}", f"/{(self.target / folder).path}")


def open_pool(workers: int, timeout: float | None, vision: bool) -> WorkerPool:
    """A pool of processes with the limits of a folder run."""
    megabytes = int(psutil.virtual_memory().total * _SHARE_OF_MEMORY / 1024**2)
    return WorkerPool(
        workers,
        queue_size=workers * (FILES_PER_WORKER - 1),
        limits=Limits(timeout or math.inf, megabytes),
        cores=workers,
        vision=vision,
    )


class _Result(NamedTuple):
    content: bytes
    pictures: dict[str, bytes]
    pages: int
    warnings: list[str]
    seconds: float


def _convert(file: Path, keywords: dict[str, Any], output: Output, link: str | None) -> _Result:
    began = time.perf_counter()
    document, output = read_for(output, file, **keywords, images=link is not None)
    document, pictures = link_images(document, link) if link else (document, {})
    content = output.render(document)
    seconds = round(time.perf_counter() - began, 3)
    pages = sum(len(file["pages"]) for file in (document, *document.get("parts", ())))
    return _Result(content, pictures, pages, output.warnings(document), seconds)
