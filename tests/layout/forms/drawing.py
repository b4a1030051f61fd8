"""Parts of generated forms."""

from docparse import to_text
from tests.pdfs import Pdf

PERSON = [("Surname", "Lindqvist"), ("Town", "Bergen"), ("Trade", "Cooper")]


class Form(Pdf):
    def frame(self, left, top, right, bottom):
        self.canvas.setLineWidth(0.5)
        self.canvas.rect(left, self.height - bottom, right - left, bottom - top)

    def cell(self, left, top, right, label, value="", height=28):
        """A box with a small label in its corner."""
        self.frame(left, top, right, top + height)
        self.text(left + 3, top + 8, label, size=7)
        if value:
            self.text(left + 8, top + 22, value)

    def box(self, x, y, ticked=False, side=9):
        self.frame(x, y - side + 1, x + side, y + 1)
        if ticked:
            self.rule(x, y + 1, x + side, y - side + 1)
            self.rule(x, y - side + 1, x + side, y + 1)

    def choice(self, x, y, label, ticked=False):
        self.box(x, y, ticked)
        self.text(x + 13, y, label)

    def line(self, x, y, label, value="", right=300):
        """A label, and a rule to write on."""
        end = self.text(x, y, label)
        self.rule(end + 4, y + 2, right, y + 2)
        if value:
            self.text(end + 10, y - 1, value)

    def field(self, left, top, value="", width=120, name=None, tooltip=None):
        self.canvas.acroForm.textfield(
            name=name or f"f{left}_{top}",
            tooltip=tooltip,
            value=value,
            x=left,
            y=self.height - top - 16,
            width=width,
            height=16,
        )


def pairs(document):
    return [(field["label"], field["value"]) for field in document.get("form", [])]


def words(document):
    return " ".join(to_text(document).split())
