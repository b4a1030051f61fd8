"""The pattern that reads plain rows must agree with the XML parser."""

import io
from random import Random

import pytest
from lxml import etree

from docparse.readers.office.excel import streaming
from docparse.readers.office.excel.streaming import shared_strings, sheet_items

CELLS = [
    '<c r="A1"><v>1.5</v></c>',
    '<c r="B1" s="3" t="s"><v>0</v></c>',
    '<c r="C1" t="str" s="2"><f>A1&amp;"&lt;"</f><v>a &amp;amp; é</v></c>',
    '<c r="D1" s="1"/>',
    '<c r="E1" t="str"><f t="shared" si="4"/><v></v></c>',
    '<c r="F1"><f t="shared" ref="F1:F9" si="0">A1</f></c>',
    '<c r="G1" t="inlineStr"><is><t xml:space="preserve"> two\nlines </t></is></c>',
]
ODD_CELLS = [
    "<c r='H1' s='7'><v>2</v></c>",
    "<c><v>3</v></c>",
    '<c r="I1" t="str"><v>&#233;\r\n</v></c>',
    '<c r="J1"><v><![CDATA[</row><row r="8"><c r="A8"><v>8</v></c></row>]]></v></c>',
    '<!-- </row><row r="9"><c r="A9"><v>9</v></c></row> -->',
]


def sheet(rows, prefix=""):
    body = "".join(f'<row r="{n}" ht="9">{"".join(row)}</row>' for n, row in enumerate(rows, 1))
    xml = f"<worksheet xmlns='n' xmlns:x='n'><sheetData>{body}</sheetData></worksheet>"
    for name in ("worksheet", "sheetData", "row", "c", "f", "v", "is", "t"):
        xml = xml.replace(f"<{name}", f"<{prefix}{name}").replace(f"</{name}", f"</{prefix}{name}")
    return xml


def read(data):
    """Each row's number, its height, and its cells that hold a value or a formula."""
    return [
        (row.number, row.attributes["ht"], filled(row)) for row in sheet_items(io.BytesIO(data))
    ]


def filled(row):
    texts = [v if v is None or isinstance(v, str) else v[0].text for v in row.values]
    cells = zip(
        texts, row.columns, row.types, map(row.formulas.get, range(len(texts))), strict=True
    )
    return [cell for cell in cells if cell[0] is not None or cell[3]]


@pytest.mark.parametrize("prefix", ["", "x:"])
@pytest.mark.parametrize("chunk", [200, 10**6])
def test_rows_are_the_same_with_and_without_the_pattern(monkeypatch, prefix, chunk):
    chance = Random(0)
    rows = [chance.choices(CELLS * 4 + ODD_CELLS, k=chance.randrange(6)) for _ in range(300)]
    data = sheet(rows, prefix).encode()
    monkeypatch.setattr(streaming, "_CHUNK_BYTES", chunk)
    quick = read(data)
    monkeypatch.setattr(streaming, "_plain_row", lambda *_: None)
    assert len(quick) == 300
    assert quick == read(data)


def test_rows_that_are_alike_keep_their_own_values_and_styles():
    cell = '<c r="A{0}" s="2"/><c r="B{0}" s="1{0}"><v>{0}</v></c>'
    same = '<c r="A{0}" s="2"/><c r="B{0}" t="str"><v>{1}</v></c>'
    rows = [[cell.format(n)] for n in range(1, 5)]
    rows += [[same.format(n, text)] for n, text in enumerate(["a", "b", "&lt;"], 5)]
    assert [cells for *_, cells in read(sheet(rows).encode())] == [
        *([(str(n), 2, (f"1{n}", "n"), None)] for n in range(1, 5)),
        *([(text, 2, ("0", "str"), None)] for text in "ab<"),
    ]


@pytest.mark.parametrize("prefix", ["", "x:"])
def test_plain_rows_after_the_first_are_not_parsed(prefix):
    rows = sheet_items(io.BytesIO(sheet([CELLS] * 3, prefix).encode()))
    assert [isinstance(row.attributes, dict) for row in rows] == [False, True, True]


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_a_declared_encoding_is_obeyed(encoding):
    xml = sheet([['<c r="A1" t="str"><v>Ã©</v></c>']] * 4)
    data = f'<?xml version="1.0" encoding="{encoding}"?>{xml}'.encode(encoding)
    assert [cells[0][0] for *_, cells in read(data)] == ["Ã©"] * 4


def test_strings_that_are_cut_short_are_an_error():
    with pytest.raises(etree.XMLSyntaxError):
        list(shared_strings(io.BytesIO(b"<sst>" + b"<si><t>a</t></si>" * 3)))
