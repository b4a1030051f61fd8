import io

import openpyxl
import pptx
import pytest
from playwright.sync_api import expect
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from tests.pdfs import Pdf, prose

pytestmark = pytest.mark.chromium
# The text of the match that is marked, its cell's row, and whether nothing covers it.
MATCH = """() => {
  const [{ startContainer: node, startOffset, endOffset }] = CSS.highlights.get("match");
  const range = new Range();
  range.setStart(node, startOffset);
  range.setEnd(node, endOffset);
  const { x, y, width, height } = range.getBoundingClientRect();
  const isSeen = document.elementFromPoint(x + width / 2, y + height / 2) === node.parentElement;
  return [range.toString(), node.parentElement.closest("tr")?.rowIndex ?? null, isSeen];
}"""


def search(visitor, words, count):
    visitor.field("Find in the result").fill(words)
    step(visitor, "Enter", count)


def step(visitor, key, count):
    visitor.field("Find in the result").press(key)
    expect(visitor.find("#find output")).to_have_text(count)


def wait_for_match(visitor, *match):
    guarded = f"() => CSS.highlights.get('match')?.size ? ({MATCH})() : null"
    visitor.until(lambda: visitor.page.evaluate(guarded) == list(match))


def test_it_steps_through_the_matches_of_a_wide_table_on_either_tab(visitor):
    book = openpyxl.Workbook()
    book.active.title = "Overdue"
    book.active.append([f"Heading{n}" for n in range(30)] + ["Status"])
    for row in range(1, 9):
        book.active.append([row] * 30 + ["Paid" if row % 2 else "Overdue"])
    book.save(file := io.BytesIO())
    visitor.extract("debts.xlsx", file.getvalue())
    search(visitor, "overdue", "1 of 5")
    wait_for_match(visitor, "Overdue", None, True)  # the sheet's heading
    step(visitor, "Enter", "2 of 5")
    wait_for_match(visitor, "Overdue", 2, True)

    visitor.open_tab("Tables")
    step(visitor, "Enter", "1 of 4")
    step(visitor, "Shift+Enter", "4 of 4")
    wait_for_match(visitor, "Overdue", 8, True)
    expect(visitor.find(".reader")).to_have_attribute("data-view", "tables")


def test_it_starts_from_the_page_in_view(visitor):
    made = Pdf()
    for page in range(1, 6):
        made.paragraph(72, 200 + 40 * page, prose(30, page) + " A quince." * (page != 3))
        made.next_page()
    visitor.extract("orchard.pdf", made.data())
    visitor.type("Go to page", "3")
    search(visitor, "quince", "3 of 4")
    expect(visitor.field("Go to page")).to_have_value("4")
    search(visitor, "medlar", "Not found")


def test_it_finds_the_title_of_a_chart_and_of_a_note(visitor):
    deck, data = pptx.Presentation(), CategoryChartData()
    data.categories = ["May", "June"]
    data.add_series("Crates", [3, 5])
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    slide.notes_slide.notes_text_frame.text = "Mention the frost."
    shapes = slide.shapes
    chart = shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 0, 5_000_000, 4_000_000, data).chart
    chart.chart_title.text_frame.text = "Harvest by month"
    deck.save(file := io.BytesIO())
    visitor.extract("harvest.pptx", file.getvalue())
    search(visitor, "harvest by", "1 of 1")
    wait_for_match(visitor, "Harvest by", None, True)
    search(visitor, "speaker", "1 of 1")
