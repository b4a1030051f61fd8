from datetime import date

import pptx
import pytest
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Pt

from docparse import extract, to_markdown
from tests.readers.office_files import NAMESPACES, edited, elements, replaced, saved, tables, texts

CONTENT, TITLE_ONLY = 1, 5


@pytest.fixture
def deck():
    return pptx.Presentation()


def add_slide(deck, title, layout=TITLE_ONLY):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    slide.shapes.title.text = title
    return slide


def add_box(shapes, text, *box):
    shape = shapes.add_textbox(*map(Pt, box))
    shape.text = text
    return shape


def add_chart(deck, kind, data):
    add_slide(deck, "Chart").shapes.add_chart(kind, 0, 0, Pt(300), Pt(200), data)


def test_the_title_comes_first_and_each_column_is_read_to_its_end(deck):
    slide = add_slide(deck, "Title")
    slide.shapes.title.top, slide.shapes.title.height = Pt(480), Pt(40)
    add_box(slide.shapes, "right body", 380, 145, 300, 200)
    add_box(slide.shapes, "closing line", 20, 400, 660, 30)
    add_box(slide.shapes, "left body", 20, 145, 300, 200)
    add_box(slide.shapes, "right head", 380, 100, 300, 40)
    add_box(slide.shapes, "left head", 20, 100, 300, 40)
    assert texts(extract(saved(deck))) == [
        "Title", "left head", "left body", "right head", "right body", "closing line",
    ]  # fmt: skip


def test_grouped_shapes_are_read_with_their_boxes_on_the_slide(deck):
    group = add_slide(deck, "Title").shapes.add_group_shape()
    add_box(group.shapes.add_group_shape().shapes, "inner", 10, 10, 100, 50)
    group.left, group.top, group.width, group.height = Pt(200), Pt(300), Pt(200), Pt(100)
    document = extract(saved(deck))
    title, inner = document["blocks"]
    assert (inner["text"], inner["page"], inner["bbox"]) == ("inner", 1, [200, 300, 400, 400])
    assert title["bbox"][2] > title["bbox"][0] > 0  # inherited from the master
    assert document["pages"] == [{"number": 1, "width": 720, "height": 540, "source": "structure"}]


def test_bullets_are_inherited_nested_and_numbered(deck):
    frame = add_slide(deck, "Plan", CONTENT).placeholders[1].text_frame
    frame.text = "top\nfirst\nsecond\nplain"
    signs = ["", *['<a:buAutoNum type="alphaLcParenR"/>'] * 2, "<a:buNone/>"]
    for line, depth, sign in zip(frame.paragraphs, [0, 1, 1, 0], signs, strict=True):
        line.level = depth
        line._p.pPr.extend(elements(sign))
    assert (
        to_markdown(extract(saved(deck)))
        == "## Plan\n\n- top\n  - a) first\n  - b) second\n\nplain\n"
    )


def test_an_impossible_list_level_counts_as_the_deepest(deck):
    frame = add_slide(deck, "Plan", CONTENT).placeholders[1].text_frame
    frame.text = "deep"
    frame.paragraphs[0]._p.get_or_add_pPr().set("lvl", "99999999999")
    assert extract(saved(deck))["blocks"][1]["level"] == 9


def test_notes_follow_their_slide_and_a_hidden_slide_is_labelled(deck):
    add_slide(deck, "One").notes_slide.notes_text_frame.text = "Smile."
    add_slide(deck, "Two").element.set("show", "0")
    document = extract(saved(deck))
    assert to_markdown(document) == (
        "## One\n\n> **Speaker notes:** Smile.\n\n## Two\n\n> **Hidden slide**\n"
    )
    assert [page.get("hidden") for page in document["pages"]] == [None, True]
    assert texts(extract(saved(deck), pages="2"), "heading") == ["Two"]


def test_a_table_keeps_its_merges(deck):
    table = add_slide(deck, "T").shapes.add_table(3, 3, 0, 0, Pt(300), Pt(90)).table
    for index, cell in enumerate(table.iter_cells()):
        cell.text = "" if index in (5, 7, 8) else str(index)
    table.cell(1, 1).merge(table.cell(2, 2))
    [found] = tables(extract(saved(deck)))
    assert found["rows"] == [["0", "1", "2"], ["3", "4", ""], ["6", "", ""]]
    assert found["merges"] == [[1, 1, 2, 2]]


def test_a_shape_that_holds_an_equation_is_read(deck):
    fraction = (
        "<m:f><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>b</m:t></m:r></m:den></m:f>"
    )
    shape = f"<p:sp><p:txBody><a:p><o:m><m:oMath>{fraction}</m:oMath></o:m></a:p></p:txBody></p:sp>"
    both = (
        f"<mc:AlternateContent><mc:Choice>{shape}</mc:Choice><mc:Fallback/></mc:AlternateContent>"
    )
    add_slide(deck, "T").shapes.element.extend(elements(both))
    assert texts(extract(saved(deck)), "formula") == [r"\frac{a}{b}"]


def test_charts_of_any_kind_give_their_stored_values(deck):
    days = CategoryChartData()
    days.categories = [date(2024, 1, 1), date(2024, 1, 2)]
    days.add_series("A", [1, None])
    days.add_series("B", [0.1, -2])
    add_chart(deck, XL_CHART_TYPE.LINE, days)
    points = XyChartData()
    for name, x in [("P", 1.5), ("Q", 2)]:
        points.add_series(name).add_data_point(x, x * 10)
    add_chart(deck, XL_CHART_TYPE.XY_SCATTER, points)
    groups = CategoryChartData()
    year = groups.add_category("2024")
    year.add_sub_category("Q1"), year.add_sub_category("Q2")
    groups.add_series("S", [3, 4])
    add_chart(deck, XL_CHART_TYPE.PIE, groups)
    data = edited(saved(deck), lambda _, content: content.replace(b"pieChart", b"pie3DChart"))
    assert [block["rows"] for block in extract(data)["blocks"] if "rows" in block] == [
        [["Category", "A", "B"], ["2024-01-01", "1", "0.1"], ["2024-01-02", "", "-2"]],
        [["Category", "P", "Q"], ["1.5", "15", ""], ["2", "", "20"]],
        [["Category", "S"], ["2024 / Q1", "3"], ["2024 / Q2", "4"]],
    ]


def test_a_waterfall_chart_gives_its_stored_values(deck):
    chart = f"""<c:chartSpace {NAMESPACES}><c:chartData><c:data id="0">
        <c:strDim><c:lvl><c:pt idx="0">Start</c:pt><c:pt idx="1">Costs</c:pt></c:lvl></c:strDim>
        <c:numDim><c:lvl><c:pt idx="0">100</c:pt><c:pt idx="1">-20</c:pt></c:lvl></c:numDim>
        </c:data></c:chartData><c:chart><c:series><c:tx><c:txData><c:v>Cash</c:v></c:txData></c:tx>
        <c:dataId val="0"/></c:series></c:chart></c:chartSpace>"""
    usual = "http://schemas.openxmlformats.org/drawingml/2006/chart"
    chart = chart.replace(usual, "http://schemas.microsoft.com/office/drawing/2014/chartex")
    data = CategoryChartData()
    data.categories = ["x"]
    data.add_series("x", [1])
    add_chart(deck, XL_CHART_TYPE.PIE, data)
    file = edited(saved(deck), lambda name, old: chart if name.startswith("ppt/charts/c") else old)
    rows = extract(file)["blocks"][-1]["rows"]
    assert rows == [["Category", "Cash"], ["Start", "100"], ["Costs", "-20"]]


def test_a_damaged_slide_is_a_warning_and_the_rest_is_read(deck):
    for title in ("One", "Two"):
        add_slide(deck, title)
    document = extract(replaced(saved(deck), "ppt/slides/slide1.xml", "</p:sld>", ""))
    assert texts(document) == ["Two"]
    assert document["warnings"] == ["slide 1: It is missing or damaged, and was left out."]
