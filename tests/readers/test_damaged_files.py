"""A quick share of `python -m benchmarks.damaged_files`, and faults of the kinds it makes."""

import pytest

from benchmarks.damage import IMAGES, NATIVE, damaged, read_and_write, sound_file
from docparse import DocparseError, extract, to_text
from tests.readers.office_files import replaced, saved, tables, workbook


@pytest.mark.filterwarnings("ignore::UserWarning:PIL.TiffImagePlugin")  # pytest drops our filter
@pytest.mark.parametrize("kind", NATIVE + IMAGES)
def test_a_damaged_file_gives_a_result_or_one_line(kind):
    read_and_write(kind, sound_file(kind), "never")
    for seed in range(8):
        try:
            read_and_write(kind, damaged(sound_file(kind), seed), "never")
        except DocparseError as error:
            assert len(str(error).splitlines()) == 1


def sheet_with(old, new):
    data = saved(workbook([["Quay", "Ships"], ["North", 4]]))
    return extract(replaced(data, "xl/worksheets/sheet1.xml", old, new))


@pytest.mark.parametrize("index", ["99", "-1", "0.5"])
def test_a_cell_whose_text_is_missing_costs_a_warning_and_not_the_workbook(index):
    document = sheet_with('t="n"><v>4<', f't="s"><v>{index}<')
    assert "North" in to_text(document) and to_text(document).count("North") == 1
    assert document["warnings"] == ["sheet Sheet: The text of some cells is missing from the file."]


def test_a_row_with_an_impossible_number_follows_the_one_before():
    assert tables(sheet_with('<row r="2"', '<row r="-1"'))[0]["rows"][1] == ["North", "4"]


@pytest.mark.parametrize("html", ["", "<!-- never closed"])
def test_a_web_archive_with_an_empty_page_says_so(html):
    head = "Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html"
    document = extract(f"{head}\n\n{html}\n--b--\n".encode())
    assert document["warnings"] == ["file: No text was found in it."]
