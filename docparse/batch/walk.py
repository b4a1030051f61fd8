"""Walks the source, and says of everything in it what is to be done."""

import os
import posixpath
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docparse.batch.conversion import Conversion
from docparse.batch.locations import Location
from docparse.batch.names import result_names
from docparse.batch.report import REPORT_NAME, FileEntry, RunReport
from docparse.errors import DocparseError, FileAccessError, OptionError
from docparse.support.system_files import is_system_file


def walk_source(conversion: Conversion, report: RunReport, folder: str = "") -> Iterator[FileEntry]:
    """Yields an entry for each file below `folder`: waiting, skipped, ignored or failed."""
    source, target = conversion.source / folder, conversion.target / folder
    try:
        if conversion.source.holds(target) and not conversion.source.holds(conversion.target):
            raise OptionError("Its results would land among the sources; change -o.")
        entries = source.entries()
        written = target.entries() if target.is_folder() else {}
        target.remove_drafts(written)
    except DocparseError as error:
        yield FileEntry(folder or ".").failed(error)
        return
    files, folders = list[str](), list[str]()
    for name, facts in entries.items():
        if source / name in (conversion.target, conversion.images):
            continue
        if reason := _why_ignored(name, facts, source / name):
            yield FileEntry(posixpath.join(folder, name), "ignored", reason=reason)
        else:
            (folders if facts["type"] == "directory" else files).append(name)
    results = result_names(files, conversion.output.writer.suffix, [*folders, REPORT_NAME])
    for name, result in zip(files, results, strict=True):
        file, output = posixpath.join(folder, name), posixpath.join(folder, result)
        is_blocked = (
            result in written and output not in report.outputs and conversion.protects_files
        )
        entry = FileEntry(
            file, output=output, size=entries[name].get("size"), is_blocked=is_blocked
        )
        try:
            entry = replace(entry, stamp=(source / name).stamp())
        except FileAccessError as error:
            yield entry.failed(error)
        else:
            yield (result in written and report.earlier(entry)) or entry
    for name in folders:
        yield from walk_source(conversion, report, posixpath.join(folder, name))


def _why_ignored(name: str, facts: dict[str, Any], location: Location) -> str:
    if is_system_file(name) or name.lower() == REPORT_NAME:
        return "It is hidden, or a program's own."
    if location.is_local and facts["type"] == "other":
        if os.path.isdir(location.path):
            return "It is a link to a folder, and those are not followed."
        if os.path.exists(location.path) and not os.path.isfile(
            location.path
        ):  # a pipe may never end
            return "It is not an ordinary file."
    return ""
