import json
from pathlib import Path

import jsonschema
import pytest

from docparse import document as model
from docparse import extract, to_json

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs" / "document.schema.json").read_text())
EXAMPLES = [
    path
    for path in sorted((ROOT / "examples").iterdir())
    if path.suffix in (".pdf", ".docx", ".xlsx", ".pptx", ".csv")
]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_real_output_follows_the_schema_and_survives_json(path):
    document = extract(path, images=True, ocr="never")
    assert json.loads(to_json(document)) == document
    jsonschema.validate(document, SCHEMA)


@pytest.mark.parametrize("name", ["Document", *sorted(SCHEMA["$defs"].keys() - {"Box", "Source"})])
def test_the_schema_and_the_types_name_the_same_keys(name):
    schema, typed = SCHEMA["$defs"].get(name, SCHEMA), getattr(model, name)
    assert set(schema["properties"]) == set(typed.__annotations__)
    assert set(schema["required"]) == typed.__required_keys__
