import io
import struct

import docx
import pytest
from PIL import Image

from docparse import extract
from docparse.bench.scores import all_text
from docparse.options import Options
from docparse.readers.pictures.embedded import picture_text
from tests.ocr.printing import LETTER, encoded, photograph_like, printed


def test_blocks_of_a_picture_have_no_place_of_their_own():
    blocks = picture_text(encoded(printed()), Options(pages="7"))
    assert all_text(blocks) == " ".join(LETTER)
    for block in blocks:
        assert block["source"] == "ocr"
        assert not {"page", "bbox"} & block.keys()


@pytest.mark.parametrize(
    "data",
    [b"", b"<svg/>", encoded(Image.new("L", (9, 9))), encoded(photograph_like(300, 200))],
    ids=["empty", "vector", "tiny", "photograph"],
)
def test_a_picture_without_readable_text_gives_nothing(data):
    assert picture_text(data, Options()) == []


def test_text_in_a_word_picture_is_read_once_or_else_named():
    document = docx.Document()
    document.add_paragraph("See the notice below.")
    document.add_picture(io.BytesIO(encoded(printed())))
    document.save(file := io.BytesIO())
    assert all_text(extract(file.getvalue())["blocks"]).count(LETTER[0]) == 1
    for off in ({"ocr_images": False}, {"ocr": "never"}):
        skipped = extract(file.getvalue(), **off)
        assert LETTER[0] not in all_text(skipped["blocks"])
        assert "looks like text was not read" in skipped["warnings"][0]


def test_what_is_cropped_away_is_not_read():
    assert picture_text(encoded(printed()), Options(), crop=(0, 0.97, 0, 0)) == []


def test_a_metafile_with_text_is_named():
    head = struct.pack("<II32x4s44x", 1, 88, b" EMF")
    line = struct.pack("<II36xI", 84, 48, 30)
    warnings = []
    picture_text(head + line, Options(), lambda _, message: warnings.append(message))
    assert not warnings
    picture_text(head + 2 * line, Options(), lambda _, message: warnings.append(message))
    assert "EMF" in warnings[0]
