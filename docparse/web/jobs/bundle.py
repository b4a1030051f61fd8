"""A ZIP of Markdown with the pictures that it links."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile


def write_bundle(target: Path, markdown: str, images: Path) -> int:
    """Writes the ZIP, and returns the number of pictures in it."""
    pictures = sorted(images.glob("*"))
    with ZipFile(target, "w") as bundle:
        bundle.writestr("document.md", markdown, ZIP_DEFLATED)
        for picture in pictures:
            bundle.write(picture, f"{images.name}/{picture.name}")
    return len(pictures)
