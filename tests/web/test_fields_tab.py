import json

import lxml.html
import pytest

from docparse import extract
from docparse.assets import asset
from docparse.web.fields_tab import prepare_fields
from docparse.web.jobs.reading import Order
from tests.fields.pages import ambiguous, as_pdf


def tab(path, folder):
    return prepare_fields(Order(path, path.name), extract(path), folder, "results/x")


def test_each_value_links_to_its_mark_on_the_page(tmp_path):
    shown = tab(asset("examples") / "invoice.pdf", tmp_path)
    links = {a.get("href"): a.text for a in lxml.html.fromstring(shown.values).xpath("//td/a")}
    marks = {"#" + mark.get("id") for mark in lxml.html.fromstring(shown.pages).iter("mark")}
    assert links["#field-grand_total"] == "5,808.00"
    assert links.keys() == {m for m in marks if "taxes" not in m} and len(links) >= 9 + 4 * 4
    assert json.loads((tmp_path / "fields.json").read_bytes())["status"] == "ok"
    assert (tmp_path / "fields-1.jpg").exists()


def test_a_documents_text_stays_text(tmp_path):
    text = ambiguous().replace("Coffee beans", "<b>beans</b>")
    (path := tmp_path / "a.pdf").write_bytes(as_pdf(text))
    values = lxml.html.fromstring(tab(path, tmp_path).values)
    assert not values.xpath("//b")
    assert all(words in values.text_content() for words in ("<b>beans</b>", "Review", "ambiguous"))


@pytest.mark.parametrize("name", ["report.pdf", "stations.csv", "handbook.docx", "slides.pptx"])
def test_other_documents_are_said_to_be_no_invoice(tmp_path, name):
    shown = tab(asset("examples") / name, tmp_path)
    assert "No invoice" in shown.values and not shown.pages


def test_the_html_can_be_joined_to_other_html(tmp_path):
    assert ("<p>" + tab(asset("examples") / "invoice.pdf", tmp_path).pages).startswith("<p>")
