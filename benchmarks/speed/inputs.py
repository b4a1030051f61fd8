"""Seeded files of any size, in every format. Each function takes a count and returns the bytes."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from email.message import EmailMessage
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import docx
import pptx
import xlsxwriter
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from benchmarks.compound_files import compound_file
from docparse import extract, to_json
from docparse.readers import libreoffice
from docparse.support.assets import asset

_WORDS = "harbour lantern meadow copper signal the of and with near every bridge follows".split()
_RARE_WORDS = "café 12,400 Zürich (2019) well-known “quoted” 3.5% it’s".split()
_HEADER = ["id", "customer", "region", "day", "units", "price", "share", "total", "code", "note"]
_PLACES_ON_A_MAP = 80
_SECTIONS_A_FILE = 5  # in a chapter of a book, and in a member of an archive


class Section(NamedTuple):
    """About a page: a heading, paragraphs with a bold phrase, a list and a table."""

    heading: str
    paragraphs: list[tuple[str, str, str]]  # the middle part is bold
    items: list[str]
    rows: list[list[str]]


def _sections(count: int, seed: int = 0) -> Iterator[Section]:
    rng = Random(seed)

    def words(length: int) -> str:
        return " ".join(rng.choices(_WORDS * 8 + _RARE_WORDS, k=length))

    for number in range(1, count + 1):
        yield Section(
            f"{number} {words(3).title()}",
            [(f"The {words(30)} ", words(3), f" {words(30)}.") for _ in range(5)],
            [words(8) for _ in range(4)],
            [_HEADER[1:5], *([words(2), *map(str, rng.sample(range(999), 3))] for _ in range(5))],
        )


def _records(count: int) -> Iterator[list[Any]]:
    rng = Random(0)
    for number in range(1, count + 1):
        units, price = rng.randint(1, 99), round(rng.uniform(1, 5000), 2)
        who = [number, f"Customer {rng.randrange(5000)}", rng.choice(["North", "South"])]
        day = date(2020, 1, 1) + timedelta(rng.randrange(2000))
        figures = [units, price, rng.random(), round(units * price, 2)]
        yield [*who, day, *figures, f"A-{number:07}", "paid in full"]


def text_pdf(pages: int) -> bytes:
    """Each page has a header, a heading, 430 words in six paragraphs, a table and its number."""
    rng, canvas = Random(0), Canvas(file := io.BytesIO(), invariant=True)
    for page in range(1, pages + 1):
        canvas.setFont("Helvetica-Bold", 15)
        canvas.drawString(72, 760, f"{page} {' '.join(rng.sample(_WORDS, 3)).title()}")
        canvas.setFont("Helvetica", 11)
        canvas.drawString(72, 810, "Harbour almanac")
        for line in range(36):
            words = " ".join(rng.choices(_WORDS, k=12))
            words = words.capitalize() if line % 6 == 0 else words + "." * (line % 6 == 5)
            canvas.drawString(72, 735 - 13 * line - 10 * (line // 6), words)
        canvas.grid([72, 222, 372, 522], list(range(190, 89, -20)))
        for row in range(5):
            for column, cell in enumerate((rng.choice(_WORDS), rng.randrange(999), page + row)):
                canvas.drawString(78 + 150 * column, 176 - 20 * row, str(cell))
        canvas.drawString(290, 40, str(page))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _map(paths: int) -> bytes:
    """A page of fields and roads, each of six points, with the names of places."""
    rng, canvas = Random(0), Canvas(file := io.BytesIO(), invariant=True)
    for number in range(paths):
        x, y = rng.uniform(50, 545), rng.uniform(50, 760)
        first, *rest = (f"{x + 9 * rng.random():.2f} {y + 9 * rng.random():.2f}" for _ in range(6))
        paint = "S" if number % 2 else "f"
        canvas.addLiteral(f"{rng.uniform(0.6, 1):.1f} g {first} m {' l '.join(rest)} l {paint}")
    canvas.setFillGray(0)
    for _ in range(_PLACES_ON_A_MAP):
        canvas.drawString(rng.uniform(50, 500), rng.uniform(50, 760), rng.choice(_WORDS).title())
    canvas.save()
    return file.getvalue()


def _scan(quarters: int) -> bytes:
    """Whole pages, or the top of one."""
    page, file = Image.open(asset("examples") / "scan.jpg"), io.BytesIO()
    page, pages = page.crop((0, 0, page.width, page.height * min(quarters, 4) // 4)), quarters // 4
    page.save(file, "tiff", save_all=True, append_images=[page] * (pages - 1), compression="jpeg")
    return file.getvalue()


def _word(sections: int) -> bytes:
    document = docx.Document()
    heading, bullet = (document.styles[name].style_id for name in ("Heading 1", "List Bullet"))
    for section in _sections(sections):
        document.add_paragraph(section.heading)._p.style = heading  # by name is far slower
        for before, bold, after in section.paragraphs:
            (paragraph := document.add_paragraph(before)).add_run(bold).bold = True
            paragraph.add_run(after)
        for item in section.items:
            document.add_paragraph(item)._p.style = bullet
        _fill(document.add_table(len(section.rows), len(section.rows[0])), section.rows)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _slides(count: int) -> bytes:
    deck = pptx.Presentation()
    for section in _sections(count):
        shapes = deck.slides.add_slide(deck.slide_layouts[1]).shapes
        shapes.title.text, shapes.placeholders[1].text = section.heading, "\n".join(section.items)
        size, box = (len(section.rows), len(section.rows[0])), (0, 6_200_000, 8_000_000, 600_000)
        _fill(shapes.add_table(*size, *box).table, section.rows)
    deck.save(file := io.BytesIO())
    return file.getvalue()


def _fill(table: Any, rows: list[list[str]]) -> None:
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text


def _workbook(rows: int) -> bytes:
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        sheet.set_column("F:F", None, book.add_format({"num_format": "$#,##0.00"}))
        sheet.set_column("G:G", None, book.add_format({"num_format": "0.0%"}))
        for number, record in enumerate([_HEADER, *_records(rows)]):
            sheet.write_row(number, 0, record)
    return file.getvalue()


def _csv(rows: int) -> bytes:
    records = ([*record[:6], f"{record[6]:.4f}", *record[7:]] for record in _records(rows))
    csv.writer(file := io.StringIO()).writerows([_HEADER, *records])
    return file.getvalue().encode()


def _text(sections: int) -> bytes:
    paragraphs = (part for section in _sections(sections) for part in section.paragraphs)
    return "\n\n".join(map("".join, paragraphs)).encode()


def _markdown(sections: int) -> bytes:
    parts = []
    for heading, paragraphs, items, (header, *rows) in _sections(sections):
        parts += [f"# {heading}", *map("**".join, paragraphs), "- " + "\n- ".join(items)]
        parts.append("\n".join(f"| {' | '.join(row)} |" for row in [header, ["-"] * 4, *rows]))
    return "\n\n".join(parts).encode()


def _html(sections: int, seed: int = 0) -> bytes:
    parts = ['<html><head><meta charset="utf-8"/><style>td { color: #333 }</style></head><body>']
    for heading, paragraphs, items, rows in _sections(sections, seed):
        parts += [f"<div><h1>{heading}</h1>", *("<p>%s<b>%s</b>%s</p>" % p for p in paragraphs)]  # noqa: UP031
        parts += ["<ul>", *(f"<li>{item}</li>" for item in items), "</ul><table>"]
        parts += [f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows]
        parts.append("</table></div>")
    return "\n".join([*parts, "</body></html>"]).encode()


def _mail(sections: int, seed: int = 0) -> bytes:
    message = EmailMessage()
    message["From"], message["To"] = "Ann <ann@example.org>", "Bo <bo@example.org>"
    message["Subject"], message["Date"] = f"Tides {seed}", "Mon, 04 Mar 2024 09:00:00 +0000"
    message.set_content(_text(sections).decode())
    message.add_alternative(_html(sections, seed).decode(), subtype="html")
    message.add_attachment(_csv(10).decode(), subtype="csv", filename="orders.csv")
    return message.as_bytes()


def _mailbox(messages: int) -> bytes:
    start = b"From ann@example.org Mon Mar  4 09:00:00 2024\n"
    return b"\n".join(start + _mail(1, seed) for seed in range(messages))


def _outlook_message(sections: int) -> bytes:
    texts = {"0037": "Tides", "0C1A": "Ann", "001A": "IPM.Note", "1000": _text(1).decode()}
    streams = {f"__substg1.0_{tag}001F": text.encode("utf-16-le") for tag, text in texts.items()}
    html = {"__substg1.0_10130102": _html(sections)}
    return compound_file({"__properties_version1.0": bytes(32), **streams, **html})


def _book(chapters: int) -> bytes:
    files = {f"c{n}.xhtml": _html(_SECTIONS_A_FILE, n) for n in range(chapters)}
    items = (f'<item id="{n}" href="{n}" media-type="application/xhtml+xml"/>' for n in files)
    spine = (f'<itemref idref="{name}"/>' for name in files)
    container = '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>'
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata/>'
        f"<manifest>{''.join(items)}</manifest><spine>{''.join(spine)}</spine></package>"
    )
    index = {"META-INF/container.xml": container.encode(), "book.opf": package.encode()}
    return _zipped({"mimetype": b"application/epub+zip", **index, **files})


def _archive(members: int) -> bytes:
    kinds = {"docx": _word, "csv": _csv, "html": _html, "pdf": text_pdf}
    samples = [(suffix, write(_SECTIONS_A_FILE)) for suffix, write in kinds.items()] * members
    return _zipped({f"{n}.{suffix}": data for n, (suffix, data) in enumerate(samples[:members])})


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data, 0 if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _converted(origin: str, target: str, count: int) -> bytes:
    return libreoffice.convert(_MAKERS[origin](count), origin, target)


_MAKERS: dict[str, Callable[[int], bytes]] = {
    "pdf": text_pdf,
    "map.pdf": _map,
    "tiff": _scan,
    "docx": _word,
    "xlsx": _workbook,
    "pptx": _slides,
    "csv": _csv,
    "txt": _text,
    "md": _markdown,
    "html": _html,
    "json": lambda sections: to_json(extract(_html(sections))).encode(),
    "eml": _mail,
    "msg": _outlook_message,
    "mbox": _mailbox,
    "epub": _book,
    "zip": _archive,
    **{kind: partial(_converted, "docx", kind) for kind in ("doc", "rtf", "odt")},
    **{kind: partial(_converted, "xlsx", kind) for kind in ("xls", "ods")},
    **{kind: partial(_converted, "pptx", kind) for kind in ("ppt", "odp")},
}


def write_missing(paths: list[Path]) -> None:
    """Makes those of the files that do not exist. A name such as `300.docx` says what to make."""
    for path in paths:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            count, _, kind = path.name.partition(".")
            path.write_bytes(_MAKERS[kind](int(count)))
    libreoffice.stop()
