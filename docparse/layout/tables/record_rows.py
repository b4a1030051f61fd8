"""Corrects a table's rows by the records that its tags or its drawing order show."""

from bisect import bisect

from docparse.layout.geometry import height
from docparse.layout.tables.measures import WIDEST_WRAP
from docparse.layout.tables.region import Region
from docparse.layout.tables.rows import Line, Row, at_stacked_values, is_aside, level_of
from docparse.page import Box


def header_in_records(count: int, lines: list[Line], records: list[Box]) -> int:
    """How many lines the header has, given that it ends with the first record that has a label."""
    head = lines[:count]
    for line in [line for line in head if line[0].first == 0] + head[-1:]:
        if record := _record_of(line, records):
            return sum(level_of(other) < record.bottom for other in lines)
    return count


def by_records(rows: list[Row], region: Region) -> list[Row]:
    """The rows, cut and joined so that each is one record."""
    if not region.records:
        return rows
    corrected: list[Row] = []
    above: Box | None = None
    for row in rows:
        for line in row:
            starts_row = line is row[0]
            record = _record_of(line, region.records)
            if region.evidence == "tags":
                starts_row = record is not above or not corrected
            # Records of one line prove nothing: the table may be drawn line by line.
            elif (
                above
                and record
                and max(height(above), height(record)) > WIDEST_WRAP * line[0].segment.size
            ):
                starts_row = record is not above and (
                    starts_row or not all(is_aside(p.segment.text) for p in line)
                )
            if starts_row:
                corrected.append([])
            corrected[-1].append(line)
            above = record
    return [part for row in corrected for part in at_stacked_values(row)]


def _record_of(line: Line, records: list[Box]) -> Box | None:
    level = level_of(line)
    index = bisect(records, level, key=lambda record: record.top) - 1
    return records[index] if index >= 0 and level < records[index].bottom else None
