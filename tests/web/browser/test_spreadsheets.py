"""What leaves the page as CSV or by Copy adds up in real LibreOffice."""

import csv
import subprocess

import pytest
from playwright.sync_api import expect

from docparse.readers.libreoffice import find_program
from tests.pdfs import Pdf

pytestmark = [pytest.mark.chromium, pytest.mark.skipif(not find_program(), reason="no LibreOffice")]
SALES = [("Segment", "Sales"), ("North", "$7,768"), ("South", "2,094"), ("Other", "(18)")]
PRICES = [("Grade", "Price"), ("Fine", "24.91"), ("Plain", "10.05"), ("Rough", "3.04")]


def statement():
    made = Pdf()
    made.grid([72, 200, 300], 100, SALES)
    made.paragraph(72, 220, "The prices below were in force at the end of the year.")
    made.grid([72, 200, 300], 260, PRICES)
    made.text(229.2, 287, "2", size=6)  # a raised note after 24.91
    return made.data()


def sums_in_libreoffice(folder, separator, *tables):
    """Opens each with a formula below it, and returns what that gives for the second column."""
    paths = [folder / f"{ord(separator)}-{number}.csv" for number in range(len(tables))]
    for path, table in zip(paths, tables, strict=True):
        path.write_bytes(table + f"Sum{separator}=SUM(B1:B4)\n".encode())
    command = [find_program(), f"-env:UserInstallation={(folder / 'profile').as_uri()}"]
    command += [f"--infilter=CSV:{ord(separator)},34,76", "--convert-to", "csv"]
    subprocess.run([*command, "--outdir", folder / "out", *paths], check=True, capture_output=True)
    lines = ((folder / "out" / path.name).read_text().splitlines() for path in paths)
    return [list(csv.reader(each, delimiter=separator))[-1][1] for each in lines]


def test_a_column_of_a_csv_or_of_a_copy_sums_to_its_total(visitor, tmp_path):
    visitor.extract("statement.pdf", statement())
    expect(visitor.find("td", has_text="24.91").locator("sup")).to_have_text("2")
    saved = [visitor.download(f"Table {number} as CSV") for number in (1, 2)]
    copied = [visitor.copy(f"Copy table {number}").encode() for number in (1, 2)]
    assert sums_in_libreoffice(tmp_path, ",", *saved) == ["9844", "38"]
    assert sums_in_libreoffice(tmp_path, "\t", *copied) == ["9844", "38"]

    visitor.open_tab("Tables")
    assert "Other\t-18\n\nGrade\tPrice" in visitor.copy("Copy all").replace("\r", "")
