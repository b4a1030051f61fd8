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


@pytest.mark.parametrize("login", ["sesame", "ada:", ":sesame"])
def test_half_a_login_stops_the_start_and_is_not_quoted(monkeypatch, login):
    monkeypatch.setenv("DOCPARSE_LOGIN", login)
    with pytest.raises(OptionError, match=r"DOCPARSE_LOGIN is wrong: write it as name:password\.$"):
        read_settings()
