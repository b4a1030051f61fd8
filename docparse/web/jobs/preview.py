"""What the page shows of a document: previews that a browser can bear, and whole downloads."""

from dataclasses import dataclass, replace
from pathlib import Path

from docparse.document import Document, PageInfo
from docparse.extract import to_json, to_markdown, to_text
from docparse.web.fields_tab import FieldsTab, prepare_fields
from docparse.web.jobs.bundle import write_bundle
from docparse.web.jobs.reading import Order, Stopwatch, read
from docparse.web.jobs.safe_html import safe_html
from docparse.web.jobs.tables import Tables, write_tables
from docparse.web.jobs.viewer import DrawnPage, draw_pages
from docparse.web.log import Work
from docparse.writers.images import save_images

PREVIEW_CHARS = 60_000


@dataclass(frozen=True)
class Excerpt:
    text: str
    whole_length: int

    @property
    def is_cut(self) -> bool:
        return len(self.text) < self.whole_length


@dataclass(frozen=True)
class Preview:
    name: str
    work: Work
    pages: list[PageInfo]
    sheet_count: int
    warnings: list[str]
    html: str
    html_is_cut: bool
    markdown: Excerpt
    json: Excerpt
    text: Excerpt
    tables: Tables
    drawn: list[DrawnPage]
    fields: FieldsTab


def prepare_preview(order: Order, folder: Path, base_url: str) -> Preview:
    """Fills `folder` with the files that the page will find under `base_url`."""
    watch = Stopwatch()
    with_data = read(replace(order, images=True), watch)
    with watch.stage("write"):
        folder.mkdir()
        document = _without_pictures(with_data)
        forms = {"md": to_markdown(document), "json": to_json(document), "txt": to_text(document)}
        for suffix, text in forms.items():
            (folder / f"document.{suffix}").write_text(text, encoding="utf-8", newline="")
        illustrated = to_markdown(save_images(with_data, folder / "images", folder))
        write_bundle(folder / "document.zip", illustrated, folder / "images")
        rendered = excerpt(illustrated)
        html = safe_html(rendered.text, base_url)
        tables = write_tables(document, folder)
    with watch.stage("draw"):
        drawn = draw_pages(order, document, folder)
        fields = prepare_fields(order, document, folder, base_url)
    return Preview(
        name=order.name,
        work=Work.on(document, watch.seconds),
        pages=document["pages"],
        sheet_count=len(document["sheets"]),
        warnings=document["warnings"],
        html=html,
        html_is_cut=rendered.is_cut,
        markdown=excerpt(forms["md"]),
        json=excerpt(forms["json"]),
        text=excerpt(forms["txt"]),
        tables=tables,
        drawn=drawn,
        fields=fields,
    )


def excerpt(text: str, limit: int = PREVIEW_CHARS) -> Excerpt:
    """The start of the text, up to the end of a line if one is near the limit."""
    if len(text) <= limit:
        return Excerpt(text, len(text))
    line_end = text.rfind("\n", limit // 2, limit) + 1
    return Excerpt(text[: line_end or limit], len(text))


def _without_pictures(document: Document) -> Document:
    blocks = [block.copy() for block in document["blocks"]]
    for block in blocks:
        block.pop("image", None)
    return {**document, "blocks": blocks}
