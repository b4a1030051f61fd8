import gc

import pytest

from docparse import DocparseError, extract
from tests.pdfs import Pdf


def test_the_collector_waits_while_pages_are_read_and_is_left_as_it_was():
    before, seen = gc.get_threshold(), []
    (pdf := Pdf()).text(72, 200, "Tide tables")
    pdf.read(progress=lambda *_: seen.append(gc.get_threshold()))
    with pytest.raises(DocparseError):
        extract(b"%PDF-1.7 and no more")
    assert seen[-1] > before == gc.get_threshold()
