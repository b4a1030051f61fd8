"""`docparse fields`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from docparse.errors import DocparseError, OptionError

if TYPE_CHECKING:
    from docparse.fields.extraction import Extraction
    from docparse.fields.result import Result

REVIEW_EXIT_CODE = 9

SchemaOption = Annotated[
    Path | None, Option(metavar="FILE", help="A JSON Schema, for a language model to fill in.")
]
DateOrderOption = Annotated[
    Literal["dmy", "mdy", "ymd"] | None,
    Option(case_sensitive=False, help="How to read 03/04/25 where the document does not show it."),
]
LlmOption = Annotated[
    bool, Option("--llm", help="Let the language model try the invoices that would go to review.")
]
PromptOption = Annotated[Path | None, Option(metavar="FILE", help="Your own prompt for the model.")]
PasswordOption = Annotated[
    str | None, Option(envvar="DOCPARSE_PASSWORD", help="For encrypted files.")
]


def fields(
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE", help="Documents, or their stored JSON.")
    ] = None,
    schema: SchemaOption = None,
    date_order: DateOrderOption = None,
    llm: LlmOption = False,
    prompt: PromptOption = None,
    password: PasswordOption = None,
    check: Annotated[
        Path | None, Option(metavar="TRUTH.csv", help="Measure against your own entries.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit with 9 if any needs review.")] = False,
) -> None:
    """Read an invoice's fields, or those of a JSON Schema, each with its evidence."""
    from docparse.fields.extraction import Extraction
    from docparse.fields.files import read_document

    extraction = Extraction.of(schema, date_order, llm, prompt=prompt)
    if check:
        return _check(check, files or [], extraction, password)
    if not files:
        raise OptionError("Name a document, or give --check a table of your own entries.")
    exit_code, needs_review = 0, False
    for file in files:
        try:
            result = extraction.apply(read_document(file, password))
        except DocparseError as error:
            print(f"error: {f'{file}: ' if files[1:] else ''}{error}", file=sys.stderr)
            exit_code = exit_code or error.exit_code
            continue
        if files[1:]:
            print(json.dumps({"file": str(file), **result}, ensure_ascii=False), flush=True)
        else:
            print(json.dumps(result, ensure_ascii=False, indent=2))
        needs_review = needs_review or result["status"] == "review"
    raise Exit(exit_code or (REVIEW_EXIT_CODE if strict and needs_review else 0))


def _check(table: Path, places: list[Path], extraction: "Extraction", password: str | None) -> None:
    from docparse.fields.accuracy import locate, measure, read_truth
    from docparse.fields.columns import Columns
    from docparse.fields.files import read_document

    def read(name: str) -> "Result | DocparseError":
        try:
            document = read_document(locate(name, [*places, table.parent]), password)
        except DocparseError as error:
            return error
        return extraction.apply(document)

    columns = Columns.of(extraction.schema)
    print(measure(read_truth(table, columns, extraction.date_order), columns, read))
