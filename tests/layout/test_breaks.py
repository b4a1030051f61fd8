"""What runs on over the end of a line or a page."""

import pytest

from docparse import to_markdown
from tests.pdfs import BOLD, Pdf, of_type, prose, texts

XS = [72, 150, 330, 430, 520]
HEADER = ["Part", "Name", "Remark", "Count"]
STOCK = [[f"P-{n}", "Brass hinges", "Checked", str(n % 7 + 20)] for n in range(100, 108)]


@pytest.mark.parametrize(
    ("end", "start", "whole"),
    [
        ("agree-", "ment", "agreement"),
        ("cost-", "effective", "cost-effective"),
        ("forty-", "seven", "forty-seven"),
        ("out-", "classing", "outclassing"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("desk@river-", "boat.example", "desk@river-boat.example"),
        ("har-", "bour@mail.example", "har-bour@mail.example"),
        ("pre-", "and post-war", "pre- and post-war"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_stays_only_if_it_belongs_to_the_word(end, start, whole):
    pdf = Pdf()
    pdf.text(72, 200, f"The members of the board wrote a long letter about the {end}")
    pdf.text(72, 212, f"{start} on the day after they had met in town.")
    assert f"the {whole} on" in texts(pdf.read())[0]


def test_english_words_do_not_make_a_compound_of_a_french_one():
    pdf = Pdf()
    pdf.text(72, 200, "Le conseil a lu une longue lettre et il dit que la ville pour-")
    pdf.text(72, 212, "suit ses travaux dans le port.")
    assert "poursuit" in texts(pdf.read())[0]


def over_a_break(first, second, title=""):
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(300))
    pdf.grid(XS, 730 - 18 * len(first), first)
    pdf.next_page()
    pdf.text(72, 90, title, BOLD)
    pdf.grid(XS, 100, second)
    return [table["rows"] for table in of_type(pdf.read(), "table")]


def test_a_table_goes_on_though_a_column_is_empty_on_the_next_page():
    pdf, rest = Pdf(), [[part, name, "", f"{n}.5"] for part, name, _, n in STOCK * 2]
    pdf.rows(XS, 590, [HEADER, *STOCK])
    pdf.next_page()
    pdf.rows(XS, 90, rest)
    assert [table["rows"] for table in of_type(pdf.read(), "table")] == [[HEADER, *STOCK, *rest]]


@pytest.mark.parametrize("again", [[], [HEADER]])
def test_a_row_that_the_break_cuts_is_one_row(again):
    (rows,) = over_a_break([HEADER, *STOCK], [*again, ["", "and their screws", "", ""], *STOCK])
    assert rows[8] == ["P-107", "Brass hinges and their screws", "Checked", "22"]
    assert rows[9:] == STOCK


def test_a_label_that_opens_a_section_after_the_break_is_a_row_of_its_own():
    (rows,) = over_a_break([HEADER, *STOCK], [HEADER, ["Spares", "", "", ""], *STOCK])
    assert rows[9] == ["Spares", "", "", ""]


@pytest.mark.parametrize(
    ("title", "tables"),
    [("Stock (continued)", 1), ("Discontinued lines", 2), ("Continued growth of stock", 2)],
)
def test_only_a_label_that_says_continued_lets_a_table_go_on(title, tables):
    assert len(over_a_break([HEADER, *STOCK], [HEADER, *STOCK], title)) == tables


def test_a_header_alone_at_the_foot_heads_the_table_on_the_next_page():
    assert over_a_break([HEADER], STOCK) == [[HEADER, *STOCK]]


@pytest.mark.parametrize("header", [[["Day", "Payee", "Amount"]], []])
def test_dates_a_space_from_the_next_column_are_a_column(header):
    payees = ["Garden centre", "Bookshop", "Rail ticket", "Post office", "Florist"]
    rows = header + [[f"1{n}/02/2031", payee, f"{n}8.40"] for n, payee in enumerate(payees, 1)]
    (pdf := Pdf()).rows([72, 125, 300], 200, rows)
    assert of_type(pdf.read(), "table")[0]["rows"] == rows


def noted(label, amount):
    """A table whose first row calls a note, in the label's own type or raised after an amount."""
    pdf = Pdf()
    rows = [
        ["Port", "Ships", "Tons"],
        [label, "12", "810"],
        ["Kiel", "30", "95"],
        ["Riga", "7", "64"],
    ]
    pdf.rows([72, 250, 350], 200, rows)
    pdf.text(367, 212, amount, size=6)
    pdf.text(72, 275, "(1) Includes the outer harbour.", size=8)
    pdf.text(72, 287, "(2) Counted in spring.", size=8)
    pdf.paragraph(72, 320, prose(90))
    return pdf.read()


def test_notes_under_a_table_are_footnotes_that_stay_there_and_are_linked_to_their_marks():
    document = noted("Bergen (1)", "")
    table, first, second, _ = document["blocks"]
    assert (first["type"], second["type"], second["marker"]) == ("footnote", "footnote", "(2)")
    assert table["cells"][0]["spans"][0]["footnote"] == first["id"]
    assert "Bergen [^1-1]" in to_markdown(document)


def test_a_mark_on_an_amount_is_linked_but_written_as_printed():
    document = noted("Bergen", "(2)")
    assert document["blocks"][0]["cells"][0]["spans"][0]["footnote"] == document["blocks"][2]["id"]
    assert "810<sup>(2)</sup>" in to_markdown(document)
    assert "<sup>(2)</sup> Counted" in to_markdown(document)


def test_a_numbered_list_under_a_table_that_calls_nothing_stays_a_list():
    assert len(of_type(noted("Bergen", ""), "list_item")) == 2


def test_a_statement_that_only_starts_at_the_foot_goes_on_under_longer_labels():
    pdf = Pdf()
    pdf.paragraph(72, 100, prose(300))
    long = "Common stock of no par value, authorised and issued"
    start = [["", "2031", "2030"], ["ASSETS", "", ""], ["Cash", "1,200", "980"]]
    rest = [[label, "3,100", "2,750"] for label in ("Receivables", long, "Fuel", "Land")]
    for top, rows in ((680, start), (90, rest)):
        for index, (label, *amounts) in enumerate(rows):
            pdf.text(220 if label.isupper() else 72, y := top + 14 * index, label)
            for x, amount in zip((450, 520), amounts, strict=True):
                pdf.text(x, y, amount, right=True)
        pdf.next_page()
    assert [table["rows"] for table in of_type(pdf.read(), "table")] == [start + rest]


def test_a_word_that_the_page_has_whole_is_whole_though_its_halves_are_words():
    pdf = Pdf()
    pdf.text(72, 200, "The boatyard of the town is the oldest and the largest boat-")
    pdf.text(72, 212, "yard on the coast.")
    assert "largest boatyard" in texts(pdf.read())[0]


def test_a_table_with_a_bold_header_of_its_own_is_another_table():
    pdf = Pdf()
    pdf.rows(XS, 590, [HEADER, *STOCK])
    pdf.next_page()
    for x, title in zip(XS, ["Code", "Tool", "State", "Number"], strict=False):
        pdf.text(x, 90, title, BOLD)
    pdf.rows(XS, 106, STOCK)
    assert len(of_type(pdf.read(), "table")) == 2


def test_a_list_keeps_its_depth_over_a_page_whose_margin_differs():
    pdf = Pdf()
    pdf.text(72, 680, "1. Check the hull")
    pdf.text(92, 696, "• Scrape the keel")
    pdf.next_page()
    pdf.text(122, 90, "• Paint the deck")
    pdf.text(102, 106, "2. Check the sails")
    assert [item["level"] for item in of_type(pdf.read(), "list_item")] == [1, 2, 2, 1]
