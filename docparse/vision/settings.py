"""The vision model's settings, read from the environment. docs/vision.md describes them."""

from importlib.util import find_spec

from pydantic import AnyHttpUrl, Field

from docparse.errors import MissingProgramError, OptionError
from docparse.support.settings import Key, Settings, read_settings


class VisionSettings(Settings):
    """Which vision model is asked, and about what."""

    gemini_api_key: Key | None = None
    gemini_model: str = "gemini-3.8-flash"
    server_url: AnyHttpUrl | None = Field(default=None, alias="DOCPARSE_VLM_URL", repr=False)
    server_model: str | None = Field(default=None, alias="DOCPARSE_VLM_MODEL")
    server_key: Key | None = Field(default=None, alias="DOCPARSE_VLM_KEY")
    timeout: float = Field(default=120, gt=0, le=86_400, alias="GEMINI_TIMEOUT")
    page_concurrency: int = Field(default=8, gt=0, le=64, alias="GEMINI_CONCURRENCY")
    figure_concurrency: int = Field(default=8, gt=0, le=64, alias="GEMINI_IMAGE_CONCURRENCY")
    render_dpi: float = Field(default=200, ge=36, le=600)
    transcribe_images: bool = False
    min_pixels: int = Field(default=150, ge=0, alias="IMAGE_TRANSCRIPTION_MIN_PX")
    min_share: float = Field(default=0.02, ge=0, le=1, alias="IMAGE_TRANSCRIPTION_MIN_AREA_RATIO")
    max_figures: int = Field(default=50, ge=0, alias="MAX_IMAGE_TRANSCRIPTIONS")

    @property
    def model(self) -> str | None:
        """The name of the model in use, if any.

        A server wins over Gemini, so a stray key sends nothing.
        """
        if self.server_url:
            return self.server_model
        return self.gemini_model if self.gemini_api_key else None


def read_vision_settings() -> VisionSettings:
    """Reads the settings. Raises if they name a model that cannot be asked."""
    settings = read_settings(VisionSettings)
    if settings.server_url and not settings.server_model:
        raise OptionError("DOCPARSE_VLM_URL is set; set DOCPARSE_VLM_MODEL to a model it serves.")
    if settings.model and not settings.server_url and not _has_sdk():
        raise MissingProgramError("Gemini needs docparse's `vlm` extra; install it.")
    return settings


def _has_sdk() -> bool:
    return bool(find_spec("google") and find_spec("google.genai"))
