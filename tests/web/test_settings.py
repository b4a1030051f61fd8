import pytest

from docparse.errors import OptionError
from docparse.web.settings import read_settings


def test_a_wrong_setting_is_named_in_one_line(monkeypatch):
    monkeypatch.setenv("MAX_FILE_SIZE_MB", "plenty")
    with pytest.raises(OptionError, match=r"^The setting MAX_FILE_SIZE_MB is wrong: .*number.*$"):
        read_settings()


def test_an_empty_setting_is_an_absent_one(monkeypatch):
    monkeypatch.setenv("API_TOKEN", "")
    monkeypatch.setenv("MAX_FILE_SIZE_MB", "")
    settings = read_settings()
    assert (settings.api_token, settings.max_file_bytes) == (None, 40 * 1024**2)
