"""A notice in Arabic, from right to left, and in Japanese, set in vertical columns.

LibreOffice sets the type. It needs the fonts Noto Naskh Arabic and Noto Serif CJK JP.
"""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.make_examples import figures

ARABIC_TITLE = "دليل استخدام الدراجات"
ARABIC = (
    "يمكنك استئجار دراجة من أي محطة في المدينة وإعادتها إلى أي محطة أخرى. افحص الفرامل والأضواء "
    "قبل كل رحلة، والتزم بقواعد المرور في جميع الأوقات.",
    "أول 30 دقيقة من كل رحلة مجانية للأعضاء. يبين الجدول التالي عدد المحطات والرحلات في كل حي.",
)
ARABIC_ROWS = (
    ("الحي", "المحطات", "الرحلات"),
    ("المدينة القديمة", "34", "412,300"),
    ("الجامعة", "28", "351,900"),
    ("الميناء", "21", "268,400"),
)
JAPANESE_TITLE = "自転車のご利用案内"
JAPANESE = (
    "自転車は市内のどの駅でも借りることができ、どの駅にも返すことができます。"
    "お乗りになる前に、ブレーキとライトを必ずお確かめください。",
    "会員の方は、毎回はじめの三十分を無料でご利用いただけます。"
    "雨の日や夜は道がすべりやすくなりますので、速度を落として安全に走りましょう。",
    "この文書は見本です。内容はすべて架空のものです。",
)
_NAMESPACES = {
    "office": "office", "style": "style", "text": "text", "table": "table",
    "fo": "xsl-fo-compatible",
}  # fmt: skip


def write(path: Path) -> None:
    with TemporaryDirectory() as folder:
        source = Path(folder, f"{path.stem}.fodt")
        source.write_text(_document(), encoding="utf-8")
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        command = ["soffice", profile, "--convert-to", "pdf", "--outdir", str(path.parent)]
        subprocess.run([*command, str(source)], check=True, capture_output=True)


def _document() -> str:
    """Returns a flat OpenDocument text."""
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in _NAMESPACES.items()
    )
    cell = '<table:table-cell table:style-name="cell">{}</table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(cell.format(_text('arabic', text)) for text in row)}"
        "</table:table-row>"
        for row in ARABIC_ROWS
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3"
  office:mimetype="application/vnd.oasis.opendocument.text">
<office:automatic-styles>
  {_styles("arabic", "rl-tb", "end")}{_styles("japanese", "tb-rl", "start")}
  <style:style style:name="cell" style:family="table-cell">
    <style:table-cell-properties fo:border="0.5pt solid #{figures.INK}" fo:padding="4pt"/>
  </style:style>
</office:automatic-styles>
<office:master-styles>
  <style:master-page style:name="arabic" style:page-layout-name="arabic"/>
  <style:master-page style:name="japanese" style:page-layout-name="japanese"/>
</office:master-styles>
<office:body><office:text>
  {_text("arabic-title", ARABIC_TITLE)}{_text("arabic", *ARABIC)}
  <table:table><table:table-column table:number-columns-repeated="3"/>{rows}</table:table>
  {_text("japanese-title", JAPANESE_TITLE)}{_text("japanese", *JAPANESE)}
</office:text></office:body></office:document>"""


def _styles(name: str, writing_mode: str, alignment: str) -> str:
    """Returns a page's layout, its body style, and the title style that begins such a page."""
    page = f"""<style:page-layout style:name="{name}"><style:page-layout-properties
      fo:page-width="21cm" fo:page-height="14.8cm" fo:margin="1.8cm"
      style:writing-mode="{writing_mode}"/></style:page-layout>"""
    kinds = (name, "", 14, figures.INK), (f"{name}-title", name, 24, figures.ACCENT)
    return page + "".join(
        f"""<style:style style:name="{style}" style:family="paragraph"
          style:master-page-name="{master}">
        <style:paragraph-properties style:writing-mode="{writing_mode}"
          fo:text-align="{alignment}" fo:margin-bottom="{size / 2}pt"/>
        <style:text-properties fo:color="#{colour}" fo:font-family="Noto Naskh Arabic"
          style:font-family-complex="Noto Naskh Arabic" style:font-family-asian="Noto Serif CJK JP"
          fo:font-size="{size}pt" style:font-size-complex="{size}pt"
          style:font-size-asian="{size}pt"/></style:style>"""
        for style, master, size, colour in kinds
    )


def _text(style: str, *paragraphs: str) -> str:
    return "".join(f'<text:p text:style-name="{style}">{text}</text:p>' for text in paragraphs)
