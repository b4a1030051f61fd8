import re

import pytest

from docparse.readers.office.equations import to_latex
from tests.readers.office_files import elements


def equation(short):
    """Reads `f(num('a') den('b'))` as OMML, with `chr=∑` for a setting."""
    xml, opened = "", []
    for text, name, value, tag in re.findall(r"'(.*?)'|(\w+)=([^\s)]*)|(\w+)\(|\)", short):
        if text:
            xml += f"<m:r><m:t>{text}</m:t></m:r>"
        elif name:
            xml += f'<m:{name} m:val="{value}"/>'
        elif tag:
            xml += f"<m:{tag}>"
            opened.append(tag)
        else:
            xml += f"</m:{opened.pop()}>"
    return elements(f"<m:oMath>{xml}</m:oMath>")[0]


@pytest.mark.parametrize(
    ("short", "latex"),
    [
        ("f(num('πr') den('2'))", r"\frac{\pi r}{2}"),
        ("rad(deg('3') e('x'))", r"\sqrt[3]{x}"),
        ("nary(naryPr(chr=∑) sub('i') sup('n') e('i'))", r"\sum_{i}^{n} i"),
        ("nary(sub() sup() e('x'))", r"\int x"),
        ("d(dPr(begChr={ endChr=) e(eqArr(e('a') e('b'))))",
         r"\left\{\begin{aligned}a \\ b\end{aligned}\right."),
        ("m(mr(e('1') e('0')) mr(e('0') e('1')))", r"\begin{matrix}1 & 0 \\ 0 & 1\end{matrix}"),
        ("func(fName(limLow(e('lim') lim('n→∞'))) e('x'))", r"\lim_{n\to \infty }{x}"),
        ("acc(e('x')) '≤5%'", r"\hat{x}\leq 5\%"),
        ("unknown(e('kept'))", "kept"),
    ],
)  # fmt: skip
def test_an_equation_becomes_latex(short, latex):
    assert to_latex(equation(short)) == latex
