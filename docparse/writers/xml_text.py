"""What XML, and so a workbook or hOCR, cannot hold even when it is escaped."""

import re

NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
