"""The load script's requests, each with what its answer must hold."""

import io
import random
from dataclasses import dataclass, replace

import docx
import openpyxl
import pptx
from reportlab.pdfgen.canvas import Canvas

from docparse.support.assets import asset

ROUTES = ("/parse", "/parse", "/extract", "/parse/url")
SHARED_PAGES = 12


@dataclass(frozen=True)
class Case:
    name: str
    data: bytes
    expected: str  # in the Markdown, or in the error
    status: int = 200
    page: int | None = None  # from 1
    route: str = "/parse"


def pdf(*pages: str, password: str | None = None) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, encrypt=password, invariant=True)
    for text in pages:
        canvas.drawString(72, 500, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def make_cases(count: int, max_bytes: int) -> list[Case]:
    """Every tenth is bad. A good one holds one `mark…` word, which no other answer may hold."""
    chance = random.Random(0)
    report = (asset("examples") / "report.pdf").read_bytes()
    bad = [
        Case("empty.pdf", b"", "empty", 422),
        Case("cut.docx", _office("docx", "lost")[:2000], "", 422),
        Case("locked.pdf", pdf("secret", password="sesame"), "password", 422),
        Case("program.bin", b"\x7fELF" + bytes(range(256)) * 8, "", 400),
        Case("huge.pdf", b"%PDF-" + bytes(max_bytes), "", 413),
    ]
    # Equal name and bytes from every client; only the page that is asked for differs.
    shared = pdf(*(f"Shared mark{_letters(page)}" for page in range(1, SHARED_PAGES + 1)))
    cases = []
    for number in range(count):
        mark = f"mark{_letters(1000 + number)}"
        kind = chance.choice(["pdf", "docx", "xlsx", "pptx", "csv", "report", "shared", "shared"])
        if number % 10 == 9:
            case = bad[number // 10 % len(bad)]
        elif number % 25 == 12:
            case = Case("scan.jpg", (asset("examples") / "scan.jpg").read_bytes(), "workshop")
        elif kind == "shared":
            page = chance.randint(1, SHARED_PAGES)
            case = Case("shared.pdf", shared, f"mark{_letters(page)}", page=page)
        elif kind == "report":
            case = Case("document.pdf", report, "A year on two wheels")
        elif kind == "pdf":
            case = Case("document.pdf", pdf(mark), mark)
        elif kind == "csv":
            case = Case("document.csv", f"name,amount\n{mark},1\n".encode(), mark)
        else:
            case = Case(f"document.{kind}", _office(kind, mark), mark)
        cases.append(replace(case, route=chance.choice(ROUTES)))
    return cases


def _letters(number: int) -> str:
    """Digits on otherwise equal pages would pass for page numbers in a running header."""
    return "".join("bcdfghjklm"[int(digit)] for digit in f"{number:05}") + "z"


def _office(kind: str, text: str) -> bytes:
    file = io.BytesIO()
    if kind == "docx":
        document = docx.Document()
        document.add_paragraph(text)
        document.save(file)
    elif kind == "xlsx":
        book = openpyxl.Workbook()
        book.active.append([text, 1])
        book.save(file)
    else:
        deck = pptx.Presentation()
        deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = text
        deck.save(file)
    return file.getvalue()
