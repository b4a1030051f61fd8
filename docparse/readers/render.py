"""Pictures of a document's pages, in the frame that its blocks' boxes refer to."""

from collections.abc import Iterator

from PIL import Image

from docparse.options import Options
from docparse.readers import IMAGE_FORMATS
from docparse.readers.detect import detect_format


def page_images(
    data: bytes, options: Options, longest_side: int
) -> Iterator[tuple[int, Image.Image]]:
    """The chosen pages of a PDF or an image, with their numbers; nothing for other formats."""
    file_format = detect_format(data, "")
    if file_format == "pdf":
        from docparse.readers import pdf

        yield from pdf.page_images(data, options, longest_side)
    elif file_format in IMAGE_FORMATS:
        from docparse.readers import image

        for number, frame in image.page_images(data, options):
            frame.thumbnail((longest_side, longest_side))
            yield number, frame
