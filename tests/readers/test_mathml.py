import pytest

from docparse.readers.mathml import to_latex

X, TWO = "<mi>x</mi>", "<mn>2</mn>"
CASES = {
    "<mfrac><mn>3</mn><mn>4</mn></mfrac>": r"\frac{3}{4}",
    "<msup><mn>10</mn><mn>6</mn></msup>": "10^{6}",
    f"<msup><msup>{X}{TWO}</msup>{TWO}</msup>": "{x^{2}}^{2}",
    f"<mroot>{X}<mn>3</mn></mroot><msqrt>{X}<mo>&minus;</mo></msqrt>": r"\sqrt[3]{x}\sqrt{x-}",
    f"<mi>sin</mi><mo>&#x2061;</mo><mi>&alpha;</mi>{X}": r"\sin\alpha x",
    '<mi mathvariant="double-struck">R</mi><mi>𝒜</mi><mi>𝑥</mi>': r"\mathbb{R}\mathcal{A}x",
    f"<munderover><mo>∑</mo>{X}{TWO}</munderover>": r"\sum_{x}^{2}",
    f"<mover>{X}<mo>^</mo></mover><mover><mrow>{X}{X}</mrow><mo>¯</mo></mover>": (
        r"\hat{x}\overline{xx}"
    ),
    f"<mrow><mo>{{</mo><mtable><mtr><mtd>{X}</mtd><mtd>{TWO}</mtd></mtr></mtable></mrow>": (
        r"\left\{\begin{matrix} x & 2 \end{matrix}\right."
    ),
    f"<mfenced>{X}{TWO}</mfenced>": r"\left(x,2\right)",
    f"<mmultiscripts><mi>C</mi><mprescripts/><none/>{TWO}</mmultiscripts>": "{}^{2}C",
    f"<semantics>{X}<annotation>\\own</annotation></semantics>": "x",
    "<mtext>5$ &amp; 10%</mtext><mo>≢</mo>": r"\text{5\$ \& 10\%}\not\equiv",
    f"<mfrac>{X}</mfrac><unknown>{TWO}</unknown>": r"\frac{x}{}2",
}


@pytest.mark.parametrize("mathml", CASES)
def test_mathml_becomes_latex(mathml):
    assert to_latex(f"<math>{mathml}</math>") == CASES[mathml]


def test_deep_nesting_keeps_its_characters():
    assert "x" in to_latex("<math>" + "<msqrt>" * 200 + X + "</msqrt>" * 200 + "</math>")
