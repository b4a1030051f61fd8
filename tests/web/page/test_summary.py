from types import SimpleNamespace

from docparse.web.log import Work
from docparse.web.page.summary import summarise


def test_it_tells_how_pages_were_read_and_which_are_in_doubt():
    pages = [
        {"number": 4, "source": "text-layer"},
        {"number": 5, "source": "ocr", "confidence": 0.98},
        {"number": 6, "source": "ocr", "confidence": 0.4},
    ]
    work, tables = Work("pdf", 3, {"read": 1.5}), SimpleNamespace(count=1)
    summary = summarise(SimpleNamespace(pages=pages, work=work, tables=tables))
    assert summary.facts == ["3 pages", "2 by OCR", "1 from the text layer", "1 table", "1.50 s"]
    assert summary.doubt == "low confidence on page 6"
