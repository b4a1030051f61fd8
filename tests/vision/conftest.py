import pytest
import tenacity

from docparse.vision.settings import VisionSettings
from tests.vision.mock_model import running_model


@pytest.fixture
def api():
    return "openai"


@pytest.fixture(autouse=True)
def model(api, monkeypatch):
    """Every test here has a mock of its own, and no setting that could lead anywhere else."""
    for name, field in VisionSettings.model_fields.items():
        monkeypatch.delenv(field.alias or name.upper(), raising=False)
    monkeypatch.setenv("RENDER_DPI", "36")  # for speed
    monkeypatch.setattr("docparse.llm.retries.PAUSE", tenacity.wait_none())
    with running_model() as model:
        for name, value in model.settings(api).items():
            monkeypatch.setenv(name, value)
        yield model
