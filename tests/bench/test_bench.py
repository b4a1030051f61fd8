import json

import pytest
from reportlab.pdfgen.canvas import Canvas
from typer.testing import CliRunner

from docparse.bench import press, scores
from docparse.bench.pages import measure_pdfs
from docparse.cli import app
from docparse.errors import MissingProgramError, OptionError
from docparse.options import Options
from tests.ocr.printing import LETTER


def test_the_report_shows_a_trained_model_far_ahead_of_the_control(tmp_path):
    canvas = Canvas(str(tmp_path / "letter.pdf"), (400, 200))
    for row, line in enumerate(LETTER):
        canvas.drawString(30, 170 - 16 * row, line)
    canvas.save()
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-")
    arguments = ["--output", tmp_path / "out", "--pdfs", tmp_path, "--lines", 20, "--pages", 1]
    result = CliRunner().invoke(
        app, ["bench", "--only", "ocr", *map(str, arguments)], catch_exceptions=False
    )
    report = json.loads((tmp_path / "out/report.json").read_text())["ocr"]
    assert "clean lines" in result.stdout
    for test in ("clean_lines", "degraded_lines", "clean_pages", "scanned_pages"):
        assert report[test]["character_error_rate"] < 0.03
    assert report["scanned_pages"]["headings_found"] == 1
    assert report["scanned_pages"]["cells_exact"] > 0.9
    assert report["pdfs"]["median_word_f1"] > 0.97
    assert report["pdfs"]["skipped"] == ["broken.pdf"]
    assert report["untrained_control"]["line_error_rate"] > 0.9
    assert report["untrained_control"]["character_error_rate"] > 0.9


def test_a_folder_without_pdfs_is_refused(tmp_path):
    with pytest.raises(OptionError, match="no PDF"):
        measure_pdfs(Options(), tmp_path)


def test_a_missing_font_names_its_package():
    with pytest.raises(MissingProgramError, match="fonts-crosextra-absent"):
        press.font("Absent", "Regular", 12)


def test_scores_count_what_they_say():
    assert scores.error_rate([("abcd", "abd"), ("efgh", "efgh")]) == 1 / 8
    assert scores.word_f1("Café, one two", "two ONE cafe") == pytest.approx(2 / 3)
    shifted = {"type": "table", "rows": [["a", "b"], ["d", "c"]]}
    assert scores.cells_exact([["a", "b"], ["c", "d"]], [shifted]) == 2
    blocks = [{"type": "heading", "text": "Costs"}, {"type": "paragraph", "text": "Risks"}]
    assert scores.headings_found(["Costs", "Risks"], blocks) == 1
