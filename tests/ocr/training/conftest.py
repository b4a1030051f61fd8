from pathlib import Path

import pytest

from docparse.ocr.training import fonts, lines, text
from tests.ocr.printing import font

LATIN_MODERN_MATH = Path("/usr/share/texmf/fonts/opentype/public/lm-math")


@pytest.fixture
def small_world(monkeypatch):
    """One family, one language and small batches keep these runs short."""
    folder = Path(font(10, "LiberationSans-Regular").path).parent
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", [folder])
    monkeypatch.setattr(text, "_LANGUAGE_SHARES", {"ms": 1})
    monkeypatch.setattr(text, "_LOCALES", ["en_US"])
    monkeypatch.setattr(lines, "_COLUMNS_PER_BATCH", 2000)
    monkeypatch.setattr(lines, "_LINES_SORTED_TOGETHER", 30)


@pytest.fixture
def maths_font(small_world, monkeypatch):
    if not LATIN_MODERN_MATH.exists():
        pytest.skip("needs fonts-lmodern")
    monkeypatch.setattr(fonts, "SYSTEM_FOLDERS", [*fonts.SYSTEM_FOLDERS, LATIN_MODERN_MATH])
