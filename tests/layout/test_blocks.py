from docparse import extract, to_markdown
from tests.pdfs import BOLD, ITALIC, MONO, Pdf, of_type, prose, raw_pdf, texts, unicode_font


def outline(document):
    return [(block["level"], block["text"]) for block in of_type(document, "heading")]


def with_sections(headings, pdf=None):
    pdf, y = pdf or Pdf(), 130
    for seed, (text, font, size) in enumerate(headings):
        pdf.text(72, y + 8, text, font, size)
        y = pdf.paragraph(72, y + 26, prose(40, seed))
    return pdf


def test_numbering_gives_levels_to_headings_of_one_size():
    titles = ["1 Scope", "1.1 Terms", "1.1.1 Units", "1.2 Limits", "2 Method"]
    pdf = with_sections([("Field manual", BOLD, 20), *((title, BOLD, 10) for title in titles)])
    assert outline(pdf.read()) == list(
        zip([1, 2, 3, 4, 3, 2], ["Field manual", *titles], strict=True)
    )


def test_size_and_weight_give_levels_that_hold_across_pages():
    pdf = with_sections([("Rivers", BOLD, 16), ("Upper course", BOLD, 12), ("Springs", BOLD, 10)])
    pdf.next_page()
    with_sections([("Lower course", BOLD, 12), ("Lakes", BOLD, 16)], pdf)
    assert [level for level, _ in outline(pdf.read())] == [1, 2, 3, 2, 1]


def test_a_bold_sentence_is_no_heading():
    pdf = with_sections(
        [("Never leave the engine running while the tank is being filled.", BOLD, 10)]
    )
    assert outline(pdf.read()) == []


def test_bookmarks_name_headings_that_the_type_does_not_show():
    titles = [("Harvest", 0), ("Apples", 1), ("Storage", 0)]
    pdf = with_sections([(title, "Helvetica", 10) for title, _ in titles])
    for title, level in titles:
        pdf.canvas.bookmarkPage(title)
        pdf.canvas.addOutlineEntry(title, title, level)
    assert outline(pdf.read()) == [(1, "Harvest"), (2, "Apples"), (1, "Storage")]


def test_tags_name_headings_that_the_type_does_not_show():
    parts = [("H1", "Harvest"), ("P", prose(12)), ("H2", "Apples"), ("P", prose(12, 1))]
    content = " ".join(
        f"/{tag} << /MCID {index} >> BDC BT /F 10 Tf 72 {600 - 24 * index} Td ({text}) Tj ET EMC"
        for index, (tag, text) in enumerate(parts)
    )
    children = "[7 0 R 8 0 R 9 0 R 10 0 R]"
    objects = [
        f"<< /Type /StructTreeRoot /K {children} /ParentTree << /Nums [0 {children}] >> >>",
        *(f"<< /S /{tag} /P 6 0 R /Pg 3 0 R /K {index} >>" for index, (tag, _) in enumerate(parts)),
    ]
    catalog = "/MarkInfo << /Marked true >> /StructTreeRoot 6 0 R"
    document = extract(raw_pdf(content, "/StructParents 0", catalog, objects))
    assert outline(document) == [(1, "Harvest"), (2, "Apples")]


def test_lists_nest_and_keep_their_markers():
    pdf = Pdf()
    items = [
        (1, "1.", "Mix the dough"),
        (2, "a)", "Weigh the flour"),
        (3, "•", "Sift it"),
        (2, "b)", "Add water"),
        (1, "2.", "Bake the loaf"),
    ]
    for row, (level, marker, text) in enumerate(items):
        pdf.text(54 + 18 * level, 300 + 14 * row, marker)
        pdf.text(72 + 18 * level, 300 + 14 * row, text)
    assert [(b["level"], b["marker"], b["text"]) for b in pdf.read()["blocks"]] == items


def test_bullets_that_are_drawn_make_a_list_too():
    pdf = Pdf()
    for row, text in enumerate(["Oak", "Ash"]):
        pdf.canvas.circle(78, 495 - 14 * row, 1.8, stroke=0, fill=1)
        pdf.text(88, 300 + 14 * row, text)
    assert to_markdown(pdf.read()) == "- Oak\n- Ash\n"


def test_code_keeps_its_indentation_and_blank_lines():
    pdf, code = Pdf(), "def area(r):\n    if r < 0:\n        return 0\n\n    return r * r"
    y = pdf.paragraph(72, 150, prose(40))
    for row, line in enumerate(code.splitlines()):
        pdf.text(90, y + 12 * row, line, MONO)
    assert texts(pdf.read(), "code") == [code]


def test_a_display_formula_is_one_block_with_its_number():
    pdf = Pdf()
    y = pdf.paragraph(72, 150, prose(40))
    x = pdf.text(pdf.text(260, y + 10, "E", ITALIC), y + 10, " = ")
    pdf.text(pdf.text(x, y + 10, "mc", ITALIC), y + 6, "2", size=7)
    pdf.text(540, y + 10, "(1)", right=True)
    pdf.paragraph(72, y + 40, prose(40, 1))
    assert texts(pdf.read(), "formula") == ["E = mc2 (1)"]


def test_a_table_of_contents_gives_a_line_for_each_entry():
    pdf, entries = Pdf(), [("Preface", "3"), ("Rivers", "11"), ("Lakes", "24"), ("Index", "60")]
    for row, (title, page) in enumerate(entries):
        pdf.text(72, 200 + 14 * row, title, BOLD)
        pdf.text(540, 200 + 14 * row, page, right=True)
    assert texts(pdf.read(), "paragraph") == ["\n".join(map(" ".join, entries))]


def test_a_vector_figure_is_one_region_with_its_labels_and_a_caption():
    pdf = Pdf()
    pdf.paragraph(72, 120, prose(60))
    pdf.canvas.circle(250, 480, 60)
    pdf.canvas.bezier(250, 480, 300, 560, 350, 420, 400, 500)
    pdf.text(235, 330, "Inlet", size=8)
    pdf.text(404, 292, "Outlet", size=8)
    pdf.text(72, 400, "Figure 2: The pump, seen from above.")
    document = pdf.read()
    assert [block["type"] for block in document["blocks"]] == ["paragraph", "figure", "caption"]
    assert set(document["blocks"][1]["text"].split()) == {"Inlet", "Outlet"}


def test_numbered_clauses_are_items_of_their_own():
    pdf, numbers = Pdf(), ["2.3.1", "2.3.2", "2.3.3"]
    for row, number in enumerate(numbers):
        pdf.text(72, 300 + 12 * row, f"{number} The tenant keeps the rooms in good repair")
    assert [block.get("marker") for block in pdf.read()["blocks"]] == numbers


def test_short_lines_of_labels_and_values_stay_together():
    pdf, lines = Pdf(), ["Flag: Norway", "Built: 1956", "Home port and operator: Bergen Line"]
    y = pdf.paragraph(72, 130, prose(80))
    for index, line in enumerate(lines):
        pdf.text(72, y + 20 + 15.7 * index, line)
    assert texts(pdf.read())[1:] == ["\n".join(lines)]


def test_a_title_goes_on_in_another_colour():
    pdf = Pdf()
    for y, line, colour in ((130, "Creating", "navy"), (156, "lasting value", "orange")):
        pdf.canvas.setFillColor(colour)
        pdf.text(72, y, line, BOLD, 24)
    pdf.canvas.setFillColor("black")
    pdf.paragraph(72, 200, prose(150))
    assert texts(pdf.read(), "heading") == ["Creating lasting value"]


def test_a_wrapped_list_item_may_go_on_with_a_capital_or_a_bracket():
    pdf = Pdf()
    pdf.text(72, 200, "•")
    pdf.text(82, 200, "Rules for pilots")
    pdf.text(82, 212, "(Harbour Ordinance, second edition)")
    assert texts(pdf.read()) == ["Rules for pilots\n(Harbour Ordinance, second edition)"]


def test_bold_titles_over_tables_are_headings_on_a_page_without_prose():
    pdf = Pdf()
    for top, title in ((150, "Arrivals"), (400, "Departures")):
        pdf.text(72, top - 8, title, BOLD)
        pdf.grid([72, 200, 300], top, [["Port", "Ships"], ["Bergen", "12"], ["Kiel", "30"]])
    assert texts(pdf.read(), "heading") == ["Arrivals", "Departures"]


def test_a_plot_of_mere_axes_and_ticks_is_a_figure_with_its_scale():
    pdf = Pdf()
    pdf.rule(100, 400, 400, 400)
    pdf.rule(100, 200, 100, 400)
    for step in range(1, 6):
        pdf.rule(100 + 55 * step, 400, 100 + 55 * step, 404)
        pdf.text(94 + 55 * step, 415, f"{step}0", size=8)
    (figure,) = pdf.read()["blocks"]
    assert (figure["type"], figure["text"]) == ("figure", "10 20 30 40 50")


def test_a_heading_in_small_capitals_needs_no_weight():
    pdf = Pdf()
    y = pdf.paragraph(72, 150, prose(60)) - 4
    x = pdf.text(72, y, "III. R")
    pdf.text(x, y, "ESULTS OF THE TRIAL", size=8)
    pdf.paragraph(72, y + 18, prose(60, 1))
    assert texts(pdf.read(), "heading") == ["III. RESULTS OF THE TRIAL"]


def test_bold_openings_are_run_in_headings_if_there_are_several_and_they_are_no_mere_label():
    for count, wanted in ((4, ["Work on the deck and aloft"] * 4), (1, []), (7, [])):
        pdf, y = Pdf(), 150
        for index in range(count):
            pdf.text(
                pdf.text(72, y, "Work on the deck and aloft.", BOLD, 11) + 3,
                y,
                prose(8, index)[:-1],
            )
            y = pdf.paragraph(72, y + 12.5, prose(40, index).lower())
        assert texts(pdf.read(), "heading") == wanted


def test_a_near_miss_is_a_heading_if_the_others_in_its_type_are():
    pdf, y, titles = Pdf(), 120, ["Winter storage", "Spring repairs", "Summer voyages"]
    for index, title in enumerate([*titles, "What the crew thinks of the new ship."]):
        pdf.text(72, y, title, BOLD, 10.5)
        y = pdf.paragraph(72, y + 16, prose(50, index)) + 8
    assert len(texts(pdf.read(), "heading")) == 4


def test_each_reference_with_a_hanging_indent_is_one_paragraph():
    pdf = Pdf()
    entries = [
        (f"{name}, A., and Moss, B., 2031, On the tides of northern harbours and their docks,", end)
        for name, end in (("Adler", "Tides, 4, 10"), ("Berg", "Ports, 7, 21"), ("Cole", "Seas, 9"))
    ]
    entries.insert(2, ("Bond, C., 2029, Ropes and knots for the working sailor,", "Ropes, 1, 5"))
    for index, (first, second) in enumerate(entries):
        pdf.text(72, 200 + 24 * index, first)
        pdf.text(90, 212 + 24 * index, second)
    assert [text.replace("\n", " ") for text in texts(pdf.read())] == list(map(" ".join, entries))


def test_the_raised_ending_of_an_ordinal_is_plain_text():
    pdf = Pdf()
    x = pdf.text(pdf.text(72, 200, "We sail on the 9"), 196, "th", size=7)
    pdf.text(x + 3, 200, "of May.")
    assert "spans" not in pdf.read()["blocks"][0]


def test_a_chapter_s_number_over_its_title_is_part_of_the_heading():
    pdf = Pdf()
    pdf.text(72, 200, "4", BOLD, 30)
    pdf.text(72, 240, "Tides and currents", BOLD, 20)
    pdf.paragraph(72, 280, prose(90))
    assert texts(pdf.read(), "heading") == ["4 Tides and currents"]


def test_a_full_block_is_a_bullet():
    pdf = Pdf()
    for index, item in enumerate(["Ropes and sails", "Oars"]):
        pdf.text(72, 200 + 12 * index, f"█ {item}", unicode_font())
    assert texts(pdf.read(), "list_item") == ["Ropes and sails", "Oars"]
