"""Tables, forms and scripts show as a reader expects."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests.pdfs import Pdf, prose

pytestmark = pytest.mark.chromium


def test_a_wide_table_with_a_column_of_text_has_readable_rows(visitor):
    rows = [[*(f"Quarter{n}" for n in range(20)), "Remarks"], [*["1234.50"] * 20, prose(25)]]
    visitor.extract("wide.csv", "\n".join(map(",".join, rows)).encode())
    assert visitor.find("#sections tr").last.bounding_box()["height"] < 130


def test_a_table_that_is_a_little_too_wide_is_set_smaller_and_shows_whole(visitor):
    rows = [[*(f"Quarter{n}" for n in range(14)), "Remarks"], [*["1234.50"] * 14, prose(50)]]
    visitor.extract("wide.csv", "\n".join(map(",".join, rows)).encode())
    table = visitor.find("#sections table")
    expect(table).to_be_in_viewport(ratio=1)
    expect(table).to_have_css("font-size", "11px")
    visitor.page.set_viewport_size({"width": 600, "height": 800})  # where it must scroll anyway
    expect(table).to_have_css("font-size", "13px")


def test_a_table_over_several_pages_is_as_in_the_download_in_source_and_text(visitor):
    made = Pdf()
    for page, count in enumerate((34, 5)):
        rows = [(f"Plot {page}-{row}", str(7 * row)) for row in range(count)]
        made.grid([72, 200, 300], 72, [("Parcel", "Acres"), *rows])
        made.next_page()
    visitor.extract("plots.pdf", made.data())
    expect(visitor.find(".summary")).to_contain_text("1 table")
    visitor.type("Go to page", "2")
    for tab, download in (("Source", "Markdown"), ("Text", "Text")):
        visitor.open_tab(tab)
        expect(visitor.find("#sections pre")).to_have_count(2)
        shown = "\n".join(visitor.find("#sections pre").all_text_contents())
        assert shown == visitor.download(download).decode().strip()
        assert shown.count("Parcel") == 1


def test_a_forms_fields_are_a_list_that_leads_to_the_page_and_downloads_as_csv(visitor):
    visitor.example("Form", "form.pdf")
    visitor.open_tab("Form")
    visitor.page.get_by_role("button", name="Postcode").click()
    expect(visitor.find("tr.chosen")).to_contain_text("RV4 7HB")
    expect(visitor.find(".row-box")).to_be_in_viewport()
    blank = visitor.find(".blank[title^=Postcode]")
    assert visitor.find(".row-box").bounding_box() == blank.bounding_box()
    visitor.find(".blank[title=Yearly]").click()
    expect(visitor.find("tr.chosen")).to_contain_text("Ticked")

    visitor.open_tab("Fields")
    expect(visitor.page.get_by_text("on the Form tab")).to_be_visible()
    visitor.open_tab("Form")
    rows = csv.DictReader(io.StringIO(visitor.download("The form as CSV").decode("utf-8-sig")))
    found = {(row["question"], row["label"].rstrip(":")): row["value"] for row in rows}
    assert found["", "Full name"] == "Noor Lindqvist"
    assert found["Which plan do you want?", "Yearly"] == "TRUE"


def test_right_to_left_text_runs_from_the_right_and_vertical_text_is_in_order(visitor):
    visitor.example("Languages", "languages.pdf")
    expect(visitor.find("#sections .paragraph").first).to_have_css("direction", "rtl")
    first, second = (visitor.find("#sections tr > *").nth(n).bounding_box() for n in (0, 1))
    assert first["x"] > second["x"]
    visitor.press("Next page")
    visitor.find("#sections [lang=ja]", has_text="自転車は市内のどの駅でも借りること").click()
    column = visitor.find("[data-page='2'] .box.selected").bounding_box()
    assert column["height"] > 3 * column["width"]


def test_the_formulas_of_a_scan_are_typeset_and_lead_to_their_boxes(visitor):
    visitor.example("Formulas", "exercise.jpg")
    expect(visitor.find("#sections math:not([display=block])").first).to_be_visible()
    visitor.find("#sections .formula mfrac").first.click()
    expect(visitor.find(".box.selected")).to_have_attribute("data-label", re.compile("formula"))


def test_on_a_phone_every_control_can_be_tapped_and_the_api_is_offered(visitor):
    visitor.example("Report", "report.pdf")
    expect(visitor.find("#sections h1")).to_be_visible()
    visitor.page.set_viewport_size({"width": 390, "height": 800})
    expect(visitor.page.get_by_role("button", name="Use via API")).to_be_visible()
    controls = visitor.find("#docparse :is(button, .button, summary, select):visible")
    sizes = controls.evaluate_all("all => all.map(e => Math.min(e.offsetWidth, e.offsetHeight))")
    assert len(sizes) > 25 and min(sizes) >= 40
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 390

    visitor.page.evaluate("scrollTo(0, 0)")
    visitor.field("Find in the result").fill("two wheels")
    visitor.press("Next match")
    expect(visitor.find("#sections .selected")).to_be_in_viewport()
    expect(visitor.find("#find")).to_be_in_viewport()
