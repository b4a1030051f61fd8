"""Three programs draw the same cases, each into a PDF with one chart a page."""

from docparse.bench.chart_producers.libreoffice import with_libreoffice
from docparse.bench.chart_producers.matplotlib import with_matplotlib
from docparse.bench.chart_producers.reportlab import with_reportlab

__all__ = ["with_libreoffice", "with_matplotlib", "with_reportlab"]
