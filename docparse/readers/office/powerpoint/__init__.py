"""PowerPoint decks: each slide's title, its shapes in reading order, its notes and comments."""

from functools import cache
from itertools import filterfalse

from lxml import etree

from docparse.document import Block, Document, PageInfo, new_document
from docparse.errors import LimitError
from docparse.options import Options
from docparse.readers.headings import Looks
from docparse.readers.office.drawing_text import text_blocks
from docparse.readers.office.package import Package, Part
from docparse.readers.office.powerpoint.layouts import FURNITURE, Layout, role
from docparse.readers.office.powerpoint.shapes import ShapeReader
from docparse.readers.office.powerpoint.stack import KnownLayers, Stack
from docparse.readers.office.powerpoint.titles import with_title
from docparse.readers.office.xml import (
    EMU_PER_POINT,
    Element,
    P,
    attribute,
    integer,
    is_true,
    relationship_id,
)
from docparse.readers.rich_text import comment_title, is_hidden_note, note, plain
from docparse.support import limits


def read(data: bytes, file_format: str, options: Options) -> Document:
    """Reads each chosen slide as a page."""
    document = new_document(file_format)
    package = Package(data, document, options)
    main = package.main_part("ppt/presentation.xml")
    deck = main.parse()
    slides = deck.findall(f"{P}sldIdLst/{P}sldId")
    width, height = (integer(attribute(deck, P + "sldSz", n)) / EMU_PER_POINT for n in ("cx", "cy"))
    people = [*main.tree("commentAuthors"), *main.tree("authors")]
    authors = {person.get("id"): person.get("name") for person in people}
    layout_of = cache(Layout)
    known_layers: KnownLayers = {}
    numbers = options.chosen_pages(len(slides), "slide")
    if options.chooses_pages:
        document["page_count"] = len(slides)
    if len(numbers) > limits.MAX_PAGES:
        raise LimitError(f"The deck has more than {limits.MAX_PAGES:,} slides; choose a range.")
    for done, number in enumerate(numbers):
        options.report(done, len(numbers))
        package.slide = number
        page = PageInfo(
            number=number, width=round(width, 1), height=round(height, 1), source="structure"
        )
        document["pages"].append(page)
        part = main.related(relationship_id(slides[number - 1]))
        if not part or (slide := _parsed(part)) is None:
            package.warn("damaged", "It is missing or damaged, and was left out.")
            continue
        layout = layout_of(part.first("slideLayout"))
        stack = Stack(slide, part, layout, known_layers)
        blocks = _shown(slide, part, layout, stack, (width, height), number == 1)
        if not is_true(slide.get("show", "1")):
            page["hidden"] = True
            after_title = int(bool(blocks) and blocks[0]["type"] == "heading")
            blocks.insert(after_title, {**plain("", "note"), "title": "Hidden slide"})
        for block in (*blocks, *_speaker_notes(part), *_comments(part, authors)):
            document["blocks"].append({**block, "page": number})
    options.report(len(numbers), len(numbers))
    return document


def _parsed(part: Part) -> Element | None:
    try:
        return part.parse()
    except etree.XMLSyntaxError:
        return None


def _shown(
    slide: Element,
    part: Part,
    layout: Layout,
    stack: Stack,
    size: tuple[float, float],
    is_first: bool,
) -> list[Block]:
    looks = Looks()
    blocks = ShapeReader(part, layout, size, stack, looks).read(slide)
    blocks = with_title(blocks, looks, size[1], is_first)
    for source, template in layout.shown_under(slide):
        shown = ShapeReader(source, layout, size, stack, is_template=True).read(template)
        blocks += filterfalse(is_hidden_note, shown)
    return blocks


def _speaker_notes(slide: Part) -> list[Block]:
    shapes = (s for s in slide.tree("notesSlide").iter(P + "sp") if role(s) not in FURNITURE)
    part = slide.first("notesSlide") or slide
    return note(
        "Speaker notes", (b for s in shapes for b in text_blocks(s.find(P + "txBody"), part))
    )


def _comments(slide: Part, authors: dict[str, str]) -> list[Block]:
    """Returns a note for each comment, classic or threaded, and for each reply."""
    blocks = []
    for part in slide.all("comments"):
        for comment in part.parse().iter("{*}cm", "{*}reply"):
            content = text_blocks(comment.find("{*}txBody"), part)
            content = content or [plain(comment.findtext("{*}text") or "")]
            blocks += note(comment_title(authors.get(comment.get("authorId"))), content)
    return blocks
