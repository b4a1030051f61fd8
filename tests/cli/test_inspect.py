from PIL import Image, ImageColor
from typer.testing import CliRunner

from docparse.cli import app
from docparse.errors import UnsupportedFormatError
from docparse.overlay import COLOURS
from tests.pdfs import Pdf


def test_inspect_draws_each_block_where_it_is(tmp_path):
    pdf = Pdf()
    pdf.grid([72, 200, 400], 300, [["Port", "Ships"], ["Kiel", "30"], ["Cork", "2"]])
    (tmp_path / "ports.pdf").write_bytes(pdf.data())
    arguments = ["inspect", str(tmp_path / "ports.pdf"), "-o", str(tmp_path), "--size", "792"]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    image = Image.open(tmp_path / "ports-0001.png")
    assert ImageColor.getrgb(COLOURS["table"]) in [
        image.getpixel((x, 345)) for x in range(399, 404)
    ]
    assert image.getpixel((500, 345)) == (255, 255, 255)


def test_inspect_says_so_when_a_format_has_no_pages(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n1,2\n")
    result = CliRunner().invoke(app, ["inspect", str(tmp_path / "a.csv"), "-o", str(tmp_path)])
    assert isinstance(result.exception, UnsupportedFormatError)
