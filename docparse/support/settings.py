"""How settings are read from the environment. Each part declares its own."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from docparse.errors import OptionError


def _fit_for_a_header(key: SecretStr) -> SecretStr:
    if not (key.get_secret_value().isascii() and key.get_secret_value().isprintable()):
        raise ValueError("a key is one line of ASCII")
    return key


Key = Annotated[SecretStr, AfterValidator(_fit_for_a_header)]


class Settings(BaseSettings):
    """The base of every group of settings. A blank variable counts as unset."""

    model_config = SettingsConfigDict(allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, values: dict[str, Any]) -> dict[str, str]:
        texts = {name: str(value).strip() for name, value in values.items() if value is not None}
        return {name: text for name, text in texts.items() if text}


T = TypeVar("T", bound=Settings)


def read_settings(kind: type[T]) -> T:
    """Reads a group of settings from the environment. An error names the variable."""
    try:
        return kind()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        raise OptionError(f"The setting {name} is wrong: {problem['msg']}.") from None
