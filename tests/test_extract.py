import io

import pytest

from docparse import extract, limits
from docparse.errors import FileAccessError, LimitError, OptionError
from docparse.options import Options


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
    [("1-2, 4", [1, 2, 4]), ("3–", [3, 4]), ("4;2-9", [2, 3, 4]), (" ", [1, 2, 3, 4])],
)
def test_page_ranges_are_read_as_people_type_them(pages, numbers):
    assert Options(pages=pages).chosen_pages(4) == numbers


@pytest.mark.parametrize("pages", ["0", "3-1", "1 2", "five", "5"])
def test_a_range_that_makes_no_sense_is_refused(pages):
    with pytest.raises(OptionError):
        Options(pages=pages).chosen_pages(4)
