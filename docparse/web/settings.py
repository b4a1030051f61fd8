"""The server's settings, read from the environment. docs/space.md describes them."""

from pydantic import Field, IPvAnyNetwork, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from docparse.errors import LimitError, OptionError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, allow_inf_nan=False)

    api_token: SecretStr | None = None
    max_file_size_mb: float = Field(default=40, gt=0)
    images_scale: float = Field(default=2.0, gt=0, le=10)
    cpu_cores: float | None = None  # a Space's share; os.cpu_count() tells its host's
    mcp_server: bool = Field(default=False, alias="GRADIO_MCP_SERVER")
    workers: int = Field(default=2, gt=0, alias="DOCPARSE_WORKERS")
    queue_size: int = Field(default=16, ge=0, alias="DOCPARSE_QUEUE_SIZE")
    timeout_seconds: float = Field(default=600, gt=0, alias="DOCPARSE_TIMEOUT_SECONDS")
    memory_mb: int = Field(default=4096, gt=0, alias="DOCPARSE_MEMORY_MB")
    keep_seconds: float = Field(default=900, gt=0, alias="DOCPARSE_KEEP_SECONDS")
    allowed_network: IPvAnyNetwork | None = Field(default=None, alias="DOCPARSE_ALLOWED_NETWORK")

    @property
    def max_file_bytes(self) -> int:
        return int(self.max_file_size_mb * 1024**2)

    def too_large(self) -> LimitError:
        return LimitError(
            f"The file is larger than {self.max_file_size_mb:g} MB; split it into smaller ones."
        )


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        raise OptionError(f"The setting {name} is wrong: {problem['msg']}.") from None
