"""What lies on or around a sheet's cells: drawings, comments, and printed headers and footers."""

import re
from collections.abc import Iterator

from docparse.document import Block, Sheet
from docparse.readers.containers.ole_objects import hold_object
from docparse.readers.office.charts import Lookup
from docparse.readers.office.drawing_looks import Setting, style_ink
from docparse.readers.office.drawing_text import text_blocks
from docparse.readers.office.excel.cells import address
from docparse.readers.office.excel.workbook import Workbook, rich_string
from docparse.readers.office.graphics import (
    alt_text,
    drawn_picture,
    graphic,
    is_hidden,
)
from docparse.readers.office.package import Part
from docparse.readers.office.page_numbers import only_numbers_pages
from docparse.readers.office.xml import A, Element, integer, local_name
from docparse.readers.rich_text import as_hidden, comment_title, note, plain
from docparse.readers.unseen import WHITE, over

# After an ampersand: a font, a colour, a size, or one letter for a style or a field.
_MARGIN_CODE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[A-Za-z]|(&))')


def drawing_blocks(
    sheet_part: Part, sheet: Sheet, lookup: Lookup, control_labels: set[str], workbook: Workbook
) -> Iterator[Block]:
    """Charts, pictures and text boxes from the top down; also counts them in `sheet`."""
    for key, found in sheet_part.relationships.items():
        if found.kind in ("oleObject", "package"):
            hold_object(sheet_part, key)
    part = sheet_part.first("drawing") or sheet_part
    anchors, theme = sheet_part.tree("drawing"), workbook.palette.theme
    is_lone = len(anchors.findall(".//{*}spPr")) == len(anchors) == 1
    is_on_paper = is_lone and all(style.ground == WHITE for style in workbook.styles.values())
    for anchor in sorted(anchors, key=lambda anchor: _corner(anchor, "from")):
        corners = dict.fromkeys(_corner(anchor, name) for name in ("from", "to"))
        place = ":".join(address(*corner) for corner in corners if corner != (0, 0))
        for shape in anchor.iter("{*}sp", "{*}pic", "{*}graphicFrame"):
            description = alt_text(shape.find("*/{*}cNvPr"))
            ground = over(theme.shape_fill([shape]), WHITE if is_on_paper else None)
            setting = Setting(theme, [ground], ink=style_ink(shape, theme))
            blocks = text_blocks(shape.find("{*}txBody"), part, setting=setting)
            if local_name(shape) == "pic":
                sheet["images"] += 1
                blocks = drawn_picture(part, shape, description)
            for data in shape.iter(A + "graphicData"):
                sheet["charts"] += data.find("{*}chart") is not None
                blocks = graphic(data, part, description, lookup)
            if " ".join(" ".join(b.get("text", "") for b in blocks).split()) in control_labels:
                continue
            # A form control's shape is marked hidden only because its VML twin is drawn.
            is_twin = shape.find("*/{*}cNvPr//{*}compatExt") is not None
            groups = shape.iterancestors("{*}grpSp")
            if (is_hidden(shape) and not is_twin) or any(map(is_hidden, groups)):
                blocks = as_hidden(blocks)
            for block in blocks:
                yield {**block, "range": place} if place else block


def _corner(anchor: Element, name: str) -> tuple[int, int]:
    if (corner := anchor.find("{*}" + name)) is None:
        return 0, 0
    row, column = (integer(corner.findtext("{*}" + axis)) + 1 for axis in ("row", "col"))
    return max(row, 1), min(max(column, 1), 16_384)


def comment_blocks(sheet_part: Part, workbook: Workbook) -> Iterator[Block]:
    """Yields a note for each of the sheet's comments, classic or threaded."""
    comments = [
        (comment.get("ref", ""), workbook.people.get(comment.get("personId")), text)
        for comment in sheet_part.tree("threadedComment")
        if (text := comment.findtext("{*}text"))
    ]
    threaded = {place for place, _, _ in comments}  # these have a stand-in among the classic ones
    classic = sheet_part.tree("comments")
    authors = dict(enumerate(author.text for author in classic.iter("{*}author")))
    for comment in classic.iter("{*}comment"):
        if comment.get("ref") not in threaded and (body := comment.find("{*}text")) is not None:
            author = authors.get(integer(comment.get("authorId")))
            stored = rich_string(body, workbook.palette)
            text = (stored if isinstance(stored, str) else stored.text).removeprefix(f"{author}:")
            comments.append((comment.get("ref", ""), author, text))
    for place, author, text in comments:
        for block in note(comment_title(author, place), [plain(text)]):
            yield {**block, "range": place}


def margin_blocks(margins: list[tuple[str, str]], kind: str) -> Iterator[Block]:
    """The fixed words of a sheet's printed header or footer."""
    codes = (code for which, code in margins if which == kind)
    parts = (part for code in codes for part in re.split("(?<!&)&[LCR]", code))
    for part in dict.fromkeys(parts):
        text = " ".join(_MARGIN_CODE.sub(r"\1", part).split())
        if text and not ("&P" in part and only_numbers_pages(text)):
            yield plain(text, "header" if kind == "header" else "footer")
