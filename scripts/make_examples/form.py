"""A filled-in interactive form."""

from pathlib import Path

from reportlab.lib.colors import white
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas

from scripts.make_examples import figures
from scripts.make_examples.report import ACCENT, GREY, INK, MARGIN, TINT

BLANKS = {
    "Full name": "Noor Lindqvist",
    "Date of birth": "14 March 1991",
    "Street": "12 Ferry Lane",
    "Postcode": "RV4 7HB",
    "E-mail": "noor@riders.example",
    "Employer": "",
}
QUESTIONS = {
    "Which plan do you want?": {"Monthly": False, "Yearly": True},
    "Will you ride electric bikes?": {"Yes": True, "No": False},
    "May we send you news?": {"By e-mail": False, "By post": False},
}
ANSWERS_LEFT = MARGIN + 170  # points
LOOK = {"borderColor": GREY, "fillColor": white, "textColor": INK, "forceBorder": True}


def write(path: Path) -> None:
    page = Canvas(str(path), pagesize=A4, invariant=True)
    page.setTitle("Membership application")
    _heading(page, 760, "Membership application", 24)
    page.drawString(
        MARGIN, 732, f"Fill this in to join {figures.SCHEME}, and hand it in at any depot."
    )
    _heading(page, 684, "About you", 14)
    for row, (label, value) in enumerate(BLANKS.items()):
        y = 650 - 32 * row
        page.drawString(MARGIN, y, f"{label}:")
        place = {"x": ANSWERS_LEFT, "y": y - 7, "width": 290, "height": 22}
        look = LOOK | {"fillColor": TINT, "fontSize": 11}
        page.acroForm.textfield(name=label.lower(), value=value, **place, **look)
    _heading(page, 430, "Your membership", 14)
    for row, (question, choices) in enumerate(QUESTIONS.items()):
        y = 396 - 32 * row
        page.drawString(MARGIN, y, question)
        for column, (choice, is_ticked) in enumerate(choices.items()):
            x, name = ANSWERS_LEFT + 110 * column, choice.lower()
            page.acroForm.checkbox(name=name, checked=is_ticked, x=x, y=y - 3, size=13, **LOOK)
            page.drawString(x + 19, y, choice)
    page.setFont("Helvetica", 9)
    page.drawString(MARGIN, 70, "A sample document: the scheme and the applicant are made up.")
    page.save()


def _heading(page: Canvas, y: float, text: str, size: float) -> None:
    """Draws a heading, and leaves the canvas set for body text."""
    page.setFont("Helvetica-Bold", size)
    page.setFillColor(ACCENT)
    page.drawString(MARGIN, y, text)
    page.setFont("Helvetica", 11)
    page.setFillColor(INK)
