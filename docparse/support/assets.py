"""Files that travel with the code: at the top of a checkout, inside the package in a wheel."""

from pathlib import Path


def asset(name: str) -> Path:
    """Returns the path of such a file or folder, as `ocr.pt` or `examples`."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).exists() else package.parent / name
