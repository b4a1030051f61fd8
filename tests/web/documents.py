"""Documents written by hand, and their previews."""

import json

from docparse.diagnostics import add_warnings
from docparse.document import new_document
from docparse.web.jobs.preview import prepare_preview
from docparse.web.jobs.reading import Submission

BOX = [0, 0, 100, 100]


def document(*blocks, pages=0, warnings=()):
    infos = [{"number": n + 1, "width": 100, "height": 100, "source": "ocr"} for n in range(pages)]
    made = new_document("pdf") | {"pages": infos, "blocks": [{"source": "ocr"} | b for b in blocks]}
    add_warnings(made, warnings)
    return made


def preview_of(made, folder):
    """The result's folder is `folder`/result."""
    (path := folder / "stored.json").write_text(json.dumps(made))
    return prepare_preview(Submission(path, path.name), folder / "result")
