"""A Document in the forms that ParseBench credits. This half needs nothing of ParseBench."""

import html
import re
from dataclasses import dataclass
from itertools import groupby

from docparse.document import Block, BlockType, Document, PageInfo, Place, Span
from docparse.writers.markdown import MarkdownWriter

LABELS: dict[BlockType, str] = {
    "heading": "Section-header", "list_item": "List-item", "table": "Table",
    "figure": "Picture", "header": "Page-header", "footer": "Page-footer", "caption": "Caption",
    "footnote": "Footnote", "code": "Code", "formula": "Formula",
}  # fmt: skip
_PAGE_NUMBER = re.compile(
    r"[-– ]*(?:page )?(\d+|[ivxlc]+)(?: ?(?:of|/) ?\d+)?[-– ]*", re.IGNORECASE
)


@dataclass(frozen=True)
class LayoutBox:
    label: str
    bbox: list[float]  # left, top, right, bottom, as shares of the page
    text: str


@dataclass(frozen=True)
class BenchPage:
    number: int
    width: float
    height: float
    markdown: str
    header: str
    footer: str
    printed_number: str
    regions: list[LayoutBox]  # in reading order


def bench_pages(document: Document) -> list[BenchPage]:
    """Returns a document's pages. A file without fixed pages counts as one."""
    pages = document["pages"] or [PageInfo(number=1, width=1, height=1, source="structure")]
    return [_page(page, document["blocks"]) for page in pages]


def _page(page: PageInfo, all_blocks: list[Block]) -> BenchPage:
    blocks = [block for block in all_blocks if block.get("page", 1) == page["number"]]
    headers, footers = (
        [block.get("text", "") for block in blocks if block["type"] == kind]
        for kind in ("header", "footer")
    )
    numbers = (match[1] for text in footers + headers if (match := _PAGE_NUMBER.fullmatch(text)))
    return BenchPage(
        page["number"],
        page["width"],
        page["height"],
        _markdown(blocks),
        "\n".join(headers),
        "\n".join(footers),
        next(numbers, ""),
        [region for block in all_blocks for region in _regions(block, page)],
    )


def _markdown(blocks: list[Block]) -> str:
    writer = MarkdownWriter("html", chart_data=True)  # its table scores see no pipe tables
    parts: list[str] = []
    for is_chart, run in groupby(map(_as_printed, blocks), _is_chart):
        if is_chart:
            parts += (_chart(chart, writer) for chart in run)
        else:
            parts.append(writer.write(list(run)))
    return "\n\n".join(filter(None, parts))


def _as_printed(block: Block) -> Block:
    """Returns the block without footnote links and addresses, which the scorer counts wrong."""
    printed = block.copy()
    printed.pop("id", None)
    printed["spans"] = _without_links(block.get("spans", []))
    return printed


def _without_links(spans: list[Span]) -> list[Span]:
    return [span for span in spans if span["style"] != "link"]


def _is_chart(block: Block) -> bool:
    return block["type"] == "figure" and "rows" in block


def _chart(chart: Block, writer: MarkdownWriter) -> str:
    """Writes a chart's table, with its title as a caption: a plain line would not count."""
    untitled = chart.copy()
    title = html.escape(" ".join(untitled.pop("title", "").split()), quote=False)
    caption = f"\n<caption>{title}</caption>" if title else ""
    return writer.write([untitled]).replace("<table>", f"<table>{caption}", 1)


def _regions(block: Block, page: PageInfo) -> list[LayoutBox]:
    if "bbox" not in block:
        return []
    regions = []
    for place in [Place(page=block["page"], bbox=block["bbox"]), *block.get("continued", ())]:
        if place["page"] == page["number"]:
            sizes = [page["width"], page["height"]] * 2
            edges = zip(place["bbox"], sizes, strict=True)
            bbox = [min(max(edge / size, 0), 1) for edge, size in edges]
            regions.append(
                LayoutBox(LABELS.get(block["type"], "Text"), bbox, _text(block, place, page))
            )
    return regions


def _text(block: Block, place: Place, page: PageInfo) -> str:
    """Returns what is printed in the box: a chart's labels, or this part of a block."""
    if "continued" in block or _is_chart(block):
        left, top, right, bottom = place["bbox"]
        return " ".join(
            line["text"]
            for line in page.get("lines", ())
            if left <= (line["bbox"][0] + line["bbox"][2]) / 2 <= right
            and top <= (line["bbox"][1] + line["bbox"][3]) / 2 <= bottom
        )
    cells = (cell for row in block.get("rows", ()) for cell in row)
    return " ".join(filter(None, [block.get("marker"), block.get("text"), *cells]))
