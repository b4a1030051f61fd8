"""A handbook, a budget, a slide deck and a list of stations."""

import csv
from pathlib import Path
from typing import Any

import docx
import pptx
import xlsxwriter
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from scripts.make_examples import figures


def write_handbook(path: Path) -> None:
    handbook = docx.Document()
    _describe(handbook.core_properties, "Rider's handbook")
    handbook.add_heading("Rider's handbook", 0)
    welcome = handbook.add_paragraph("Take a bike from any of ")
    welcome.add_run("112 stations").bold = True
    welcome.add_run(" and leave it at any other. The first half hour of every trip is ")
    welcome.add_run("always").italic = True
    welcome.add_run(" included in a pass.")

    handbook.add_heading("Your first ride", 1)
    for step in ("Scan the code on the handlebar.", "Wait for the green light.", "Pull and ride."):
        handbook.add_paragraph(step, "List Number")

    handbook.add_heading("Fares", 1)
    fares = [
        ["Pass", "Price", "Each further half hour", ""],
        ["", "", "Classic", "Electric"],
        ["Single trip", "€1.50", "€1.50", "€2.50"],
        ["Day", "€5.00", "€1.00", "€2.00"],
        ["Year", "€79.00", "€0.50", "€1.50"],
    ]
    table = handbook.add_table(len(fares), len(fares[0]), "Table Grid")
    for first, last in (((0, 0), (1, 0)), ((0, 1), (1, 1)), ((0, 2), (0, 3))):
        table.cell(*first).merge(table.cell(*last))
    for row, texts in enumerate(fares):
        for column, text in enumerate(texts):
            if text:
                table.cell(row, column).paragraphs[0].add_run(text).bold = row < 2

    handbook.add_heading("Riding safely", 1)
    for text, style in (
        ("Before you set off", "List Bullet"),
        ("Squeeze both brakes.", "List Bullet 2"),
        ("Set the saddle to hip height.", "List Bullet 2"),
        ("On the road", "List Bullet"),
        ("Signal before each turn.", "List Bullet 2"),
        ("Cross tram rails at a right angle.", "List Bullet 2"),
    ):
        handbook.add_paragraph(text, style)
    handbook.add_heading("If a station is full", 2)
    handbook.add_paragraph("Scan the post to get fifteen free minutes to reach the next one.")
    handbook.add_paragraph(figures.NOTICE)
    handbook.save(str(path))


def write_budget(path: Path) -> None:
    """With XlsxWriter, which can store a formula's result beside it, as Excel does."""
    lines = {
        "Staff": [182_000, 214_000, 228_000, 190_000],
        "Spare parts": [41_500, 28_200, 33_900, 47_400],
        "Electricity": [6_300, 11_800, 15_100, 10_400],
        "New stations": [96_000, 144_000, 48_000, 0],
    }
    lines["Total"] = [sum(quarter) for quarter in zip(*lines.values(), strict=True)]
    with xlsxwriter.Workbook(path) as book:
        book.set_properties({"author": figures.SCHEME, "created": figures.DATE})
        head = book.add_format({"bold": True, "bg_color": f"#{figures.TINT}", "bottom": 1})
        euros, share = (book.add_format({"num_format": form}) for form in ('"€"#,##0', "0.0%"))
        costs = book.add_worksheet("Costs")
        costs.set_column(0, 6, 12)
        costs.write(0, 0, "Budget for 2026", book.add_format({"bold": True, "font_size": 16}))
        costs.write_row(2, 0, ["Item", *figures.QUARTERS, "Year", "Share"], head)
        for row, (item, amounts) in enumerate(lines.items(), 4):
            costs.write(f"A{row}", item)
            for column, amount in zip("BCDE", amounts, strict=True):
                if item == "Total":
                    costs.write(f"{column}{row}", f"=SUM({column}4:{column}7)", euros, amount)
                else:
                    costs.write(f"{column}{row}", amount, euros)
            costs.write(f"F{row}", f"=SUM(B{row}:E{row})", euros, sum(amounts))
            costs.write(f"G{row}", f"=F{row}/F8", share, sum(amounts) / sum(lines["Total"]))
        costs.write("A10", figures.NOTICE)

        openings = book.add_worksheet("Openings")
        openings.set_column(0, 2, 18)
        openings.write_row(0, 0, ["Station", "Opens", "Docks"], head)
        day = book.add_format({"num_format": "d mmm yyyy"})
        for row, (name, docks) in enumerate((("East Bridge", 24), ("Mill Quay", 18)), 1):
            openings.write(row, 0, name)
            openings.write_datetime(row, 1, figures.DATE.replace(month=2 + row), day)
            openings.write(row, 2, docks)


def write_slides(path: Path) -> None:
    deck = pptx.Presentation()
    _describe(deck.core_properties, "Board review 2025")
    content = (Inches(0.7), Inches(1.7), Inches(8.6), Inches(4.8))

    def add_slide(title: str, layout: int) -> Any:
        slide = deck.slides.add_slide(deck.slide_layouts[layout])
        slide.shapes.title.text = title
        return slide

    add_slide("Board review 2025", 0).placeholders[1].text = figures.NOTICE

    slide = add_slide("The year in brief", 1)
    points = slide.placeholders[1].text_frame
    points.text = "1.27 million trips, up 23%"
    for text, level in (("North Hill grew fastest", 1), ("Fares covered 80% of costs", 0)):
        point = points.add_paragraph()
        point.text, point.level = text, level
    slide.notes_slide.notes_text_frame.text = "Mention that the growth came without a fare rise."

    trips = CategoryChartData()
    trips.categories = figures.QUARTERS
    for name, values in figures.TRIPS.items():
        trips.add_series(name, values)
    shapes = add_slide("Trips per quarter, in thousands", 5).shapes
    shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *content, trips).chart.has_legend = True

    shapes = add_slide("Where people ride", 5).shapes
    table = shapes.add_table(len(figures.DISTRICTS), len(figures.DISTRICTS[0]), *content).table
    for row, texts in enumerate(figures.DISTRICTS):
        for column, text in enumerate(texts):
            table.cell(row, column).text = text
    deck.save(str(path))


def write_stations(path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [
                ["Code", "Station", "District", "Docks", "Opened", "Note"],
                ["001", "Market Square", "Old Town", 36, "2019-04-02", "Busiest, day and night"],
                ["014", "Café Corner", "Old Town", 18, "2019-04-02", ""],
                ["037", "Library Steps", "University", 30, "2020-09-14", 'Signed as "Campus"'],
                ["062", "Ferry Pier", "Harbour", 24, "2022-05-30", "Full on warm evenings"],
                ["088", "Observatory", "North Hill", 16, "2025-03-10", "Electric bikes only"],
                ["105", "Orchard Gate", "Garden Suburb", 12, "2025-06-23", ""],
            ]
        )


def _describe(properties: Any, title: str) -> None:
    properties.title, properties.comments = title, figures.NOTICE
    properties.author = properties.last_modified_by = figures.SCHEME
    properties.created = properties.modified = figures.DATE
