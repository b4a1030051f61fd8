import io
import os

import pytest
from PIL import Image

from docparse import DocparseError, extract
from docparse.options import Options
from docparse.readers import spreading
from tests.pdfs import BOLD, Pdf, prose
from tests.readers.page_stand_ins import open_crashing
from tests.waiting import eventually


@pytest.fixture(autouse=True)
def always_worth_it(monkeypatch):
    monkeypatch.setattr(spreading, "SECONDS_WORTH_A_HELPER", 1e-12)


@pytest.fixture
def helpers_first(monkeypatch):
    """Holds this process back until helpers have read all that they were given."""
    helping, helped = spreading._helping, []

    @spreading.contextmanager
    def held_back(count, batches, results, *rest):
        numbers = [number for batch in batches for number in reversed(batch)]
        with helping(count, batches, results, *rest):
            eventually(lambda: set(numbers) <= set(results))
            helped.extend(numbers)
            yield

    monkeypatch.setattr(spreading, "_helping", held_back)
    return helped


def test_a_pdf_comes_out_the_same_on_two_cores(helpers_first):
    pdf = Pdf(encrypt="sesame")
    for page in range(1, 8):
        pdf.text(72, 40, "Harbour report")
        pdf.text(72, 100, f"{page} Quays", BOLD, 16)
        pdf.paragraph(72, 130, prose(90, page))
        pdf.grid([72, 200, 330], 300, [["Quay", "Ships"], ["North", str(page)], ["South", "4"]])
        pdf.text(300, 760, str(page))
        pdf.next_page()
    progress = []
    options = {"password": "sesame", "pages": "2-"}
    spread = pdf.read(jobs=2, progress=lambda *step: progress.append(step), **options)
    assert helpers_first == [7, 6, 5, 4]
    assert spread == pdf.read(**options)
    assert progress == sorted(progress) and progress[-1] == (6, 6)


def test_the_frames_of_an_image_are_spread_too(helpers_first):
    first, *others = (Image.new("L", (width, 20)) for width in range(20, 25))
    first.save(file := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    assert extract(file.getvalue(), ocr="never", jobs=2) == extract(file.getvalue(), ocr="never")
    assert helpers_first == [5, 4, 3]


def test_pages_are_read_here_when_a_helper_dies(tmp_path):
    mark = tmp_path / "crashed"

    def read(number):
        if number == 3:
            eventually(mark.exists)
        return -number

    numbers = [1, 2, 3, 4, 5]
    found = spreading.read_pages(read, numbers, open_crashing, os.fsencode(mark), Options(jobs=2))
    assert found == [-1, -2, -3, -4, -5]


def test_fewer_than_one_job_is_refused():
    with pytest.raises(DocparseError, match="jobs is 0"):
        extract(b"text", jobs=0)
