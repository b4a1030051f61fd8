"""A table's cells as values, each read by what its row, its column and its document show."""

import re
from collections.abc import Iterator
from itertools import chain, takewhile

from docparse.document import Block, Value
from docparse.language.amounts import Amount, amount_of, is_dash
from docparse.support.memo import Memo
from docparse.values import codes
from docparse.values.marks import Hints, likely_mark, mark_of_money, proven_mark

_IN_BRACKETS = re.compile(r"\((?:%|S\.?[DE]\.?M?)\)$")
_MOST_HEADER_ROWS = 6  # rows of a header that are checked for amounts

Column = dict[int, Amount]  # by row


class Numbers:
    """The cells of one table that hold a quantity."""

    def __init__(self, table: Block) -> None:
        self.table = table
        self.texts = without_calls(table)
        self.header_rows = header_count(table)
        width = max(map(len, self.texts), default=0)
        found = [self._column(index) for index in range(width)]
        self._drop_by_row(found)
        self.columns = [self._quantities(index, column) for index, column in enumerate(found)]

    def evidence(self) -> Iterator[Amount]:
        """Yields the numbers that may show the table's decimal mark.

        The first column is left out if there are others, since 1.1 there may count the rows.
        """
        for column in self.columns[len(self.columns) > 1 :]:
            yield from column.values()

    def values(self, of_document: str, hints: Hints) -> list[list[Value]]:
        """The grid of values, given the decimal mark that the document proves, if any."""
        values: list[list[Value]] = [list(row) for row in self.table["rows"]]
        distinct = set(chain.from_iterable(self.table["rows"]))
        if empty := {text for text in distinct if not text or is_dash(text)}:
            for cells in values:
                if not empty.isdisjoint(cells):
                    cells[:] = [None if text in empty else text for text in cells]
        amounts = list(self.evidence())
        is_mixed = len({amount.mark for amount in amounts} - {""}) > 1
        usual = proven_mark(amounts) or ("" if is_mixed else of_document)
        of_money = mark_of_money(a for a in amounts if a.is_ambiguous and "," in a.digits)
        uses_commas = sum("," in amount.digits for amount in amounts) > len(amounts) / 10
        for index, column in enumerate(self.columns):
            own = proven_mark(column.values())
            if not own and not any(amount.mark for amount in column.values()):
                own = usual or likely_mark(list(column.values()), hints, of_money)
            points = _in_points(column, own, self.columns)
            strays = _misread(column) if self.table["source"] == "ocr" else ()
            for row, amount in column.items():
                are_two = uses_commas and own == "." and " " in amount.digits
                if (own or not amount.is_ambiguous) and row not in strays and not are_two:
                    values[row][index] = amount.number(own, amount.is_percent and row not in points)
        return values

    def _column(self, index: int) -> Column:
        if index == 0 and self.table["type"] == "figure":
            return {}  # a chart's categories
        column, numbers = {}, Memo(_number_in)
        for number, row in enumerate(self.texts[self.header_rows :], self.header_rows):
            if index < len(row) and (text := row[index]):
                # Filings in HTML hang the closing bracket in a cell of its own.
                if "(" in text and ")" not in text and index + 1 < len(row):
                    text += ")" * row[index + 1].startswith(")")
                if amount := numbers[text]:
                    column[number] = amount
        return column

    def _drop_by_row(self, columns: list[Column]) -> None:
        """Drops rows of years, a code after its label, and standard errors under estimates."""
        unwanted, errors = [], []
        above: list[Amount] = []
        for number in range(self.header_rows, len(self.texts)):
            row = [column[number] for column in columns if number in column]
            label = self.texts[number][0] if row else ""
            if codes.is_row_of_years(row) or (
                label and all(map(codes.could_be_a_code, row)) and self._is_code(label, row)
            ):
                unwanted.append(number)
            elif row and not label and _are_errors(row, above):
                errors.append(number)
            above = row
        for number in unwanted + (errors if len(errors) > 1 else []):
            for column in columns:
                column.pop(number, None)

    def _is_code(self, label: str, row: list[Amount]) -> bool:
        is_pair = len(self.texts[0]) == 2 and len(label) > len("No")
        return (is_pair or all(map(codes.is_year, row))) and codes.names_a_code(label)

    def _quantities(self, index: int, column: Column) -> Column:
        if not column or self.table["type"] == "figure":
            return column
        texts = [row[index] if index < len(row) else "" for row in self.texts]
        header = next(filter(None, reversed(texts[: self.header_rows])), "")
        if _IN_BRACKETS.search(header) and all(a.is_bracketed for a in column.values()):
            return {}
        texts[: self.header_rows] = [""] * self.header_rows
        column = codes.quantities(" ".join(header.split()), texts, column)
        # 1.2 billion and 300 million cannot be added as they stand.
        scales = {amount.scale for amount in column.values()}
        return {r: a for r, a in column.items() if not a.is_magnitude or len(scales) == 1}


def _number_in(text: str) -> Amount | None:
    return amount if (amount := amount_of(text)) and codes.can_be_a_number(amount) else None


def without_calls(table: Block) -> list[list[str]]:
    """The rows, less the raised marks after a number that call a note."""
    rows = table["rows"]
    for cell in table.get("cells", ()):
        text = rows[cell["row"]][cell["column"]]
        raised = [span for span in cell.get("spans", ()) if span["style"] in ("sup", "sub")]
        if not raised or not amount_of(kept := text[: min(s["start"] for s in raised)]):
            continue
        if rows is table["rows"]:
            rows = [list(row) for row in rows]
        rest = [
            char
            for at, char in enumerate(text[len(kept) :], len(kept))
            if not any(span["start"] <= at < span["end"] for span in raised)
        ]
        is_power = kept == "10" and not any("footnote" in span for span in raised)
        rows[cell["row"]][cell["column"]] = (
            f"{kept}^" if is_power else kept.rstrip() + "".join(rest).strip(" ,")
        )
    return rows


def header_count(table: Block) -> int:
    """The table's header rows, less any that evidently hold amounts."""
    count = table.get("header_rows", int(table["type"] == "figure"))
    if table["type"] == "figure" or "sheet" in table:
        return count
    for number, row in enumerate(without_calls(table)[: min(count, _MOST_HEADER_ROWS)]):
        cells = [text for text in row[1:] if text and not is_dash(text)]
        amounts = [a for a in filter(None, map(amount_of, cells)) if not codes.is_year(a)]
        if 2 * len(amounts) > len(cells) and (len(row) == 2 or _are_data(amounts)):
            return number
    return count


def _are_data(amounts: list[Amount]) -> bool:
    """Whether these are amounts.

    Numbers that head columns are plain, and come in order or over again.
    """
    if any(a.currency or a.is_ambiguous or "," in a.digits for a in amounts):
        return True
    sizes = list(dict.fromkeys(abs(amount.number(".")) for amount in amounts))
    return sizes not in (sorted(sizes), sorted(sizes, reverse=True))


def _are_errors(row: list[Amount], above: list[Amount]) -> bool:
    return (
        all(a.is_bracketed and "." in a.digits and not a.currency for a in row)
        and len(above) == len(row)
        and not any(amount.is_bracketed for amount in above)
    )


def _in_points(column: Column, mark: str, columns: list[Column]) -> set[int]:
    """The rows of runs such as 21.0%, 1.2, (0.5), 21.7%, which print the sign at their ends only.

    No format shows 0.012 as 1.2, so such a run is kept in points, and still adds up.
    """
    points: set[int] = set()
    if not any(amount.is_percent for amount in column.values()):
        return points
    runs: list[list[int]] = [[]]
    for row in range(min(column), max(column) + 1):
        if row in column:
            runs[-1].append(row)
        elif not any(row in other for other in columns):
            runs.append([])
    for rows in runs:
        run = list(takewhile(lambda row: not column[row].currency, rows))
        if run and column[run[0]].is_percent:
            unsigned = [row for row in run if not column[row].is_percent]
            places = {len(column[row].parts(mark)[1]) for row in run}
            is_closed = column[run[-1]].is_percent
            if len(places) == 1 and len(unsigned) > (0 if is_closed else 1):
                points.update(run)
    return points


def _misread(column: Column) -> set[int]:
    """The rows whose separator is the column's rarer one.

    OCR can take a comma for a point, and one 1.141 among 2,345s would be a thousandth.
    """
    by_separator: dict[str, set[int]] = {",": set(), ".": set()}
    for row, amount in column.items():
        if amount.is_ambiguous:
            by_separator[amount.digits[-4]].add(row)
    fewer, more = sorted(by_separator.values(), key=len)
    return fewer | more if len(fewer) == len(more) else fewer
