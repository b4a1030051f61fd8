"""`docparse fields`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from docparse.cli.shared_options import PasswordOption
from docparse.cli.terminal import print_result, tell, tell_error
from docparse.errors import NEEDS_REVIEW_EXIT_CODE, DocparseError, OptionError
from docparse.support.saving import save

if TYPE_CHECKING:
    from docparse.fields.columns import Columns
    from docparse.fields.extraction import Extraction
    from docparse.fields.result import Result


SchemaOption = Annotated[
    Path | None, Option(metavar="FILE", help="A JSON Schema, for a language model to fill in.")
]
DateOrderOption = Annotated[
    Literal["dmy", "mdy", "ymd"] | None,
    Option(case_sensitive=False, help="How to read 03/04/25 where the document does not show it."),
]
CurrencyOption = Annotated[
    str | None, Option(metavar="CODE", help="Where the document names none, or only $ or kr.")
]
RowsOption = Annotated[
    Literal["items", "invoices"] | None,
    Option(case_sensitive=False, help="A row for each item (the default) or for each invoice."),
]
ColumnsOption = Annotated[
    str | None, Option(metavar="A,B,…", help="The table's columns, such as vendor,net,tax.")
]
LlmOption = Annotated[
    bool, Option("--llm", help="Let the language model try the invoices that would go to review.")
]
PromptOption = Annotated[Path | None, Option(metavar="FILE", help="Your own prompt for the model.")]


def fields(
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE", help="Documents, or their stored JSON.")
    ] = None,
    output_format: Annotated[
        Literal["json", "csv", "xlsx"] | None,
        Option("--format", "-f", case_sensitive=False, help="Default: by -o's suffix, else json."),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
    rows: RowsOption = None,
    columns: ColumnsOption = None,
    schema: SchemaOption = None,
    date_order: DateOrderOption = None,
    currency: CurrencyOption = None,
    llm: LlmOption = False,
    prompt: PromptOption = None,
    password: PasswordOption = None,
    check: Annotated[
        Path | None, Option(metavar="TRUTH.csv", help="Measure against your own entries.")
    ] = None,
    strict: Annotated[bool, Option("--strict", help="Exit with 9 if any needs review.")] = False,
) -> None:
    """Read an invoice's fields, or those of a JSON Schema, each with its evidence."""
    from docparse.extract import extract
    from docparse.fields.extraction import Extraction

    extraction = Extraction.of(schema, date_order, llm, prompt=prompt, currency=currency)
    if check:
        return _check(check, files or [], extraction, password)
    if not files:
        raise OptionError("Name a document, or give --check a table of your own entries.")
    chosen = output_format or _format_for(output, is_table=bool(rows or columns))
    layout = columns_of(extraction, rows, columns, with_status=True)
    if chosen == "xlsx" and not output:
        raise OptionError("A workbook needs a file; add -o invoices.xlsx.")
    if output and any(output.resolve() == file.resolve() for file in files):
        raise OptionError(f"{output} is one of the documents; give -o another name.")
    exit_code, named, lines = 0, [], []
    for file in files:
        try:
            results = extraction.apply_to_each(extract(file, password=password))
        except DocparseError as error:
            tell_error(error, f"{file}: " if files[1:] else "")
            exit_code = exit_code or error.exit_code
            continue
        named += [(str(file), result) for result in results]
        lines.append(_as_json(str(file), results, is_alone=not files[1:]))
        if chosen == "json" and not output:
            print_result(lines[-1])
    doubtful = [(name, result) for name, result in named if result["status"] == "review"]
    if chosen != "json" and named:
        _write_table(chosen, named, layout, output)
        for name, result in doubtful:
            tell(f"review: {name}: {result['problems'][0]}")
    elif output and named:
        save(output, "".join(lines).encode(errors="replace"))
    raise Exit(exit_code or (NEEDS_REVIEW_EXIT_CODE if strict and doubtful else 0))


def columns_of(
    extraction: "Extraction",
    rows: Literal["items", "invoices"] | None,
    columns: str | None,
    with_status: bool = False,
) -> "Columns":
    """The table's columns, as `--rows` and `--columns` choose them."""
    from docparse.fields.columns import Columns

    names = None if columns is None else columns.replace(";", ",").split(",")
    return Columns.of(extraction.schema, rows=rows, names=names, with_status=with_status)


def _format_for(output: Path | None, is_table: bool) -> str:
    suffix = output.suffix.lower()[1:] if output else ""
    return suffix if suffix in ("json", "csv", "xlsx") else "csv" if is_table else "json"


def _as_json(file: str, results: "list[Result]", is_alone: bool) -> str:
    """A lone result as indented JSON; several as JSON Lines, each with its `file`."""
    if is_alone and not results[1:]:
        return json.dumps(results[0], ensure_ascii=False, indent=2) + "\n"
    return "".join(json.dumps({"file": file, **one}, ensure_ascii=False) + "\n" for one in results)


def _write_table(
    chosen: str, named: "list[tuple[str, Result]]", layout: "Columns", output: Path | None
) -> None:
    from docparse.fields.export import to_csv, to_xlsx

    content = (to_xlsx if chosen == "xlsx" else to_csv)(named, layout)
    if output:
        save(output, content)
    else:
        print_result(content.decode("utf-8-sig"))


def _check(table: Path, places: list[Path], extraction: "Extraction", password: str | None) -> None:
    """Prints how well the results agree with the user's table."""
    from docparse.extract import extract
    from docparse.fields.accuracy import locate, measure, read_truth
    from docparse.fields.columns import Columns

    def read(name: str) -> "list[Result] | DocparseError":
        try:
            document = extract(locate(name, [*places, table.parent]), password=password)
        except DocparseError as error:
            return error
        return extraction.apply_to_each(document)

    columns = Columns.of(extraction.schema)
    print(measure(read_truth(table, columns, extraction.date_order), columns, read))
