"""typeset/ holds PDFs of its .tex files, and of `benchmarks.formulas --count 30 --keep`."""

from pathlib import Path

import pytest

from benchmarks.formulas import misread, read_back
from docparse import extract, to_markdown, to_text
from docparse.diagnostics import warnings_of
from tests.pdfs import ITALIC, Pdf, of_type, prose, raw_pdf, stream

TYPESET = Path(__file__).parent / "typeset"


@pytest.fixture(scope="module")
def paper():
    return extract(TYPESET / "paper.pdf", pages="1")


@pytest.mark.parametrize("listing", sorted(TYPESET.glob("*.txt")), ids=lambda path: path.stem)
def test_random_formulas_come_back_as_they_were_typeset(listing):
    document = extract(listing.with_suffix(".pdf"), jobs=1)
    assert misread(listing.read_text().splitlines(), document) == []
    assert document["warnings"] == []


@pytest.mark.parametrize(
    "passage",
    [
        "# Bounds on $L^p$ norms",
        "12 m<sup>2</sup> costs $40 and holds H<sub>2</sub>O, which matters (p < 0.05).",
        r"Whenever $a \neq b$, the map $x \mapsto \sqrt{x^2 + 1}$ takes $(N - s)/2$ steps",
        r"or else $\frac{N-s}{2}$ of them.",
        r"The cone $V_+'$ has weight $\mu^{\sharp\prime}$ (for any $k$),",
        r"$b_i \notin \{0, 1\}$ while $W \nvDash r$",
        r"through $(0, 0)$ on its way to $+\infty$ in the group $\mathfrak{heis}$",
        r"$R = \log \left(1 + \frac{|h_kv|^2}{|h_m|^2+d}\right)$",
        r"$\max_j \left[g^j\,(h(z))\right]$, and the product $G\,\square\,H$",
        r"function $\underline{u}$ is",
        r"$\sum_{\substack{p< x \\ p>1}} p \equiv b \pmod{q}$ and $1 + {}_2F_1$",
        "*If* $x > 0$, *then* $y < 0$.",
        "spare for $u = v$ and then",
        r"$$E = \tfrac{1}{2} mv^2 + \iint f\,dx \qquad \text{(1)}$$",
        r"$$\begin{aligned} S &= \sum_{\chi\in\mathrm{supp}(\widehat{f})} \chi(y) \\ &\leq",
        r"\Big[1 + x\Big]^2 \end{aligned}$$",
        r"| Sparse | $n \log n$ | 2.0 ± 0.1 |",
        r"| Cached | $\sqrt{n}$ | −0.5 |",
    ],
)
def test_a_paper_reads_as_it_was_written(paper, passage):
    assert passage in to_markdown(paper)


def test_plain_text_has_the_right_symbols(paper):
    text = to_text(paper)
    assert "a ≠ b, the map x ↦ √(x2 + 1) takes (N − s)/2 steps, or else (N−s)/2 of them." in text
    assert "\\" not in text + to_markdown(paper, math="text").replace(r"\$", "")
    assert of_type(paper, "formula")[0]["text"].endswith("(1)")


def test_greek_letters_in_prose_are_no_formulas():
    markdown = to_markdown(extract(TYPESET / "paper.pdf", pages="2"))
    assert "IFNγ in cells of 5 μm, and the α-helix" in markdown


def test_what_cannot_be_read_keeps_its_characters_and_is_warned_of():
    document = extract(TYPESET / "paper.pdf", pages="3")
    assert read_back(document) == ["d^2"]
    assert "a + b + c" in to_text(document)
    assert document["warnings"] == ["page 3: a formula could not be read; the characters are kept."]


@pytest.fixture(scope="module")
def constructs():
    return read_back(extract(TYPESET / "constructs.pdf", pages="1-2"))


@pytest.mark.parametrize(
    "latex",
    [
        r"F = \sum_{i=0}^{\lfloor n/2\rfloor} \binom{n - i}{i}x^i",
        r"G = \sum_{i=0}^{\left\lfloor\frac{n-k-1}{2}\right\rfloor} a_i",
        r"H = \prod_{i=0}^{n+m+k+1} a_i + \sum_{j=0}^{\lfloor\sqrt{n+m+1}\rfloor} b_j",
        r"J = \frac{\sum_{i=0}^{\lfloor n/2\rfloor} a_i}{\prod_{j=1}^{n-k+1} b}",
        r"K = \sup_{|x|\leq n^{\frac{1}{4}}} f + X \underset{S}{\times} Y",
        r"A = \begin{matrix} a & b \\ c & d \\ e & f \end{matrix} + B",
        r"\left(\begin{array}{c|c} a & b \\ \hline c & d \end{array}\right)",
        r"\begin{cases} \dfrac{a}{b} & x > 0 \\ 0 & x < 0 \end{cases}",
        r"\begin{aligned} y &= a - a \\ &= 0 \end{aligned}",
        r"z = \boxed{a + b}",
        r"u = 0 \qquad v = 1",
        r"e^{\frac{x}{[2]_q}}",
        r"\mathbb{R}^{\binom{n+1}{2}}",
        r"\bar{Az} + \hat{f}t",
        r"\|a\&b\|",
        r"H_{V\setminus A} \triangleleft G",
        r"\frac{1}{4}",
        r"\frac{1}{n} \sum_{i=1}^n x_i",
        r"f \circ g \circ h",
        r"E = \{x : x \leq s \text{ for}\; \text{some } s \in S\}",
    ],
)
def test_a_construct_comes_back_whole(constructs, latex):
    assert latex in constructs


def test_a_display_that_cannot_be_parsed_is_one_block_with_doubts_and_a_box():
    document = extract(TYPESET / "constructs.pdf", pages="3")
    barred, labelled = of_type(document, "formula")
    assert [block["type"] for block in document["blocks"]].count("paragraph") == 3
    assert barred["text"] == "F = ∑i=0n (a + b)/c + ∑j=0m xj"
    assert "115.470 (1.656)" in labelled["text"]
    assert all(block["doubts"] and "latex" not in block for block in (barred, labelled))
    boxes = [box for warning in warnings_of(document) for box in warning["boxes"]]
    assert boxes == [barred["bbox"], labelled["bbox"]]


def test_the_signs_that_another_text_face_borrows_from_tex_mark_a_formula():
    document = extract(TYPESET / "constructs.pdf", pages="4")
    assert read_back(document) == [r"x \leq y", r"\mathrm{diag}(\mathbf{a})"]


def test_a_bar_that_is_drawn_twice_is_one_bar():
    pdf = Pdf()
    pdf.text(72, 260, prose(14))
    pdf.text(239, 300, "g", ITALIC)
    pdf.text(247, 300, "=", "Symbol")
    pdf.text(258, 294, "1")
    pdf.text(258, 308, "k", ITALIC)
    pdf.rule(257, 297.5, 265, 297.5)
    pdf.rule(256.8, 297.6, 265.2, 297.6)
    assert read_back(pdf.read()) == [r"g = \frac{1}{k}"]


def test_the_arrows_of_a_diagram_are_no_text():
    document = extract(TYPESET / "paper.pdf", pages="4")
    (figure,) = of_type(document, "figure")
    assert sorted(figure["text"].split()) == ["A", "B", "C", "D", "f", "g"]
    assert (len(document["blocks"]), document["warnings"]) == (3, [])


def test_a_formula_set_with_symbol_and_an_italic_text_font_is_read():
    pdf = Pdf()
    x = pdf.text(72, 300, "It holds when ")
    x = pdf.text(pdf.text(x, 300, "x", ITALIC), 296, "2", size=7)
    x = pdf.text(x + 3, 300, "≤ α", "Symbol")
    pdf.text(x, 300, ", and never otherwise.")
    assert to_markdown(pdf.read()) == "It holds when $x^2 \\leq \\alpha$, and never otherwise.\n"


def test_an_equation_editor_draws_font_by_font_and_its_roots_with_strokes():
    pdf = Pdf()
    pdf.text(72, 260, prose(14))
    pdf.text(263, 294, "1")
    pdf.text(72, 340, prose(14, 1))
    pdf.text(239, 300, "g", ITALIC)
    pdf.text(263, 308, "k", ITALIC)
    pdf.text(247, 300, "=", "Symbol")
    pdf.rule(261, 297.5, 270, 297.5)
    for stroke in ((254, 302, 256, 311), (256, 311, 260, 284), (260, 284, 271, 284)):
        pdf.rule(*stroke)
    assert read_back(pdf.read()) == [r"g = \sqrt{\frac{1}{k}}"]


def test_an_italic_footnote_mark_is_no_formula():
    pdf = Pdf()
    x = pdf.text(pdf.text(72, 300, "The Count"), 296, "a", ITALIC, 7)
    x = pdf.text(x, 300, " rose when ")
    pdf.text(pdf.text(x, 300, "x", ITALIC) + 3, 300, "≤ α", "Symbol")
    assert read_back(pdf.read()) == [r"x \leq \alpha"]


@pytest.mark.parametrize(
    ("value", "text"),
    [("D835DC65D835DC65", "x = 1"), ("0020", "\ufffd = 1")],
    ids=["twice", "blank"],
)
def test_the_values_that_word_gives_its_letters_neither_double_nor_hide_them(value, text):
    table = stream(
        "1 begincodespacerange <00> <FF> endcodespacerange "
        f"3 beginbfchar <78> <{value}> <3D> <003D> <31> <0031> endbfchar"
    )
    font = "/BaseFont /CambriaMath /FirstChar 32 /Widths [%s] /ToUnicode 6 0 R" % ("550 " * 96)
    content = "BT /F 10 Tf 72 400 Td [(x) -280 (=) -280 (1)] TJ ET"
    assert (
        to_text(extract(raw_pdf(content, font=font, objects=[table]), ocr="never")) == text + "\n"
    )


def test_glyphs_without_a_unicode_value_are_told_from_their_place_in_the_font():
    widths = "/FirstChar 0 /LastChar 127 /Widths [%s]" % ("700 " * 128)
    font = f"/BaseFont /CMSY10 /Encoding << /Differences [18 /g18 65 /g65 /g66] >> {widths}"
    document = extract(
        raw_pdf(r"BT /F 10 Tf 72 400 Td [(A) -280 (\022) -280 (B)] TJ ET", font=font)
    )
    assert read_back(document) == [r"\mathcal{A} \subseteq \mathcal{B}"]
