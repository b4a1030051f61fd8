"""A PDF as it was, plus invisible text wherever OCR read some."""

import cmath
import io
import math
from collections.abc import Iterator

import pikepdf
from pikepdf import Matrix, Name

from docparse.document import Document, PageInfo
from docparse.errors import DamagedFileError
from docparse.page import DESCENT
from docparse.writers.searchable.direction import as_drawn
from docparse.writers.searchable.font import EM, NAME, WIDTH, Codes, add_font, spare_codes
from docparse.writers.searchable.tags import Tags
from docparse.writers.word_lines import Quad, WordLine, blocks_of_words

_INVISIBLE = 3  # a text rendering mode
_LETTER = [0.0, 0.0, 612.0, 792.0]  # points; what PDFium takes for a page without a size
_NARROWEST_SPACE = 0.1  # of a word's height
_MOST_TILT = math.radians(10)  # past it, a level box would miss the ends of its word
_TOWARDS_THE_LINE = 0.15  # of its height, that a word may move so that its line stays whole


def with_text(document: Document, original: bytes, password: str | None) -> bytes:
    """Returns the PDF `original` with invisible words added; the same bytes if there are none."""
    pages: list[PageInfo] = [
        {**page, "words": words}
        for page in document["pages"]
        if (words := [word for word in page.get("words", ()) if "confidence" in word])
    ]
    if not pages:
        return original
    try:
        with _opened(original, password) as pdf:
            codes = spare_codes(word["text"] for page in pages for word in page["words"])
            font, tags = add_font(pdf, codes), Tags.of(pdf)
            for page, blocks in blocks_of_words({**document, "pages": pages}):
                target = pdf.pages[page["number"] - 1]
                target.add_resource(font, Name.Font, Name(f"/{NAME}"))
                from_view = _from_view(target, page)
                texts = [_block(lines, from_view, codes) for _, lines in blocks]
                texts = tags.marked(page["number"] - 1, texts) if tags else texts
                layer = "\n".join([f"q {_INVISIBLE} Tr", *texts, "Q\n"]).encode()
                # It goes first, where no state that the page leaves behind can move or clip it.
                target.contents_add(layer, prepend=True)
            pdf.save(
                file := io.BytesIO(),
                encryption=pdf.is_encrypted,
                stream_decode_level=pikepdf.StreamDecodeLevel.none
                if not pdf.is_encrypted
                else None,
                fix_metadata_version=False,
            )
    except (pikepdf.PdfError, IndexError) as error:
        raise DamagedFileError(
            "The PDF is too damaged to add text to; print or export it to a new PDF first."
        ) from error
    return file.getvalue()


def _opened(data: bytes, password: str | None) -> pikepdf.Pdf:
    try:
        return pikepdf.open(io.BytesIO(data))  # it may be locked only against editing
    except pikepdf.PasswordError:
        return pikepdf.open(io.BytesIO(data), password=password or "")


def _from_view(target: pikepdf.Page, page: PageInfo) -> Matrix:
    """Returns the matrix from the page as shown, in the document's units, to the PDF's space."""
    media = _area(target.obj.get(Name.MediaBox)) or _LETTER
    crop = _area(target.obj.get(Name.CropBox)) or media
    left, bottom = map(max, media[:2], crop[:2])
    right, top = map(min, media[2:], crop[2:])
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    turns = int(target.obj.get(Name.Rotate, 0)) // 90
    (x, y), (right_x, right_y), (down_x, down_y) = (corners[(n - turns) % 4] for n in (0, 1, 3))
    width, height = page["width"], page["height"]
    across, down = (right_x - x, right_y - y), (down_x - x, down_y - y)
    return Matrix(across[0] / width, across[1] / width, down[0] / height, down[1] / height, x, y)


def _area(box: pikepdf.Object | None) -> list[float]:
    """A box's left, bottom, right and top. Nothing for an empty one, which viewers ignore."""
    if not isinstance(box, pikepdf.Array) or len(box) != 4:
        return []
    x0, y0, x1, y1 = map(float, box)
    return [min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)] if x0 != x1 and y0 != y1 else []


def _block(lines: list[WordLine], from_view: Matrix, codes: Codes) -> str:
    steps = (step for line in lines for step in _line(line, from_view, codes))
    return "\n".join(["BT", *steps, "ET"])


def _line(line: WordLine, from_view: Matrix, codes: Codes) -> Iterator[str]:
    """Sets a line from left to right, each word at its printed width and each space at its gap."""
    direction = Quad.of(line[0]).direction
    line = sorted(line, key=lambda word: (Quad.of(word).bottom_left / direction).real)
    texts = [as_drawn(word["text"]).translate(codes) for word in line]
    quads = [
        Quad(*(complex(*from_view.transform((p.real, p.imag))) for p in Quad.of(word)))
        for word in line
    ]
    if not (length := abs(span := quads[-1].bottom_right - quads[0].bottom_left)):
        return
    way, quads = _levelled(span / length, quads)
    turn = f"{way.real:.5f} {way.imag:.5f} {-way.imag:.5f} {way.real:.5f}"
    for text, quad, following in zip(texts, quads, [*quads[1:], None], strict=True):
        if not (size := quad.height):
            continue
        start = quad.bottom_left + DESCENT * (quad.top_left - quad.bottom_left)
        yield f"/{NAME} {size:.2f} Tf {turn} {start.real:.2f} {start.imag:.2f} Tm"
        yield _stretched(text, quad.width / size)
        if following:
            gap = ((following.bottom_left - quad.bottom_right) / way).real
            yield _stretched(" ", max(gap / size, _NARROWEST_SPACE))
    if abs(direction.imag) > abs(direction.real):
        # Else PDFium would take columns that start level for one line, and sort it from the left.
        yield _stretched(" ", _NARROWEST_SPACE)


def _levelled(way: complex, quads: list[Quad]) -> tuple[complex, list[Quad]]:
    """Sets a tilted line as a stair of level words, since Poppler cuts a tilted word up."""
    level = 1j ** round(cmath.phase(way) / (math.pi / 2))
    if abs(cmath.phase(way / level)) > _MOST_TILT:
        return way, quads
    middle, steps = (quads[0].top_left + quads[-1].bottom_right) / 2, []
    for quad in quads:
        centre, reach = sum(quad) / 4, _TOWARDS_THE_LINE * quad.height
        shift = 1j * level * max(-reach, min(((middle - centre) / level).imag, reach))
        steps.append(Quad(*(centre + shift + (corner - centre) * level / way for corner in quad)))
    return level, steps


def _stretched(text: str, ems: float) -> str:
    codes = text.encode("utf-16-be", "surrogatepass")
    return f"{100 * ems / (len(codes) / 2 * WIDTH / EM):.2f} Tz <{codes.hex()}> Tj"
