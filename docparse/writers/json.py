"""The whole document as JSON."""

import json

from docparse.document import Document


def to_json(document: Document) -> str:
    """One line per page, block, sheet and warning: easy to read and to diff, and still compact."""
    members = []
    for key, value in document.items():
        if value and isinstance(value, list):
            items = ",\n".join(f"    {_dump(item)}" for item in value)
            members.append(f'  "{key}": [\n{items}\n  ]')
        else:
            members.append(f'  "{key}": {_dump(value)}')
    return "{\n" + ",\n".join(members) + "\n}\n"


_dump = json.JSONEncoder(ensure_ascii=False).encode
