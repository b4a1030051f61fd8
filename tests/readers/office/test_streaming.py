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
    return [
        row._replace(
            attributes=row.attributes["ht"],
            values=[v if v is None or isinstance(v, str) else v[0].text for v in row.values],
        )
        for row in sheet_items(io.BytesIO(data))
    ]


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


@pytest.mark.parametrize("prefix", ["", "x:"])
def test_plain_rows_after_the_first_are_not_parsed(prefix):
    rows = sheet_items(io.BytesIO(sheet([CELLS] * 3, prefix).encode()))
    assert [isinstance(row.attributes, dict) for row in rows] == [False, True, True]


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_a_declared_encoding_is_obeyed(encoding):
    xml = sheet([['<c r="A1" t="str"><v>Ã©</v></c>']] * 4)
    data = f'<?xml version="1.0" encoding="{encoding}"?>{xml}'.encode(encoding)
    assert [row.values for row in read(data)] == [["Ã©"]] * 4


def test_strings_that_are_cut_short_are_an_error():
    with pytest.raises(etree.XMLSyntaxError):
        list(shared_strings(io.BytesIO(b"<sst>" + b"<si><t>a</t></si>" * 3)))
