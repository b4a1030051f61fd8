"""Pictures of mathematics for the tests, set by matplotlib and so by none of our own code."""

import io
import re

import matplotlib
from matplotlib.mathtext import math_to_image
from PIL import Image, ImageOps

from docparse import extract, to_markdown
from tests.ocr.printing import encoded

EXERCISE = [
    r"Let $f(x) = x^2 + 3x$ and suppose that the number $t$ is positive.",
    r"Then the area under the curve is given by the formula below,",
    r"            $A = \dfrac{t^3}{3} + \dfrac{3t^2}{2}$",
    r"Show also that $\sqrt{9} = 3$, and explain each step in your own words.",
]
IN_EXERCISE = ["f(x)=x^2+3x", "t", r"A=\frac{t^3}{3}+\frac{3t^2}{2}", r"\sqrt{9}=3"]


def typeset(line, dpi=200, margin=0):
    """One line of prose with formulas between dollar signs, at 10 points."""
    with matplotlib.rc_context({"mathtext.fontset": "cm", "font.family": "STIXGeneral"}):
        math_to_image(line, file := io.BytesIO(), dpi=dpi, format="png")
    return ImageOps.expand(Image.open(file).convert("L"), margin, 255)


def page_of(lines=EXERCISE):
    images = [typeset(line) for line in lines]
    size = max(i.width for i in images) + 120, sum(i.height + 16 for i in images) + 120
    page, y = Image.new("L", size, 255), 60
    for image in images:
        page.paste(image, (60, y))
        y += image.height + 16
    return page


def formulas_in(document):
    """The LaTeX in a document's Markdown, without its spaces."""
    found = re.findall(r"\$\$?(.+?)\$\$?", to_markdown(document), re.S)
    return ["".join(formula.split()) for formula in found]


def extracted(image, **options):
    return extract(encoded(image), **options)
