import io

import docx
import pytest
from PIL import Image

from docparse import extract
from docparse.bench.scores import all_text
from docparse.options import Options
from docparse.readers.embedded import picture_text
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


def test_text_in_a_word_picture_is_read_only_on_request():
    document = docx.Document()
    document.add_paragraph("See the notice below.")
    document.add_picture(io.BytesIO(encoded(printed())))
    document.save(file := io.BytesIO())
    assert LETTER[0] not in all_text(extract(file.getvalue())["blocks"])
    assert all_text(extract(file.getvalue(), ocr_images=True)["blocks"]).count(LETTER[0]) == 1
