"""The round trip of formulas: seeded random ones are typeset, read back and compared.

Needs pdflatex and lualatex with the packages below, and LibreOffice with its Math module.
"""

import argparse
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from rapidfuzz import fuzz

import docparse
from benchmarks.random_formulas import Spelled, canonical, formulas
from docparse.document import Document

TEX = {  # the program, and the preamble
    "computer-modern": ("pdflatex", r"\usepackage{amssymb}"),
    "latin-modern": ("pdflatex", r"\usepackage{amssymb,lmodern}"),
    "times": ("pdflatex", r"\usepackage{amssymb,mathptmx}"),
    "txfonts": ("pdflatex", r"\usepackage{txfonts}"),
    "palatino": ("pdflatex", r"\usepackage{amssymb,mathpazo}"),
    "pxfonts": ("pdflatex", r"\usepackage{pxfonts}"),
    "newtx": ("pdflatex", r"\usepackage{times,newtxmath}"),
    "newpx": ("pdflatex", r"\usepackage{palatino,newpxmath}"),
    "libertine": ("pdflatex", r"\usepackage{libertine}\usepackage[libertine]{newtxmath}"),
    "stix": ("pdflatex", r"\usepackage{stix}"),
    "fourier": ("pdflatex", r"\usepackage{amssymb,fourier}"),
    "mathabx": ("pdflatex", r"\usepackage{amssymb,mathabx}"),
    "kpfonts": ("pdflatex", r"\usepackage{kpfonts}"),
    "unicode": ("lualatex", r"\usepackage{unicode-math}"),
    "unicode-termes": ("lualatex", r"\usepackage{unicode-math}\setmathfont{TeX Gyre Termes Math}"),
    "unicode-stix": ("lualatex", r"\usepackage{unicode-math}\setmathfont{STIXTwoMath-Regular.otf}"),
    "unicode-libertinus": (
        "lualatex",
        r"\usepackage{unicode-math}\setmathfont{LibertinusMath-Regular.otf}",
    ),
}
_STAND_INS = {"times": {r"\epsilon": r"\varepsilon", r"\mathcal": r"\mathscr"}}  # it lacks these
_BEFORE, _AFTER = "Here is the next claim, which says that", "holds in every case that we tried."
_OFFICE = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:draw="urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
 office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text">
<office:body><office:text>{}</office:text></office:body></office:document>"""
_OBJECT = """<draw:frame text:anchor-type="as-char"><draw:object>
<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics><mi>x</mi>
<annotation encoding="StarMath 5.0">{}</annotation></semantics></math></draw:object></draw:frame>"""


def typeset(setter: str, made: list[Spelled], folder: Path) -> Path:
    if setter in TEX:
        program, preamble = TEX[setter]
        body = "\n\n".join(
            f"{_BEFORE} " + (f"${latex}$" if place % 2 else rf"\[{latex}\]") + f" {_AFTER}"
            for place, (latex, _) in enumerate(made)
        )
        source = folder / f"{setter}.tex"
        source.write_text(
            rf"\documentclass{{article}}\usepackage{{amsmath}}{preamble}\pagestyle{{empty}}\hyphenpenalty=10000"
            rf"\begin{{document}}{body}\end{{document}}"
        )
        command = [program, "-interaction=batchmode", source.name]
    else:
        lines = (
            f"<text:p>{_BEFORE} {_OBJECT.format(escape(star))} {_AFTER}</text:p><text:p/>"
            for _, star in made
        )
        source = folder / f"{setter}.fodt"
        source.write_text(_OFFICE.format("".join(lines)))
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        # By way of Word's format, as only then does each formula get a frame of its own size.
        office = ["soffice", profile, "--headless", "--convert-to"]
        subprocess.run([*office, "docx", source.name], cwd=folder, check=True, capture_output=True)
        command = [*office, "pdf", f"{setter}.docx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return source.with_suffix(".pdf")


def read_back(document: Document) -> list[str]:
    """The LaTeX of every display and of every formula within a line."""
    holders = (part for block in document["blocks"] for part in (block, *block.get("spans", ())))
    return [part["latex"] for part in holders if "latex" in part] or [""]


def misread(wanted: list[str], document: Document) -> list[tuple[str, str]]:
    found = read_back(document)
    exact = set(map(canonical, found))
    return [
        (latex, max(found, key=lambda read: fuzz.ratio(canonical(read), canonical(latex))))
        for latex in wanted
        if canonical(latex) not in exact
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setters", nargs="*", default=[*TEX, "libreoffice"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--why", type=int, default=0, metavar="N", help="show N failures of each")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each PDF and its formulas")
    args = parser.parse_args()
    for setter in args.setters:
        made = formulas(args.seed, args.count, for_tex=setter in TEX)
        wanted = [formula.latex for formula in made]
        for lacking, shown in _STAND_INS.get(setter, {}).items():
            wanted = [latex.replace(lacking, shown) for latex in wanted]
        with TemporaryDirectory() as folder:
            pdf = typeset(setter, made, Path(folder))
            wrong = misread(wanted, docparse.extract(pdf, jobs=1))
            if args.keep:
                shutil.copy(pdf, args.keep)
                (args.keep / f"{setter}.txt").write_text("\n".join(wanted) + "\n")
        print(f"{setter:<18}{1 - len(wrong) / len(wanted):.3f}")
        for latex, read in wrong[: args.why]:
            print(f"    set  {' '.join(latex.split())}\n    read {read}")


if __name__ == "__main__":
    main()
