"""Writes the examples: python -m scripts.make_examples FOLDER"""

import sys
from pathlib import Path

from scripts.make_examples import exercise, form, invoice, languages, message, office, report, scan

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
report.write(folder / "report.pdf")
invoice.write(folder / "invoice.pdf")
scan.write(folder / "scan.jpg")
office.write_handbook(folder / "handbook.docx")
office.write_budget(folder / "budget.xlsx")
office.write_slides(folder / "slides.pptx")
office.write_stations(folder / "stations.csv")
exercise.write(folder / "exercise.jpg")
form.write(folder / "form.pdf")
languages.write(folder / "languages.pdf")
message.write(folder / "message.eml", [folder / "invoice.pdf", folder / "stations.csv"])
