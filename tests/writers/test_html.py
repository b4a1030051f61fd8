import lxml.html

from docparse import extract, to_html, to_text
from docparse.support.assets import asset
from tests.writers.blocks import block, document, span

HOSTILE = '</title><script>x</script>"><img src=//a.example onerror=x>'


def page(*blocks, **keys):
    return lxml.html.fromstring(to_html({**document(*blocks), **keys}))


def test_a_page_reads_back_as_the_document_it_was_written_from():
    read = extract(asset("examples") / "invoice.pdf")
    again = extract(to_html(read).encode())
    assert to_text(again).split() == to_text(read).split()


def test_the_documents_text_stays_text_everywhere():
    kinds = ["heading", "paragraph", "code", "note", "footnote", "list_item", "figure"]
    link = [span(0, 3, "link", url="javascript:x")]
    keys = {"title": HOSTILE, "marker": HOSTILE, "id": HOSTILE, "spans": link}
    root = page(
        *(block(kind, HOSTILE, **keys) for kind in kinds),
        block("table", rows=[[HOSTILE]], doubts=[HOSTILE]),
        block("formula", rf"\text{{{HOSTILE}}} \href{{javascript:x}}{{y}}"),
        metadata={"title": HOSTILE, "language": HOSTILE},
    )
    assert not root.xpath("//script | //img | //@href | //@onerror")
    assert root.findtext(".//title") == HOSTILE


def test_lists_nest_and_keep_their_labels():
    markers = [(1, "3."), (2, "•"), (2, "(a)"), (1, "4."), (1, "•")]
    root = page(*(block("list_item", "x", level=level, marker=m) for level, m in markers))
    assert root.xpath("/html/body/ol/li/@value") == ["3", "4"]
    assert [li.text.strip() for li in root.xpath("//ol/li[1]/ul/li")] == ["x", "(a) x"]
    assert len(root.xpath("/html/body/ul/li")) == 1


def test_a_table_has_a_head_merges_and_numbers_to_the_right():
    rows = [["Year", ""], ["Tax", "(34)"]]
    table = block("table", rows=rows, header_rows=1, merges=[[0, 0, 1, 2]], indents=[0, 1])
    root = page({**table, "values": [["Year", None], ["Tax", -34]]})
    assert root.xpath("//thead//th/@colspan") == ["2"]
    assert root.xpath("//td[@class='number']/text()") == ["(34)"]
    assert root.xpath("//td[@style]/text()") == ["Tax"]


def test_a_call_links_to_its_note_and_formulas_are_mathml():
    spans = [span(0, 2, "math", latex="x^2"), span(6, 7, "sup", footnote="n")]
    root = page(
        block("paragraph", "x2 is 1", spans=spans),
        block("footnote", "Note", id="n", marker="1"),
        block("formula", r"\frac{a}{b}"),
        block("formula", r"a^^"),
    )
    assert root.get_element_by_id(root.xpath("//a/@href")[0][1:]).text_content() == "1 Note"
    assert root.xpath("//p/math//msup") and root.xpath("//math[@display='block']//mfrac")
    assert root.xpath("//code/text()") == ["a^^"]
