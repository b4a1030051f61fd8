"""What is timed: every format to Markdown, and every writer on the input that strains it."""

from typing import NamedTuple


class Case(NamedTuple):
    source: str  # a file's suffix
    unit: str
    counts: tuple[int, ...]  # of that unit, in the small file and in the large one
    peers: tuple[str, ...]  # names in engines.py; the fastest is shown
    output: str = "md"

    @property
    def name(self) -> str:
        return f"{self.source}-{self.output}"


_OFFICE_PEERS = ("anydoc", "Kreuzberg")
_SHEET_PEERS = ("calamine",)
_KREUZBERG = ("Kreuzberg",)

CASES = [
    Case("pdf", "page", (1, 100), ("LiteParse",)),
    Case("map.pdf", "path", (100, 200_000), ("LiteParse",)),
    Case("tiff", "quarter page", (1, 8), ("RapidOCR",)),
    Case("docx", "page", (1, 300), _OFFICE_PEERS),
    Case("xlsx", "row", (10, 100_000), _SHEET_PEERS),
    Case("pptx", "slide", (1, 200), _OFFICE_PEERS),
    Case("csv", "row", (10, 50_000), _OFFICE_PEERS),
    Case("txt", "page", (1, 2000), _KREUZBERG),
    Case("md", "page", (1, 300), _KREUZBERG),
    Case("html", "page", (1, 300), ("html-to-markdown", "Kreuzberg")),
    Case("json", "page", (1, 300), ()),
    Case("eml", "page", (1, 100), _KREUZBERG),
    Case("msg", "page", (1, 15), _KREUZBERG),
    Case("mbox", "message", (1, 100), ()),
    Case("epub", "chapter", (1, 60), _OFFICE_PEERS),
    Case("zip", "file", (2, 20), ()),
    Case("doc", "page", (1, 30), _OFFICE_PEERS),
    Case("rtf", "page", (1,), _OFFICE_PEERS),
    Case("odt", "page", (1,), _OFFICE_PEERS),
    Case("xls", "row", (10, 3000), _SHEET_PEERS),
    Case("ods", "row", (10,), _SHEET_PEERS),
    Case("ppt", "slide", (1, 20), _OFFICE_PEERS),
    Case("odp", "slide", (1,), _OFFICE_PEERS),
    *(Case("html", "page", (1, 300), _KREUZBERG, to) for to in ("json", "text", "html", "chunks")),
    *(Case("csv", "row", (10, 50_000), _KREUZBERG, to) for to in ("json", "html")),
    Case("csv", "row", (10, 50_000), ("csv",), "csv"),
    Case("csv", "row", (10, 50_000), ("XlsxWriter",), "xlsx"),
    Case("pdf", "page", (1, 50), (), "hocr"),
    Case("tiff", "quarter page", (1, 8), (), "pdf"),
]


def peers_of(source: str, output: str) -> tuple[str, ...]:
    """The peers that do this job, if a case has it."""
    return next((c.peers for c in CASES if (c.source, c.output) == (source, output)), ())
