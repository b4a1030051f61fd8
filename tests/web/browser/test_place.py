"""The page keeps the visitor's place."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.pdfs import Pdf, prose

pytestmark = pytest.mark.chromium


def ledger(pages):
    """Each page has a title, some prose, and on every third page a table."""
    made = Pdf()
    for page in range(1, pages + 1):
        y = made.paragraph(72, 150 + 7 * page, f"Leaf{page} {prose(120, page)}")
        if page % 3 == 0:
            made.grid([72, 200, 300], int(y), [("Tree", "Count"), ("Elm", str(page)), ("Fir", "2")])
        made.next_page()
    return made.data()


def expect_page(visitor, number):
    expect(visitor.field("Go to page")).to_have_value(str(number))
    expect(visitor.find(f"#pages [data-page='{number}']")).to_be_in_viewport(ratio=0.4)
    expect(visitor.find("#sections").get_by_text(f"Leaf{number} ")).to_be_in_viewport()


def test_other_tabs_the_j_key_and_a_reload_keep_the_page(visitor):
    visitor.extract("ledger.pdf", ledger(16))
    visitor.find("#sections").get_by_text("Leaf1 ").click()
    visitor.type("Go to page", "8")
    for tab, ready in (("Tables", "#sections table"), ("Fields", "#fields form")):
        visitor.open_tab(tab)
        expect(visitor.find(ready).first).to_be_visible()
        visitor.open_tab("Markdown")
        expect_page(visitor, 8)

    visitor.field("Go to page").fill("14")
    visitor.page.keyboard.press("Enter")
    visitor.page.keyboard.press("j")
    expect(visitor.find("#sections .selected")).to_contain_text("Leaf14 ")
    visitor.page.reload()
    expect_page(visitor, 14)


def test_a_picture_has_its_room_before_it_arrives(visitor):
    held = visitor.hold("GET", "**/images/*")
    visitor.example("Report", "report.pdf")
    visitor.find("#sections img").scroll_into_view_if_needed()
    visitor.until(lambda: held)
    before = visitor.find("#sections img").bounding_box()
    held[0].continue_()
    expect(visitor.find("#sections img")).to_have_js_property("complete", True)
    assert visitor.find("#sections img").bounding_box() == pytest.approx(before, abs=1)


def test_the_list_of_sheets_follows_the_scrolling(visitor):
    book = openpyxl.Workbook()
    for name in ("Spring", "Summer", "Autumn"):
        sheet = book.create_sheet(name)
        for row in range(30):
            sheet.append([f"{name} {row}", row])
    del book["Sheet"]
    book.save(file := io.BytesIO())
    visitor.extract("seasons.xlsx", file.getvalue())
    expect(visitor.find("#sections")).to_contain_text("Summer 29")
    visitor.find("#sections").hover()
    for distance, name in ((1100, "Summer"), (9000, "Autumn"), (-9000, "Spring")):
        visitor.page.mouse.wheel(0, distance)
        expect(visitor.find("#sheet option:checked")).to_have_text(name)


def test_a_sideways_page_can_be_turned_and_a_click_marks_the_right_row(visitor):
    made, trees = Pdf(), ["Alder", "Birch", "Cedar", "Hazel", "Larch"]
    made.canvas.transform(0, 1, -1, 0, 792, 0)  # its text runs up the page
    made.grid([100, 300, 500], 380, [("Tree", "Count"), *((tree, "12") for tree in trees)], 40)
    visitor.extract("sideways.pdf", made.data())
    expect(visitor.find("#sections td").first).to_have_text("Alder")

    def click_row(row, x, y):
        paper = visitor.find(".paper").bounding_box()
        visitor.page.mouse.click(paper["x"] + x * paper["width"], paper["y"] + y * paper["height"])
        expect(visitor.find("tr.chosen td").first).to_have_text(trees[row])

    expect(visitor.find(".box")).to_be_visible()
    click_row(1, (380 + 2.5 * 40) / 612, 0.45)
    visitor.press("Turn the page")
    paper = visitor.find(".paper").bounding_box()
    assert paper["width"] / paper["height"] == pytest.approx(792 / 612, abs=0.01)
    click_row(3, 0.45, (380 + 4.5 * 40) / 612)
