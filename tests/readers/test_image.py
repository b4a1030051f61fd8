import base64
import io
import struct
import sys
import zlib
from pathlib import Path
from random import Random

import pytest
from PIL import Image

from docparse import DocparseError, extract
from docparse.bench.scores import all_text
from docparse.errors import DamagedFileError, LimitError, MissingProgramError, OptionError
from docparse.options import Options
from docparse.readers.image import page_images
from docparse.support import limits
from tests.ocr.printing import LETTER, encoded, photograph_like, printed, score

FORMATS = ["PNG", "JPEG", "TIFF", "BMP", "WEBP", "GIF"]
PAGES = [
    "Apples grow in the orchard.",
    "Barley fills the lower field.",
    "Cattle graze on the hill.",
]
ORIENTATION = 0x0112


def tiff(**settings):
    first, *rest = (printed([line]) for line in PAGES)
    return encoded(first, "TIFF", save_all=True, append_images=rest, **settings)


def text(document):
    return all_text(document["blocks"])


@pytest.mark.parametrize("file_format", FORMATS)
def test_each_format_is_read_into_traceable_blocks(file_format):
    image = printed()
    document = extract(encoded(image, file_format))
    assert text(document) == " ".join(LETTER)
    [page] = document["pages"]
    assert (page["width"], page["height"], page["source"]) == (*image.size, "ocr")
    for item in (page, *document["blocks"]):
        assert item["confidence"] > 0.9
    assert document["blocks"][0]["bbox"][:2] == pytest.approx([48, 50], abs=8)


def test_heic_is_read():
    assert text(extract(Path(__file__).with_name("ferry.heic"))) == "Ferry tickets"


def test_without_its_extra_heic_gets_a_message_and_other_images_open(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(MissingProgramError, match="`heic` extra"):
        extract(Path(__file__).with_name("ferry.heic"))
    assert extract(encoded(Image.new("L", (9, 9)), "PNG"), ocr="never")["pages"]


def test_every_frame_of_a_tiff_is_a_page():
    seen = []
    document = extract(tiff(), progress=lambda *counts: seen.append(counts))
    assert [(block["page"], block["text"]) for block in document["blocks"]] == [
        *enumerate(PAGES, 1)
    ]
    assert seen[-1] == (3, 3)


def test_chosen_pages_are_read_alone():
    assert text(extract(tiff(), pages="2")) == PAGES[1]
    assert [number for number, _ in page_images(tiff(), Options(pages="1,3"))] == [1, 3]
    with pytest.raises(OptionError, match="no page 4"):
        extract(tiff(), pages="4")


def test_a_tiff_that_is_cut_short_gives_its_whole_pages_and_a_warning():
    data = tiff()
    document = extract(data[: len(data) * 5 // 6])
    assert text(document) == " ".join(PAGES[:2])
    assert [warning[:7] for warning in document["warnings"]] == ["page 3:"]


def test_a_fax_with_tall_pixels_is_shown_and_read_in_proportion():
    image = printed(size=32)
    squashed = image.resize((image.width, image.height // 2)).point(lambda v: 255 * (v > 160), "1")
    document = extract(encoded(squashed, "TIFF", dpi=(204, 98), compression="group4"))
    assert document["pages"][0]["height"] == pytest.approx(image.height, rel=0.06)
    assert score(text(document)) > 0.9


@pytest.mark.parametrize("file_format", ["JPEG", "TIFF"])
@pytest.mark.parametrize(
    ("tag", "stored"), [(6, Image.Transpose.ROTATE_90), (2, Image.Transpose.FLIP_LEFT_RIGHT)]
)
def test_exif_orientation_is_honoured(file_format, tag, stored):
    image, exif = printed(), Image.Exif()
    exif[ORIENTATION] = tag
    document = extract(encoded(image.transpose(stored), file_format, exif=exif))
    assert text(document) == " ".join(LETTER)
    assert document["pages"][0]["width"] == image.width
    assert document["blocks"][0]["bbox"][:2] == pytest.approx([48, 50], abs=8)


def test_of_an_animation_the_first_frame_is_read_with_a_warning():
    first, second = (printed([line]).resize((400, 130)) for line in PAGES[:2])
    document = extract(encoded(first, "GIF", save_all=True, append_images=[second]))
    assert text(document) == PAGES[0]
    assert "animated" in document["warnings"][0]


def test_with_ocr_off_each_page_gets_a_warning():
    document = extract(tiff(), ocr="never")
    assert document["blocks"] == []
    assert [warning[:7] for warning in document["warnings"]] == ["page 1:", "page 2:", "page 3:"]


def test_figures_carry_their_pixels_on_request():
    image = printed(room=(0, 330))
    image.paste(photograph_like(400, 280), (60, 370))
    [figure] = [b for b in extract(encoded(image), images=True)["blocks"] if b["type"] == "figure"]
    crop = Image.open(io.BytesIO(base64.b64decode(figure["image"]["data"])))
    assert crop.size == pytest.approx((400, 280), abs=25)


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_image_that_is_cut_short_is_refused(file_format):
    data = encoded(printed(), file_format)
    with pytest.raises(DamagedFileError, match="cut short"):
        extract(data[: len(data) // 2])


@pytest.mark.filterwarnings("ignore")  # Pillow remarks on corrupt tags
@pytest.mark.parametrize("file_format", FORMATS)
def test_corruption_anywhere_gives_a_document_or_a_one_line_error(file_format):
    rng, whole = Random(0), encoded(printed(["Hi"], size=8), file_format)
    for _ in range(60):
        data = bytearray(whole)
        data[rng.randrange(min(len(data), 200))] = rng.randrange(256)
        try:
            assert extract(data, ocr="never")["format"]
        except DocparseError as error:
            assert "\n" not in str(error)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [16_000, 60_000])
def test_too_many_pixels_are_refused_before_they_are_decoded(side):
    data = bytearray(encoded(Image.new("L", (8, 8))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(LimitError, match="million pixels"):
        extract(data)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    with pytest.raises(LimitError, match="more than 2 pages"):
        extract(tiff())
