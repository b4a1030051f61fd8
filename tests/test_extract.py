import io

import pytest

from docparse import extract
from docparse.errors import FileAccessError, LimitError, OptionError
from docparse.options import Options, page_ranges
from docparse.support import limits
from tests.pdfs import Pdf


def test_a_path_bytes_and_a_file_give_the_same_blocks(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(data := b"a,b\n1,2\n")
    documents = [extract(source) for source in (path, str(path), data, io.BytesIO(data))]
    assert [document["source"] for document in documents] == ["a.csv", "a.csv", "", ""]
    assert all(document["blocks"] == documents[0]["blocks"] for document in documents)


def test_a_folder_and_an_oversized_file_are_refused(tmp_path, monkeypatch):
    with pytest.raises(FileAccessError, match="Cannot open"):
        extract(tmp_path)
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 3)
    with pytest.raises(LimitError, match="larger than"):
        extract(io.BytesIO(b"long enough"))


@pytest.mark.parametrize(
    ("pages", "numbers"),
    [
        ("1-2, 4", [1, 2, 4]), ("3–", [3, 4]), ("4;2-9", [2, 3, 4]), (" ", [1, 2, 3, 4]),
        ("All", [1, 2, 3, 4]), ("1 2", [1, 2]), ("1 - 2 4", [1, 2, 4]), ("2 to 3", [2, 3]),
        ("3-end", [3, 4]), (2, [2]), ([4, 1], [1, 4]), (range(2, 4), [2, 3]),
        ((1, "3-"), [1, 3, 4]),
    ],
)  # fmt: skip
def test_page_ranges_are_read_as_people_type_them(pages, numbers):
    pdf = Pdf()
    for _ in range(4):
        pdf.next_page()
    assert [page["number"] for page in pdf.read(pages=pages)["pages"]] == numbers


@pytest.mark.parametrize("pages", ["0", "3-1", "five", "5", "-", 0, -1, 1.5, True, [[1]]])
def test_a_range_that_makes_no_sense_is_refused(pages):
    with pytest.raises(OptionError):
        Options(pages=page_ranges(pages)).chosen_pages(4)
