"""Word documents, read as they look."""

from docparse.document import Block, Document, new_document
from docparse.options import Options
from docparse.readers.headings import Looks
from docparse.readers.office.package import Package, Part
from docparse.readers.office.page_numbers import only_numbers_pages
from docparse.readers.office.word.grounds import Grounds
from docparse.readers.office.word.notes import Notes
from docparse.readers.office.word.numbering import Numbering
from docparse.readers.office.word.overlays import covered_words
from docparse.readers.office.word.story import Definitions, Story, comment_blocks
from docparse.readers.office.word.styles import Styles
from docparse.readers.office.xml import Element, W, relationship_id
from docparse.readers.rich_text import hidden_notes, is_hidden_note, joined, plain


def read(data: bytes, file_format: str, options: Options) -> Document:
    """Reads the headers, the body with its comments, the notes and the footers."""
    document = new_document(file_format)
    package = Package(data, document, options)
    main = package.main_part("word/document.xml")
    body = main.parse()
    styles = Styles(style_sheet := main.tree("styles"))
    grounds = Grounds(main, body, style_sheet)
    definitions = Definitions(
        styles,
        Numbering(main.tree("numbering"), styles, package.warn),
        {kind: Notes(kind, main, body) for kind in ("footnote", "endnote", "comment")},
        Looks(styles.usual_size),
        grounds,
        covered_words(body, styles, grounds, package.warn),
    )
    options.report(0, 1)
    text = Story(main, definitions).read(body)
    definitions.looks.promote(text)
    comments = definitions.notes["comment"]
    for comment in list(comments.uncalled.values()):
        text += comment_blocks(comment, comments.part, definitions)
    headers, footers = (_margins(kind, main, body, definitions) for kind in ("header", "footer"))
    document["blocks"] = [*headers, *text, *_footnotes(definitions), *footers]
    if definitions.changed and options.changes == "accept":
        package.warn(
            "tracked_changes",
            "It has tracked changes, which were read as accepted; the changes option shows them.",
        )
    options.report(1, 1)
    return document


def _margins(kind: str, main: Part, body: Element, definitions: Definitions) -> list[Block]:
    """Each distinct header or footer once, however many sections repeat it."""
    distinct: dict[str, Block] = {}
    ids = dict.fromkeys(map(relationship_id, body.iter(f"{W}{kind}Reference")))
    for part in map(main.related, ids):
        if not part:
            main.package.warn("damaged", f"A {kind} is missing from the file.")
            continue
        root = part.parse()
        codes = [code.text or "" for code in root.iter(W + "instrText")]
        codes += (field.get(W + "instr", "") for field in root.iter(W + "fldSimple"))
        has_page_number = any("PAGE" in code.upper() for code in codes)
        for block in Story(part, definitions).read(root):
            if block["type"] != "figure" and not is_hidden_note(block):
                block = joined([block], "header" if kind == "header" else "footer") or block
                if has_page_number and only_numbers_pages(block["text"]):
                    continue
            distinct.setdefault(block.get("text") or repr(block), block)
    return list(distinct.values())


def _footnotes(definitions: Definitions) -> list[Block]:
    blocks: list[Block] = []
    for kind in ("footnote", "endnote"):
        for call in definitions.notes[kind].calls:
            content = Story(call.part, definitions).read(call.content)
            footnote = joined((b for b in content if b["type"] != "figure"), "footnote")
            blocks.append(
                {**(footnote or plain("", "footnote")), "marker": call.marker, "id": call.id}
            )
            blocks += (block for block in content if block["type"] == "figure")
            blocks += hidden_notes(content)
    return blocks
