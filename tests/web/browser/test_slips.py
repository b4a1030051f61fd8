"""Ordinary slips lose no work, and give no wrong result."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.load_cases import pdf
from tests.web.browser.visitor import RUNS

pytestmark = pytest.mark.chromium
FRUIT = pdf("One apple.", "Two pears.", "Three plums.")


def starts(visitor):
    return [url for method, url in visitor.requests if method == "PUT"]


def test_a_new_file_is_read_whole_and_marks_the_result_before_it_as_old(visitor):
    visitor.choose("first.pdf", FRUIT)
    visitor.field("Pages").fill("2-3")
    visitor.press("Extract")
    visitor.wait_for_result("first.pdf")
    expect(visitor.find(".summary")).to_contain_text("2 of 3 pages")

    visitor.drop(second_pdf=FRUIT)
    expect(visitor.find("#message")).to_have_text(
        "Below is the old result. Press Extract to read second.pdf."
    )
    expect(visitor.find(".old .summary")).to_contain_text("first.pdf")
    visitor.press("Extract")
    visitor.wait_for_result("second.pdf")
    expect(visitor.find(".summary p")).to_have_text(re.compile("^3 pages"))


def test_a_range_that_no_run_has_used_is_kept_for_the_next_file(visitor):
    visitor.extract("first.pdf", FRUIT)
    visitor.field("Pages").fill("3")
    visitor.drop(second_pdf=FRUIT)
    visitor.press("Extract")
    visitor.wait_for_result("second.pdf")
    expect(visitor.find(".summary")).to_contain_text("1 of 3 pages")


def test_a_double_click_is_one_run_and_all_is_a_page_range(visitor):
    visitor.choose("twice.pdf", FRUIT)
    visitor.field("Pages").fill("All")
    held = visitor.hold("PUT", RUNS)
    visitor.find("#extract").dblclick()
    visitor.press("Extract")
    visitor.until(lambda: held)
    held[0].continue_()
    visitor.wait_for_result("twice.pdf")
    expect(visitor.find(".summary")).to_contain_text("3 pages")
    assert len(starts(visitor)) == 1


def test_the_last_choice_wins_over_an_upload_and_over_a_run(visitor):
    visitor.choose("first.csv", b"first,1\n")
    uploading = visitor.hold("PUT", RUNS)
    visitor.press("Extract")
    visitor.until(lambda: uploading)
    running = visitor.hold("GET", RUNS)
    visitor.drop(second_csv=b"second,2\n")
    visitor.until(lambda: running)
    expect(visitor.find("#working")).to_contain_text("second.csv")

    visitor.example("Word", "handbook.docx")
    expect(visitor.find("#sections")).to_contain_text("Your first ride")
    expect(visitor.find("#file-name")).to_have_text("handbook.docx")
    assert ("DELETE", starts(visitor)[1]) in visitor.requests


def test_of_two_files_it_says_which_it_took(visitor):
    visitor.drop(one_csv=b"a,1\n", two_csv=b"b,2\n")
    expect(visitor.find("#toast")).to_contain_text("one file at a time, so of 2 it took one.csv")
    expect(visitor.find("#file-name")).to_have_text("one.csv")


def test_a_pasted_picture_is_chosen_and_a_dragged_page_is_not(visitor):
    visitor.extract("kept.pdf", FRUIT)
    page = visitor.page.get_by_alt_text("Page 1")
    page.drag_to(visitor.find(".masthead h1"), source_position={"x": 9, "y": 9})
    expect(visitor.find("#file-name")).to_have_text("kept.pdf")

    copy = "async () => navigator.clipboard.write([new ClipboardItem({'image/png': await PNG})])"
    png = "new Promise((give) => document.createElement('canvas').toBlob(give))"
    visitor.page.evaluate(copy.replace("PNG", png))
    visitor.page.keyboard.press("Control+V")
    expect(visitor.find("#file-name")).to_have_text("image.png")


def test_a_run_outlasts_a_loss_of_the_network(visitor):
    visitor.choose("patient.pdf", FRUIT)
    held = visitor.hold("GET", RUNS)
    visitor.press("Extract")
    visitor.until(lambda: held)
    visitor.page.context.set_offline(True)
    held[0].abort()
    expect(visitor.find("#working")).to_contain_text("Waiting for the network")
    visitor.page.context.set_offline(False)
    visitor.wait_for_result("patient.pdf")
    assert len(starts(visitor)) == 1


def test_a_scan_without_ocr_has_a_true_summary_and_advice_that_can_be_followed(visitor):
    visitor.field("Never").check()
    visitor.example("Scan", "scan.jpg")
    expect(visitor.find(".summary")).to_contain_text("1 page · not read, as OCR is off")
    expect(visitor.field("Warnings")).to_contain_text("set OCR to Auto")
    visitor.press("Go to the option")
    expect(visitor.field("Never")).to_be_focused()


def test_a_download_after_expiry_says_why_in_sight_and_offers_a_cure(app, visitor):
    visitor.extract("late.pdf", FRUIT)
    expect(visitor.find("#sections")).to_contain_text("Three plums")
    expect(visitor.page.get_by_alt_text("Page 2")).to_be_attached()
    for result in app.temporary.glob("*/results/*"):
        shutil.rmtree(result)
    visitor.page.get_by_role("link", name="Text").click()
    expect(visitor.find("#toast")).to_contain_text("expired")
    expect(visitor.find("#toast")).to_be_in_viewport(ratio=1)
    visitor.press("Extract again")
    visitor.until(lambda: len(starts(visitor)) == 2)
    visitor.wait_for_result("late.pdf")
    assert b"Two pears" in visitor.download("Text")


def test_by_keyboard_focus_goes_to_the_cure_and_then_to_the_result(app, visitor):
    visitor.choose("locked.pdf", pdf("One apple.", password="sesame"))
    visitor.find("#extract").press("Enter")
    expect(visitor.find("#message")).to_have_text("The PDF is encrypted; give its password.")
    expect(visitor.field("Password")).to_be_focused()
    assert not app.leftovers()

    visitor.page.keyboard.type("sesame")
    visitor.find("#extract").press("Enter")
    visitor.wait_for_result("locked.pdf")
    expect(visitor.find(".summary h2")).to_be_focused()
    expect(visitor.page.get_by_alt_text("Page 1")).to_be_visible()

    visitor.choose("another.pdf", pdf("Two pears.", password="sesame"))
    visitor.press("Extract")  # the old password would open it
    expect(visitor.find("#message")).to_have_text("The PDF is encrypted; give its password.")


def test_cancel_ends_the_work_and_gives_the_focus_back(app, visitor):
    visitor.choose("slow.pdf", pdf(*["Minutes of work."] * 300))
    visitor.field("Always").check()
    visitor.press("Extract")
    expect(visitor.find("#working")).to_contain_text("of 300")
    workers = app.workers()
    visitor.find("#cancel").press("Enter")
    expect(visitor.find("#message")).to_have_text("Cancelled.")
    expect(visitor.find("#extract")).to_be_focused()
    visitor.until(lambda: not all(worker.is_running() for worker in workers))
