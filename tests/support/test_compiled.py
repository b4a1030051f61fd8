import runpy
import shutil

import pytest

from docparse import extract, readers
from docparse.support import compiled
from tests.pdfs import Pdf, prose, texts


def test_an_edit_changes_the_name_of_the_library_that_is_used(tmp_path):
    (tmp_path / "support").mkdir()
    library_name = runpy.run_path(shutil.copy(compiled.__file__, tmp_path / "support"))[
        "library_name"
    ]
    (tmp_path / "page.py").write_text("ASCENT = 0.8")
    before = library_name()
    (tmp_path / "notes.txt").write_text("no source")
    assert library_name() == before
    (tmp_path / "page.py").write_text("ASCENT = 0.7")
    assert library_name() != before


def test_the_source_reads_a_file_on_which_compiled_code_fails(monkeypatch):
    def fail(*_):
        raise TypeError("int object expected; got numpy.int64")

    pdf = Pdf()
    pdf.paragraph(72, 100, prose(30))
    monkeypatch.setattr(readers, "_read", fail)
    monkeypatch.setattr(compiled, "library", lambda: compiled)
    with pytest.warns(RuntimeWarning, match="compiled code failed"):
        assert texts(extract(pdf.data())) == [prose(30)]
