from PIL import Image, ImageColor
from typer.testing import CliRunner

from docparse.cli import app
from docparse.errors import UnsupportedFormatError
from docparse.writers.overlay import COLOURS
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


def test_inspect_shows_the_candidates_that_lost_and_why(tmp_path):
    pdf = Pdf()
    for index, item in enumerate(["Check the ropes", "Paint the hull", "Count the oars"]):
        pdf.rows([72, 130], 200 + 16 * index, [[f"{index + 1}.1", item]])
    (tmp_path / "jobs.pdf").write_bytes(pdf.data())
    result = CliRunner().invoke(app, ["inspect", str(tmp_path / "jobs.pdf"), "-o", str(tmp_path)])
    assert "page 1, candidate 1, table by " in result.stderr
    assert "It is a list." in result.stderr
    assert result.stdout.split() == [str(tmp_path / "jobs-0001.png")]
    lost, won = (Image.open(tmp_path / f"jobs-0001{end}.png") for end in (".lost", ""))
    assert lost.width == won.width
