"""How well extraction agrees with a table that the user typed."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from docparse.errors import DocparseError, FileAccessError, OptionError
from docparse.extract import extract
from docparse.fields.columns import NUMERIC, Columns, cell_key, heading_key
from docparse.fields.invoice.names import firm_key
from docparse.fields.invoice.vocabulary import Is, meaning
from docparse.fields.result import Result
from docparse.fields.typed import typed_date, typed_number
from docparse.language.currencies import codes_for
from docparse.language.dates import DateOrder, evident_order, find_dates
from docparse.language.numbers import decimal_mark

Truth = dict[str, dict[str, list[Any]]]  # file, column, its values down that file's rows


@dataclass
class Accuracy:
    """Counts of files and of right fields. As a string, it is the report."""

    files: int = 0
    to_review: int = 0
    failed: int = 0
    wrong_but_ok: int = 0
    compared: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)
    differences: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        def share(name: str, count: int, of: int) -> str:
            return f"{name:<{width}} {count / of:6.1%}  {count} of {of}"

        width = max(map(len, [*self.compared, "wrong but ok"]))
        lines = [share(name, self.right[name], count) for name, count in self.compared.items()]
        lines += [share("all fields", self.right.total(), self.compared.total()), ""]
        counts = {
            "to review": self.to_review,
            "failed": self.failed,
            "wrong but ok": self.wrong_but_ok,
        }
        lines += [share(name, count, self.files) for name, count in counts.items()]
        return "\n".join([*lines, "", *self.differences]).rstrip()


def read_truth(path: Path, columns: Columns, date_order: DateOrder | None) -> Truth:
    """Reads the user's table of right values.

    An empty cell is not checked. A row without a file goes on with the file above.
    """
    rows = [row for block in extract(path)["blocks"] for row in block.get("rows", ())]
    start = next((i for i, row in enumerate(rows) if "file" in map(heading_key, row)), None)
    header = list(map(heading_key, rows[start])) if start is not None else []
    names = ", ".join(columns.with_values)
    columns = replace(columns, header=[name for key in header if (name := columns.named(key))])
    known = {heading_key(name): name for name in columns.with_values}
    if start is None or not known:
        raise OptionError(f"{path} needs a column named file, and some of these: {names}.")
    body = [
        {key: _plain(text).removeprefix("'") for key, text in zip(header, row, strict=False)}
        for row in rows[start + 1 :]
        if list(map(heading_key, row)) != header
    ]
    cells = {key: [row.get(key, "") for row in body] for key in known if key in header}
    numbers = [text for key in cells if columns.kind(known[key]) in NUMERIC for text in cells[key]]
    dates = [
        d
        for key in cells
        if columns.kind(known[key]) == "date"
        for t in cells[key]
        for d in find_dates(t)
    ]
    mark, order = decimal_mark(numbers), evident_order(dates) or date_order
    truth: Truth = defaultdict(lambda: defaultdict(list))
    file, spellings = "", dict[str, str]()
    for row in body:
        file = spellings.setdefault(named.casefold(), named) if (named := row.get("file")) else file
        if meaning(file).has(Is.TOTAL) and "." not in file:
            continue  # the table's own sum
        for key in cells:
            if file and (text := row.get(key)):
                try:
                    truth[file][known[key]].append(
                        _typed(text, columns.kind(known[key]), mark, order)
                    )
                except ValueError as error:
                    raise OptionError(
                        f"{path}: {text!r}, the {known[key]} of {file}, {error}."
                    ) from None
    if not truth:
        raise OptionError(f"{path} has no entries; add a row for each file.")
    return truth


def locate(name: str, places: list[Path]) -> Path:
    """Finds a file by name among `places`, in them, or in their done/ and review/ folders."""
    wanted = Path(name.replace("\\", "/"))
    for place in places:
        folders = [place / inner / wanted.parent for inner in (".", "done", "review")]
        found = (
            [place] if place.is_file() else [f for d in folders if d.is_dir() for f in d.iterdir()]
        )
        alike = [file for file in found if _plain(file.name).casefold() == wanted.name.casefold()]
        if alike:
            file = min(alike, key=lambda file: file.name != wanted.name)
            stored = file.with_name(f"{file.name}.json")  # a watcher has parsed it already
            return stored if stored.is_file() else file
    raise FileAccessError("It was not found; name its folder after the other arguments.")


def measure(
    truth: Truth, columns: Columns, read: Callable[[str], list[Result] | DocparseError]
) -> Accuracy:
    """Compares what `read` gives for each file with the truth, column by column."""
    accuracy = Accuracy(files=len(truth))
    columns = replace(columns, header=list({name: 0 for one in truth.values() for name in one}))
    for file, wanted in truth.items():
        results = read(file)
        accuracy.compared.update(wanted.keys())
        if isinstance(results, DocparseError):
            accuracy.failed += 1
            accuracy.differences.append(f"{file}: {results}")
            continue
        rows, is_wrong = [row for result in results for row in columns.rows(file, result)], False
        for name, values in wanted.items():
            got = [row[name] for row in rows if row[name] is not None]
            if name not in columns.of_items:
                values, got = list(dict.fromkeys(values)), list(dict.fromkeys(got))
            bag = Counter if name in columns.of_items else set
            if bag(_comparable(name, v) for v in values) == bag(_comparable(name, v) for v in got):
                accuracy.right[name] += 1
            else:
                is_wrong = True
                given, typed = (" | ".join(map(str, one)) or "nothing" for one in (got, values))
                accuracy.differences.append(f"{file}: {name} is {given}, not {typed}.")
        is_ok = all(result["status"] == "ok" for result in results)
        accuracy.to_review += not is_ok
        accuracy.wrong_but_ok += is_wrong and is_ok
    return accuracy


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _typed(text: str, kind: str, mark: str | None, order: DateOrder | None) -> Any:
    if kind in NUMERIC:
        return typed_number(text, mark, kind)
    return typed_date(text, order) if kind == "date" else text


def _comparable(column: str, value: Any) -> Any:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return round(value, 6)
    text = str(value)
    if column == "vendor":
        text = firm_key(text)
    elif column == "currency":
        text = codes_for(text)[0]
    return cell_key(text)
