"""The server's settings, read from the environment. docs/space.md describes them."""

import logging
from functools import cached_property
from pathlib import Path

from pydantic import Field, IPvAnyNetwork, SecretStr, field_validator
from pydantic_core import PydanticCustomError

from docparse.errors import LimitError, MissingProgramError
from docparse.support import settings as environment
from docparse.vision.settings import read_vision_settings

_VISION_SHARE = 0.8  # of a worker's time limit


class ServerSettings(environment.Settings):
    """A field for each environment variable."""

    api_token: SecretStr | None = None
    login: SecretStr | None = Field(default=None, alias="DOCPARSE_LOGIN")
    max_file_size_mb: float = Field(default=40, gt=0)
    images_scale: float = Field(default=2.0, gt=0, le=10)
    cpu_cores: float | None = None  # a Space's share; os.cpu_count() tells its host's
    mcp_server: bool = Field(default=False, alias="GRADIO_MCP_SERVER")
    temp_dir: Path | None = Field(default=None, alias="GRADIO_TEMP_DIR")
    space_id: str | None = None
    space_host: str | None = None  # a Space's own addresses, with commas between them
    workers: int = Field(default=2, gt=0, alias="DOCPARSE_WORKERS")
    queue_size: int = Field(default=16, ge=0, alias="DOCPARSE_QUEUE_SIZE")
    timeout_seconds: float = Field(default=600, gt=0, alias="DOCPARSE_TIMEOUT_SECONDS")
    memory_mb: int = Field(default=4096, gt=0, alias="DOCPARSE_MEMORY_MB")
    keep_seconds: float = Field(default=900, gt=0, alias="DOCPARSE_KEEP_SECONDS")
    allowed_network: IPvAnyNetwork | None = Field(default=None, alias="DOCPARSE_ALLOWED_NETWORK")
    vlm_on_page: bool = Field(default=False, alias="DOCPARSE_VLM_ON_PAGE")

    @field_validator("login")
    @classmethod
    def _has_both_halves(cls, login: SecretStr | None) -> SecretStr | None:
        if login and not all(login.get_secret_value().partition(":")):
            raise PydanticCustomError("login", "write it as name:password")
        return login

    @property
    def credentials(self) -> tuple[str, str] | None:
        if not self.login:
            return None
        name, _, password = self.login.get_secret_value().partition(":")
        return name.strip(), password

    @cached_property
    def vision_model(self) -> str | None:
        try:
            return read_vision_settings().model
        except MissingProgramError as error:  # the key may be meant for another program
            logging.getLogger(__name__).warning("No vision model is used: %s", error)
            return None

    @property
    def page_vision_model(self) -> str | None:
        return self.vision_model if self.vlm_on_page else None

    @property
    def may_ask_vision_model(self) -> bool:
        return bool(self.vision_model and (self.api_token or self.vlm_on_page))

    @property
    def vision_seconds(self) -> float:
        """The time for a vision model: under the worker's limit, so that the local reading is
        kept."""
        return _VISION_SHARE * self.timeout_seconds

    @property
    def max_file_bytes(self) -> int:
        return int(self.max_file_size_mb * 1024**2)

    def too_large(self) -> LimitError:
        """Returns the error for a file past the limit."""
        return LimitError(
            f"The file is larger than {self.max_file_size_mb:g} MB; split it into smaller ones."
        )


def read_settings() -> ServerSettings:
    """Returns the settings, or raises an error that names the wrong one."""
    settings = environment.read_settings(ServerSettings)
    _ = settings.vision_model  # a wrong setting of its own stops the start too
    return settings
