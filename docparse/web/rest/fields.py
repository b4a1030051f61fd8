"""What a caller may send."""

from typing import Literal

from fastapi import UploadFile
from pydantic import BaseModel, Field, field_validator

from docparse.errors import OptionError
from docparse.options import Changes
from docparse.writers.output import Format


class ParseFields(BaseModel):
    """The fields that both parse routes take."""

    output_format: Literal["markdown", Format] = Field(
        "markdown",
        description="`json` also fills `json_content`; any other adds a key of its name.",
    )
    start_page: int = Field(0, ge=0, lt=10**8, description="Counted from 0.")
    end_page: int | None = Field(None, ge=0, lt=10**8, description="From 0, inclusive.")
    include_images: bool = Field(False, description="Fill `images_zip`.")
    images_scale: float | None = Field(None, gt=0, le=10, description="Pixels per point.")
    transcribe_images: bool | None = Field(None, description="Needs a vision model.")
    password: str | None = Field(None, description="For an encrypted file.")
    include_words: bool = Field(False, description="Give each word's box in `json_content`.")
    include_lines: bool = Field(True, description="Give each page's lines in `json_content`.")
    hidden: bool = Field(False, description="Give text that a person cannot see, as notes.")
    changes: Changes = Field("accept", description="`show` marks deleted and inserted text.")
    attachments: bool = Field(True, description="Read the files within the file.")

    @field_validator("output_format", mode="before")
    @classmethod
    def _as_people_type_it(cls, name: object) -> object:
        return name.strip().lower() if isinstance(name, str) else name

    def format(self) -> Format:
        """Returns the output format as the writers name it."""
        return "md" if self.output_format == "markdown" else self.output_format

    def page_range(self) -> str | None:
        """Returns the pages as `extract` takes them, counted from 1."""
        if self.end_page is None:
            return f"{self.start_page + 1}-" if self.start_page else None
        if self.end_page < self.start_page:
            raise OptionError("end_page is before start_page; both count from 0.")
        return f"{self.start_page + 1}-{self.end_page + 1}"


class UploadFields(ParseFields):
    file: UploadFile


class UrlFields(ParseFields):
    url: str = Field(description="An http or https address of the file.")
