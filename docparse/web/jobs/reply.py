"""The REST reply. A worker writes it whole, so a large one never holds up the server."""

import base64
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, create_model

from docparse.converting import with_original
from docparse.extract import to_markdown
from docparse.web.jobs.bundle import write_bundle
from docparse.web.jobs.reading import Stopwatch, Submission, read_with_report
from docparse.web.log import JobStats
from docparse.writers.images import save_images
from docparse.writers.json import without_lines
from docparse.writers.output import WRITERS, Format, Output

# Every reply has a place for Markdown and JSON. Each other format adds a key of its name.
ADDED_FORMATS = [name for name in WRITERS if name not in ("md", "json")]
WORKBOOKS = ("xlsx", "xlsm", "xls", "ods")


class Reply(BaseModel):
    """The answer to both routes, also when they fail."""

    success: bool
    markdown: str | None = None
    json_content: dict[str, Any] | None = None
    images_zip: str | None = None
    image_count: int = 0
    error: str | None = None
    pages_processed: int = 0
    device_used: str = "cpu"
    vlm_model: str | None = None
    gemini_page_count: int = 0
    gemini_pages: list[int] = []
    images_detected: int = 0
    images_considered: int = 0
    images_transcribed: int = 0
    warnings: list[str] = []


_ADDED_KEYS: dict[str, Any] = dict.fromkeys(ADDED_FORMATS, (str | None, None))
FullReply = create_model(
    "FullReply",
    __base__=Reply,
    __doc__="A format's key is there only if `output_format` names it. A binary one is in base64.",
    **_ADDED_KEYS,
)


@dataclass(frozen=True)
class ReplyOptions:
    """What the caller wants in the reply."""

    format: Format = "md"
    words: bool = False
    lines: bool = True
    is_bare: bool = False  # the file itself, in place of a reply that holds it


def write_reply(
    submission: Submission, wanted: ReplyOptions, folder: Path
) -> tuple[bytes, JobStats]:
    """Reads the submitted file, and returns the body of the reply."""
    watch = Stopwatch()
    output = Output(wanted.format)
    words = output.writer.needs_words or wanted.words
    submission = replace(submission, more={**submission.more, "words": words})
    document, vision = read_with_report(submission, watch)
    stats = JobStats.of(document, watch.seconds)
    with watch.stage("write"):
        if output.writer.needs_original:
            data = submission.path.read_bytes()
            document, output = with_original(document, output, data, submission.password)
        added: dict[str, str] = {}
        if wanted.format in ADDED_FORMATS:
            content = output.render(document)
            if wanted.is_bare:
                return content, stats
            is_binary = output.writer.is_binary
            added[wanted.format] = (base64.b64encode(content) if is_binary else content).decode()
        document = save_images(document, folder / "images", folder)
        is_workbook = document["format"] in WORKBOOKS
        markdown = to_markdown(document, tables="html" if is_workbook else "auto")
        sources = sorted({part["source"] for part in [*document["pages"], *document["blocks"]]})
        label = f"docparse ({', '.join(sources or ['structure'])})"
        as_json = document if wanted.lines else without_lines(document)
        reply = FullReply(
            success=True,
            markdown=markdown,
            json_content=dict(as_json) if wanted.format == "json" else None,
            pages_processed=stats.pages,
            vlm_model=f"{label} + {vision.model}" if "vlm" in sources else label,
            gemini_page_count=len(vision.pages),
            gemini_pages=vision.pages,
            images_detected=vision.figures.detected,
            images_considered=vision.figures.considered,
            images_transcribed=vision.figures.described,
            warnings=output.warnings(document),
        )
        if (folder / "images").exists():
            reply.image_count = write_bundle(folder / "images.zip", markdown, folder / "images")
            reply.images_zip = base64.b64encode((folder / "images.zip").read_bytes()).decode()
        unasked: set[str] = {name for name in ADDED_FORMATS if name not in added}
        body = reply.model_copy(update=added).model_dump_json(exclude=unasked).encode()
    return body, stats
