"""What a caller may send."""

from typing import Literal

from fastapi import UploadFile
from pydantic import BaseModel, Field

from docparse.errors import OptionError


class ParseFields(BaseModel):
    output_format: Literal["markdown", "json"] = Field(
        "markdown", description="`json` also fills `json_content`."
    )
    start_page: int = Field(0, ge=0, lt=10**8, description="Counted from 0.")
    end_page: int | None = Field(None, ge=0, lt=10**8, description="From 0, inclusive.")
    include_images: bool = Field(False, description="Fill `images_zip`.")
    images_scale: float | None = Field(None, gt=0, le=10, description="Pixels per point.")
    transcribe_images: bool | None = Field(None, description="Needs a vision model.")
    password: str | None = Field(None, description="For an encrypted file.")

    def page_range(self) -> str | None:
        """As `extract` wants it: counted from 1."""
        if self.end_page is None:
            return f"{self.start_page + 1}-" if self.start_page else None
        if self.end_page < self.start_page:
            raise OptionError("end_page is before start_page; both count from 0.")
        return f"{self.start_page + 1}-{self.end_page + 1}"


class UploadFields(ParseFields):
    file: UploadFile


class UrlFields(ParseFields):
    url: str = Field(description="An http or https address of the file.")
