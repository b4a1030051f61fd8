import pytest
from typer.testing import CliRunner

from docparse.cli import app
from docparse.errors import MissingProgramError, OptionError
from docparse.web.settings import read_settings
from tests.vision.samples import FAITHFUL, picture, table_page


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("DOCPARSE_VLM_URL", "", "No vision model is set up"),
        ("DOCPARSE_VLM_URL", "not an address", "The setting DOCPARSE_VLM_URL is wrong"),
        ("DOCPARSE_VLM_MODEL", "", "set DOCPARSE_VLM_MODEL"),
        ("DOCPARSE_VLM_KEY", "sécret", "The setting DOCPARSE_VLM_KEY is wrong"),
        ("GEMINI_TIMEOUT", "soon", "The setting GEMINI_TIMEOUT is wrong"),
        ("RENDER_DPI", "0", "The setting RENDER_DPI is wrong"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)
    with pytest.raises(OptionError, match=message) as caught:
        table_page().read(vlm=True)
    assert "\n" not in str(caught.value)
    assert "sécret" not in str(caught.value)


def test_describing_figures_needs_vlm():
    with pytest.raises(OptionError, match="turn on vlm"):
        table_page().read(transcribe_images=True)


def test_ones_own_server_wins_over_a_gemini_key(model, monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "for-something-else")
    table_page().read(vlm=True)
    [request] = model.requests
    assert request.path == "/v1/chat/completions"
    assert "for-something-else" not in str(request.headers)


@pytest.mark.parametrize("api", ["gemini"])
def test_without_the_extra_the_library_refuses_and_the_server_goes_on(monkeypatch, caplog):
    monkeypatch.setattr("docparse.vision.settings.find_spec", lambda name: None)
    with pytest.raises(MissingProgramError, match="`vlm` extra"):
        table_page().read(vlm=True)
    assert read_settings().vision_model is None
    assert "`vlm` extra" in caplog.text


def test_the_page_uses_the_model_only_if_its_owner_says_so(monkeypatch):
    monkeypatch.delenv("DOCPARSE_VLM_ON_PAGE", raising=False)
    assert (read_settings().vision_model, read_settings().page_vision_model) == ("local-eyes", None)
    monkeypatch.setenv("DOCPARSE_VLM_ON_PAGE", "true")
    assert read_settings().page_vision_model == "local-eyes"


def test_the_command_line_has_both_passes(model, tmp_path, monkeypatch):
    monkeypatch.delenv("RENDER_DPI")
    picture(pdf := table_page(), 72, 300, 300, 200)
    (file := tmp_path / "a.pdf").write_bytes(pdf.data())
    model.answers(FAITHFUL, "A map.")
    result = CliRunner().invoke(app, ["extract", str(file), "--vlm", "--transcribe-images"])
    assert (result.exit_code, len(model.requests)) == (0, 2)
    assert "> **Figure (page 1):** A map." in result.stdout
