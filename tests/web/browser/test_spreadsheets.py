"""What leaves the page as CSV or by Copy adds up in real LibreOffice."""

import subprocess

import openpyxl
import pytest
from playwright.sync_api import expect

from docparse.readers.libreoffice import find_program
from tests.pdfs import Pdf

pytestmark = [pytest.mark.chromium, pytest.mark.libreoffice]
SALES = [("Segment", "Sales"), ("North", "$7,768"), ("South", "2,094"), ("Other", "(18)")]
PRICES = [("Grade", "Price"), ("Fine", "24.91"), ("Plain", "10.05"), ("Rough", "3.04")]
CSV_FILTER = "Text - txt - csv (StarCalc)"
LOCALE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale" oor:op="fuse">
<value>{}</value></prop></item></oor:items>"""


def statement():
    made = Pdf()
    made.grid([72, 200, 300], 100, SALES)
    made.paragraph(72, 220, "The prices below were in force at the end of the year.")
    made.grid([72, 200, 300], 260, PRICES)
    made.text(229.2, 287, "2", size=6)  # a raised note after 24.91
    return made.data()


def open_in_calc(folder, import_filter, output, contents, language="en-US"):
    """Has LibreOffice open each content and save it as `output`, and returns the saved files."""
    profile = folder.parent / "calc-profile"  # the tests share it, as the first start is slow
    (profile / "user").mkdir(parents=True, exist_ok=True)
    (profile / "user" / "registrymodifications.xcu").write_text(LOCALE.format(language))
    paths = [folder / f"{number}.txt" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    command = [
        find_program(),
        f"-env:UserInstallation={profile.as_uri()}",
        "--headless",
        "--norestore",
    ]
    command += [f"--infilter={import_filter}", "--convert-to", output, "--outdir", folder]
    saved = [path.with_suffix(f".{output}") for path in paths]
    for path in saved:
        path.unlink(missing_ok=True)
    subprocess.run([*command, *paths], check=True)
    return saved


def sums_in_calc(folder, separator, tables):
    """Returns what a formula below each table gives for its second column."""
    summed = [table + f"Sum{separator}=SUM(B1:B4)\n".encode() for table in tables]
    saved = open_in_calc(folder, f"{CSV_FILTER}:{ord(separator)},34,76", "xlsx", summed)
    return [openpyxl.load_workbook(path, data_only=True).active["B5"].value for path in saved]


def test_a_column_of_a_csv_or_of_a_copy_sums_to_its_total(visitor, tmp_path):
    visitor.extract("statement.pdf", statement())
    expect(visitor.find("td", has_text="24.91").locator("sup")).to_have_text("2")
    saved = [visitor.download(f"Table {number} as CSV") for number in (1, 2)]
    copied = [visitor.copy(f"Copy table {number}").encode() for number in (1, 2)]
    assert sums_in_calc(tmp_path, ",", saved) == pytest.approx([9844, 38])
    assert sums_in_calc(tmp_path, "\t", copied) == pytest.approx([9844, 38])

    visitor.open_tab("Tables")
    assert "Other\t-18\n\nGrade\tPrice" in visitor.copy("Copy all").replace("\r", "")


def test_a_copy_keeps_its_numbers_and_codes_in_a_german_spreadsheet(visitor, tmp_path):
    visitor.extract("parts.csv", b"Code,Weight,Note\n007,1.234,<b>Caf\xc3\xa9\n1-2,-0.5,=1+1\n")
    visitor.copy("Copy table 1")
    read = "async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()"
    html = visitor.page.evaluate(read).encode("ascii", "xmlcharrefreplace")
    (saved,) = open_in_calc(tmp_path, "HTML (StarCalc)", "xlsx", [html], "de-DE")
    _, *rows = openpyxl.load_workbook(saved).active.values
    assert rows == [("007", 1.234, "<b>Café"), ("1-2", -0.5, "'=1+1")]
