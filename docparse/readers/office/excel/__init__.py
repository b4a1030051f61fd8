"""Excel workbooks: every sheet, with its values as Excel shows them."""

from collections.abc import Iterator
from functools import cache

from docparse.diagnostics import add_warnings, new_warning
from docparse.document import Block, Document, Sheet, new_document
from docparse.errors import DamagedFileError
from docparse.options import Options
from docparse.readers.headings import Looks
from docparse.readers.office.charts import Points
from docparse.readers.office.excel.annotations import comment_blocks, drawing_blocks, margin_blocks
from docparse.readers.office.excel.cells import area
from docparse.readers.office.excel.controls import place_controls
from docparse.readers.office.excel.regions import RegionFinder
from docparse.readers.office.excel.tables import region_blocks
from docparse.readers.office.excel.unseen import without_hidden_lines, without_unseen_cells
from docparse.readers.office.excel.workbook import Workbook
from docparse.readers.office.excel.worksheet import WorksheetReader
from docparse.readers.office.number_formats import general
from docparse.readers.office.package import Package, Part
from docparse.readers.office.xml import relationship_id
from docparse.readers.rich_text import as_hidden, plain
from docparse.readers.unseen import CURE, listed


def read(data: bytes, file_format: str, options: Options) -> Document:
    """Reads each chosen sheet, under a heading with its name."""
    document = new_document(file_format)
    reader = _Reader(Package(data, document, options))
    entries = reader.entries
    if not entries:
        raise DamagedFileError("The workbook has no sheets; save or download it again.")
    numbers = options.chosen_pages(len(entries), "sheet")
    if options.chooses_pages:
        document["page_count"] = len(entries)
    if reader.main.first("rdRichValue"):
        reader.package.warn(
            "unsupported",
            "Pictures or linked data types inside cells were not read; those cells show #VALUE!.",
        )
    for done, number in enumerate(numbers):
        options.report(done, len(numbers))
        entry = entries[number - 1]
        name, hidden = entry.get("name", ""), entry.get("state", "visible") != "visible"
        sheet = Sheet(name=name, hidden=hidden, formulas={}, merged=[], charts=0, images=0)
        document["sheets"].append(sheet)
        if hidden and not options.hidden:
            message = f"It is hidden, and was left out; {CURE}."
            add_warnings(document, [new_warning("hidden_text", message, sheet=name)])
            continue
        heading: Block = {**plain(name, "heading"), "level": 1}
        if hidden:
            heading["hidden"] = True
        blocks = [heading, *reader.blocks(sheet, reader.main.related(relationship_id(entry)))]
        document["blocks"] += ({**block, "sheet": name} for block in blocks)
    options.report(len(numbers), len(numbers))
    return document


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.main = package.main_part("xl/workbook.xml")
        self.workbook = Workbook(self.main)
        self.entries = self.workbook.root.findall("{*}sheets/{*}sheet")
        # A chart may draw on any sheet, so each is kept once it has been read.
        self._content = cache(lambda part: WorksheetReader(part, self.workbook).read())

    def blocks(self, sheet: Sheet, part: Part | None) -> Iterator[Block]:
        self.package.sheet = sheet["name"]
        if not part:
            self.package.warn("damaged", "It is missing from the file.")
            return
        content, named = without_hidden_lines(self._content(part), part, sheet)
        content, unseen = without_unseen_cells(content, part, self.workbook)
        sheet["formulas"], sheet["merged"] = content.formulas, list(map(str, content.merged))
        if content.uncomputed:
            self.package.warn(
                "uncomputed",
                f"No value is stored for {listed(content.uncomputed)}, so the formula is shown; "
                "open and save the workbook to compute it.",
            )
        yield from margin_blocks(content.margins, "header")
        merged = sorted(content.merged)
        labels = place_controls(part, content, sheet["name"], self._lookup)
        looks = Looks(self.workbook.usual_size)
        regions = RegionFinder(merged, content.spacers).find(content.rows)
        blocks = [
            b for one in regions for b in region_blocks(one, merged, self.package.cells, looks)
        ]
        looks.promote(blocks, top_level=2)
        yield from blocks
        yield from named
        yield from unseen
        yield from drawing_blocks(part, sheet, self._lookup, labels, self.workbook)
        for comment in comment_blocks(part, self.workbook):
            is_seen = comment["range"] not in content.left_out
            yield comment if is_seen else {**as_hidden([comment])[0], "range": comment["range"]}
        yield from margin_blocks(content.margins, "footer")

    def _lookup(self, reference: str, as_shown: bool) -> Points:
        names = self.workbook.root.iterfind("{*}definedNames/{*}definedName")
        reference = next((n.text or "" for n in names if n.get("name") == reference), reference)
        name, _, cells = reference.rpartition("!")
        name = name[1:-1].replace("''", "'") if name.startswith("'") else name
        ids = (relationship_id(entry) for entry in self.entries if entry.get("name") == name)
        part, place = self.main.related(next(ids, None)), area(cells)
        if not part or not place:
            return {}
        points: Points = {}
        for number, row in self._content(part).rows.items():
            for column, cell in row.items() if place.top <= number <= place.bottom else ():
                if place.left <= column <= place.right:
                    index = number - place.top if place.bottom > place.top else column - place.left
                    stored = cell.value if isinstance(cell.value, int | float) else None
                    text = cell.text if as_shown or stored is None else general(stored)
                    points[index] = f"{points[index]} / {text}" if index in points else text
        return points
