"""A two-page report with columns, lists, ruled tables and a vector chart."""

from pathlib import Path

from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.legends import Legend
from reportlab.graphics.shapes import Drawing
from reportlab.lib.colors import HexColor, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Table,
)

from scripts.make_examples import figures

INK, ACCENT, SECOND, TINT = (
    HexColor(f"#{colour}") for colour in (figures.INK, figures.ACCENT, figures.SECOND, figures.TINT)
)
GREY, RULE = HexColor("#667085"), HexColor("#B6C0D6")
MARGIN, GUTTER = 54, 24
WIDTH = A4[0] - 2 * MARGIN
COLUMN = (WIDTH - GUTTER) / 2

BODY = ParagraphStyle("body", fontSize=10, leading=14.5, spaceAfter=8, textColor=INK)
TITLE = ParagraphStyle("title", BODY, fontName="Helvetica-Bold", fontSize=28, leading=36)
LEAD = ParagraphStyle("lead", BODY, fontSize=11, leading=16, textColor=GREY)
HEADING = ParagraphStyle(
    "heading", TITLE, fontSize=15, leading=19, spaceBefore=12, spaceAfter=6, textColor=ACCENT
)
ITEM = ParagraphStyle("item", BODY, leftIndent=16, bulletIndent=2, spaceAfter=4)
CAPTION = ParagraphStyle("caption", LEAD, fontName="Helvetica-Oblique", fontSize=9, spaceBefore=4)

TARGETS = [
    ["Measure", "2025", "Target for 2026"],
    ["Trips", "1,270,000", "1,500,000"],
    ["Stations", "112", "130"],
    ["Share of electric bikes in the fleet", "30%", "40%"],
    ["Hours to repair a reported fault", "19", "12"],
]


def write(path: Path) -> None:
    front = [
        _frame(MARGIN, 695, WIDTH, 85),
        _frame(MARGIN, 290, COLUMN, 395),
        _frame(MARGIN + COLUMN + GUTTER, 290, COLUMN, 395),
        _frame(MARGIN, 60, WIDTH, 225),
    ]
    report = BaseDocTemplate(
        str(path), pagesize=A4, title="A year on two wheels", author=figures.SCHEME, invariant=True
    )
    report.addPageTemplates(
        [
            PageTemplate("front", front, onPage=_furniture),
            PageTemplate("plain", [_frame(MARGIN, 60, WIDTH, 715)], onPage=_furniture),
        ]
    )
    report.build([*_front_page(), NextPageTemplate("plain"), PageBreak(), *_second_page()])


def _front_page() -> list[Flowable]:
    return [
        Paragraph("A year on two wheels", TITLE),
        Paragraph("How the city rode in 2025, and what the scheme will build next.", LEAD),
        FrameBreak(),
        Paragraph("The year in brief", HEADING),
        Paragraph(
            "Riders made <b>1.27 million trips</b> in 2025, almost a quarter more than the year "
            "before. Most were short: half ended within eleven minutes, and two in three began "
            "or ended near a tram stop.",
            BODY,
        ),
        Paragraph(
            "Electric bikes changed the map. They are less than a third of the fleet, yet they "
            "carried 42% of all trips, and they opened the steep streets of North Hill to people "
            "who had <i>never</i> cycled there.",
            BODY,
        ),
        Paragraph("What went well", HEADING),
        *_bullets(
            "Eighteen new stations opened on time.",
            "A bike was waiting at 96% of visits.",
            "Fares covered four fifths of running costs.",
            "Every service van now runs on batteries.",
        ),
        Paragraph("What did not", HEADING),
        Paragraph(
            "Stations by the river filled up on warm evenings, and riders had to go on to the "
            "next one. Winter trips stayed below half of the summer peak.",
            BODY,
        ),
        FrameBreak(),
        Paragraph("Trips through the year", HEADING),
        Paragraph(
            "Demand follows the daylight. The third quarter was the busiest, with 460,000 trips, "
            "and electric bikes held their riders best as the days grew shorter.",
            BODY,
        ),
        _chart(),
        Paragraph("Figure 1. Trips per quarter, in thousands.", CAPTION),
        Paragraph(
            "By December nearly every second trip was electric. The workshop now swaps about "
            "three hundred batteries a night to keep up.",
            BODY,
        ),
        FrameBreak(),
        Paragraph("Where people ride", HEADING),
        _table(figures.DISTRICTS, has_total=True),
        Paragraph("Table 1. Trips by the district in which they began.", CAPTION),
    ]


def _second_page() -> list[Flowable]:
    steps = (
        "<b>Add docks by the river.</b> Six stations will double in size before May.",
        "<b>Charge at the station.</b> Powered docks will end most battery swaps.",
        "<b>Reach the east bank.</b> Eighteen stations will follow the new bridge.",
        "<b>Keep winter riders.</b> A season ticket will cost half from November to February.",
    )
    return [
        Paragraph("Plans for 2026", HEADING),
        Paragraph(
            "Next year's budget goes first to the places where riders are turned away today, and "
            "then to new districts. The work falls into four steps, in this order.",
            BODY,
        ),
        *(Paragraph(step, ITEM, bulletText=f"{number}.") for number, step in enumerate(steps, 1)),
        Paragraph("Targets", HEADING),
        _table(TARGETS),
        Paragraph("Table 2. The measures that the board will review each quarter.", CAPTION),
        Paragraph("How trips are counted", HEADING),
        Paragraph(
            "A trip begins when a bike leaves a dock and ends when it is locked again. Trips of "
            "under a minute that return to the same station are left out, and so are moves made "
            "by the service team. Growth compares each district with its own total for 2024.",
            BODY,
        ),
        Paragraph(figures.NOTICE, BODY),
    ]


def _frame(left: float, bottom: float, width: float, height: float) -> Frame:
    return Frame(left, bottom, width, height, 0, 0, 0, 0)


def _furniture(canvas: Canvas, report: BaseDocTemplate) -> None:
    canvas.setFont("Helvetica", 8)
    canvas.setFillColor(GREY)
    canvas.drawString(MARGIN, 802, f"{figures.SCHEME} · Annual report 2025")
    canvas.drawRightString(MARGIN + WIDTH, 34, f"Page {report.page}")


def _bullets(*items: str) -> list[Flowable]:
    return [Paragraph(item, ITEM, bulletText="•") for item in items]


def _table(rows: list[list[str]], has_total: bool = False) -> Table:
    others = len(rows[0]) - 1
    style = [
        ("FONT", (0, 0), (-1, -1), "Helvetica", 9.5),
        ("FONT", (0, 0), (-1, 0), "Helvetica-Bold", 9.5),
        ("TEXTCOLOR", (0, 0), (-1, -1), INK),
        ("BACKGROUND", (0, 0), (-1, 0), TINT),
        ("GRID", (0, 0), (-1, -1), 0.5, RULE),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
    ]
    if has_total:
        style.append(("FONT", (0, -1), (-1, -1), "Helvetica-Bold", 9.5))
    first = WIDTH - 88 * others
    return Table(rows, [first, *[88] * others], 22, style)


def _chart() -> Drawing:
    bars = VerticalBarChart()
    bars.x, bars.y, bars.width, bars.height = 26, 22, COLUMN - 30, 165
    bars.data = list(figures.TRIPS.values())
    bars.categoryAxis.categoryNames = figures.QUARTERS
    bars.valueAxis.valueMin, bars.valueAxis.valueMax, bars.valueAxis.valueStep = 0, 300, 50
    bars.valueAxis.visibleGrid, bars.valueAxis.gridStrokeColor = True, TINT
    for axis in (bars.categoryAxis, bars.valueAxis):
        axis.strokeColor, axis.labels.fillColor = RULE, GREY
        axis.labels.fontName, axis.labels.fontSize = "Helvetica", 8
    bars.bars.strokeColor = None
    bars.bars[0].fillColor, bars.bars[1].fillColor = ACCENT, SECOND

    legend = Legend()
    legend.x, legend.y, legend.columnMaximum, legend.alignment = 60, 208, 1, "right"
    legend.fontName, legend.fontSize, legend.strokeColor = "Helvetica", 8, white
    legend.dx = legend.dy = 8
    legend.colorNamePairs = list(zip((ACCENT, SECOND), figures.TRIPS, strict=True))
    return Drawing(COLUMN, 215, bars, legend)
