"""Sound files in every format, and seeded ways to damage them."""

import io
import re
import zipfile
from collections.abc import Callable
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, get_args

from markdown_it import MarkdownIt
from msoffcrypto.format.ooxml import OOXMLFile
from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas

from docparse import extract, to_markdown
from docparse.options import OcrMode
from docparse.readers import libreoffice
from docparse.support.assets import asset
from docparse.writers.output import Format, Output

_EXAMPLES = {
    "pdf": "report.pdf", "docx": "handbook.docx", "xlsx": "budget.xlsx", "pptx": "slides.pptx",
    "csv": "stations.csv",
}  # fmt: skip
_CONVERTED_FROM = {
    "doc": "docx", "odt": "docx", "rtf": "docx", "xls": "xlsx", "ods": "xlsx", "ppt": "pptx",
    "odp": "pptx",
}  # fmt: skip
NATIVE = (*_EXAMPLES, "plain.pdf", "tsv", "txt", "md", "html", "mhtml")
IMAGES = ("png", "jpeg", "tiff", "bmp", "webp", "gif", "heic")
SLOW = (*_CONVERTED_FROM, "locked.docx")  # LibreOffice, or working out the key
_PASSWORD = "sesame"
_ODD_NUMBERS = (b"0", b"-1", b"", b"1e99", b"NaN", b"99999", b"4294967296", b"0.0000001")


@cache
def sound_file(kind: str) -> bytes:
    if kind in _EXAMPLES:
        return (asset("examples") / _EXAMPLES[kind]).read_bytes()
    if origin := _CONVERTED_FROM.get(kind):
        return libreoffice.convert(sound_file(origin), origin, kind)
    if kind == "heic":
        return (Path(__file__).parent.parent / "tests/readers/ferry.heic").read_bytes()
    if kind == "locked.docx":
        OOXMLFile(io.BytesIO(sound_file("docx"))).encrypt(_PASSWORD, file := io.BytesIO())
        return file.getvalue()
    if kind in IMAGES:
        return _image(kind)
    if kind == "plain.pdf":
        return _uncompressed_pdf()
    if kind == "tsv":
        return sound_file("csv").replace(b";", b"\t").replace(b",", b"\t")
    markdown = to_markdown(extract(sound_file("docx")))
    if kind in ("txt", "md"):
        return markdown.encode()
    html = f"<!doctype html><html><body>{MarkdownIt('js-default', {'html': True}).render(markdown)}"
    if kind == "html":
        return html.encode()
    return MIMEMultipart("related", "part", [MIMEText(html, "html", "utf-8")]).as_bytes()


def _image(kind: str) -> bytes:
    image = Image.new("L", (200, 48), 255)
    ImageDraw.Draw(image).text((10, 10), "Harbour report 12", 0, font_size=20)
    more: dict[str, Any] = {"save_all": True, "append_images": [image]} if kind == "tiff" else {}
    image.save(file := io.BytesIO(), kind, **more)
    return file.getvalue()


def _uncompressed_pdf() -> bytes:
    """Damage to it reaches the layout engine, where a compressed page is simply lost."""
    canvas = Canvas(file := io.BytesIO(), pageCompression=0, invariant=True)
    for page in range(2):
        canvas.bookmarkPage(str(page))
        canvas.addOutlineEntry("Harbour", str(page))
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(72, 760, "Harbour")
        canvas.setFont("Helvetica", 10)
        canvas.linkURL("https://example.org", (72, 728, 140, 740))
        canvas.grid([70, 170, 270], [660, 640, 620, 600, 580])
        for row in range(4):
            canvas.drawString(72, 730 - 12 * row, "The tide carries timber to the bridge and")
            canvas.drawString(74, 646 - 20 * row, f"Quay {row}")
            canvas.drawString(174, 646 - 20 * row, f"{row * 17}.50")
            canvas.rect(100 + 50 * row, 400, 30, 25 * (row + 1), stroke=0, fill=1)
            canvas.drawString(100 + 50 * row, 386, str(2020 + row))
            canvas.drawRightString(90, 397 + 30 * row, str(10 * row))
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def damaged(data: bytes, seed: int) -> bytes:
    """Most damage to an archive is done inside it, or its checksums would catch it all."""
    rng = Random(seed)
    if not data.startswith(b"PK") or rng.random() < 0.2:
        return rng.choice(_HARMS)(data, rng)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    # Themes, layouts and the like are most of an Office file's parts, and are hardly read.
    weights = [1 if re.search("theme|Layout|Props|ettings|Effects", name) else 10 for name in parts]
    [name] = rng.choices(list(parts), weights)
    if rng.random() < 0.2:
        del parts[name]
    else:
        parts[name] = rng.choice((*_HARMS, _drop_markup, _odd_numbers))(parts[name], rng)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _cut_short(data: bytes, rng: Random) -> bytes:
    return data[: rng.randint(0, len(data))]


def _flip_bytes(data: bytes, rng: Random) -> bytes:
    result = bytearray(data)
    reach = min(len(data), rng.choice((200, len(data))))  # headers matter most
    for place in rng.sample(range(reach), min(reach, rng.choice((1, 3, 20)))):
        result[place] ^= rng.randrange(1, 256)
    return bytes(result)


def _drop_stretch(data: bytes, rng: Random) -> bytes:
    start = rng.randint(0, len(data))
    return data[:start] + data[start + rng.choice((1, 30, 1000)) :]


def _odd_numbers(data: bytes, rng: Random) -> bytes:
    return _replace_some(rb'(?<=[\s"=>])\d+(?:\.\d+)?', _ODD_NUMBERS, data, rng)


def _drop_markup(data: bytes, rng: Random) -> bytes:
    """Leaves XML well-formed, but short of attributes and elements."""
    return _replace_some(rb'<[\w:]+[^<>]*/>|\s(?!xmlns|version)[\w:]+="[^"]*"', (b"",), data, rng)


def _replace_some(pattern: bytes, choices: tuple[bytes, ...], data: bytes, rng: Random) -> bytes:
    if not (count := len(re.findall(pattern, data))):
        return _flip_bytes(data, rng)
    share = rng.choice((2, 6, 20)) / count
    return re.sub(pattern, lambda m: rng.choice(choices) if rng.random() < share else m[0], data)


_HARMS: tuple[Callable[[bytes, Random], bytes], ...] = (
    _cut_short, _flip_bytes, _drop_stretch, _odd_numbers,
)  # fmt: skip


def read_and_write(kind: str, data: bytes, ocr: OcrMode = "auto") -> None:
    """Through the reader and every writer."""
    file = io.BytesIO(data)
    file.name = f"damaged.{kind}"
    document = extract(file, ocr=ocr, images=True, password=_PASSWORD)
    for name in get_args(Format):
        if not Output(name).writer.needs_words:
            Output(name).render(document)
