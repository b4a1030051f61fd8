"""An image file as a PDF with a page for each frame. A JPEG goes in as it is."""

import io
import struct

from pikepdf import Dictionary, Name, Object, Pdf
from PIL import ExifTags, Image
from PIL.TiffImagePlugin import ROWSPERSTRIP, STRIPBYTECOUNTS, STRIPOFFSETS, TiffImageFile

from docparse.errors import DamagedFileError
from docparse.readers.pictures.frames import decoding, displayable, frame_of, pages_of

_SCREEN_DPI = 96  # cameras and screenshots state this or less, whatever they show
_LONG_SIDE_OF_A4 = 842  # points, of the page for an image that states no true resolution
_LONGEST_PAGE = 14_400  # points; PDF's own limit
_COLOURS = {"1": Name.DeviceGray, "L": Name.DeviceGray, "RGB": Name.DeviceRGB}
_PHOTO_FORMATS = ("HEIF", "JPEG", "MPO")  # stored without loss, these would grow tenfold
_PHOTO_QUALITY = 92  # of the JPEG that they become, from 0 to 100
_PNG_PREDICTORS = 15  # PDF's /Predictor for rows filtered as in a PNG
_GROUP_4 = -1  # PDF's /K for that fax compression
# By Exif orientation: what turns the stored pixels upright within the unit square.
_UPRIGHT = {
    2: "-1 0 0 1 1 0", 3: "-1 0 0 -1 1 1", 4: "1 0 0 -1 0 1", 5: "0 -1 -1 0 1 1",
    6: "0 -1 1 0 0 1", 7: "0 1 1 0 0 0", 8: "0 1 -1 0 1 0",
}  # fmt: skip


def as_pdf(data: bytes) -> bytes:
    """Returns a PDF with a page for each frame of the image."""
    file, count = pages_of(data, [])
    with Pdf.new() as pdf:
        for number in range(1, count + 1):
            if file.format in ("JPEG", "MPO") and file.mode in _COLOURS:
                with decoding():
                    orientation = file.getexif().get(ExifTags.Base.Orientation)
                picture = _picture(pdf, file, data, Filter=Name.DCTDecode)
                size = file.size[::-1] if orientation in (5, 6, 7, 8) else file.size
                _add_page(pdf, picture, _in_points(size, file), _UPRIGHT.get(orientation or 1))
                continue
            try:
                frame = _opaque(displayable(frame_of(file, number)))
            except DamagedFileError:
                pdf.add_blank_page()  # reading has warned of it
                continue
            picture = _encoded(pdf, frame, file.format in _PHOTO_FORMATS)
            _add_page(pdf, picture, _in_points(frame.size, file), None)
        pdf.save(output := io.BytesIO())
    return output.getvalue()


def _in_points(size: tuple[int, ...], file: Image.Image) -> tuple[float, float]:
    dpi = float((file.info.get("dpi") or (0,))[0])
    if round(dpi) > _SCREEN_DPI:
        scale = min(72 / dpi, _LONGEST_PAGE / max(size))
    else:
        scale = min(72 / _SCREEN_DPI, _LONG_SIDE_OF_A4 / min(max(size), 2 * min(size)))
    return size[0] * scale, size[1] * scale


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode in _COLOURS:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _encoded(pdf: Pdf, image: Image.Image, is_photo: bool) -> Object:
    file = io.BytesIO()
    if is_photo:
        image.save(file, "JPEG", quality=_PHOTO_QUALITY)
        return _picture(pdf, image, file.getvalue(), Filter=Name.DCTDecode)
    if image.mode == "1":
        return _as_fax(pdf, image)
    image.save(file, "PNG")
    rows = Dictionary(
        Predictor=_PNG_PREDICTORS,
        Colors=len(image.getbands()),
        BitsPerComponent=8,
        Columns=image.width,
    )
    return _picture(pdf, image, _idat(file.getvalue()), Filter=Name.FlateDecode, DecodeParms=rows)


def _as_fax(pdf: Pdf, image: Image.Image) -> Object:
    """Stores a black and white image as Group 4, which is half the size of a PNG."""
    file, bare = io.BytesIO(), Image.frombytes("1", image.size, image.tobytes())  # without its tags
    bare.save(file, "TIFF", compression="group4", tiffinfo={ROWSPERSTRIP: image.height})
    tags = TiffImageFile(io.BytesIO(file.getvalue())).tag_v2
    strip = file.getvalue()[tags[STRIPOFFSETS][0] :][: tags[STRIPBYTECOUNTS][0]]
    coding = Dictionary(K=_GROUP_4, Columns=image.width, Rows=image.height, BlackIs1=True)
    return _picture(pdf, image, strip, Filter=Name.CCITTFaxDecode, DecodeParms=coding)


def _idat(png: bytes) -> bytes:
    """A PNG's compressed rows, which a PDF takes as they are."""
    chunks, start = [], 8
    while start < len(png):
        length, kind = struct.unpack_from(">I4s", png, start)
        if kind == b"IDAT":
            chunks.append(png[start + 8 : start + 8 + length])
        start += length + 12
    return b"".join(chunks)


def _picture(pdf: Pdf, image: Image.Image, content: bytes, **encoding: Object) -> Object:
    return pdf.make_stream(
        content,
        Type=Name.XObject,
        Subtype=Name.Image,
        Width=image.width,
        Height=image.height,
        ColorSpace=_COLOURS[image.mode],
        BitsPerComponent=1 if image.mode == "1" else 8,
        **encoding,
    )


def _add_page(pdf: Pdf, picture: Object, size: tuple[float, float], turn: str | None) -> None:
    page = pdf.add_blank_page()
    page.obj.MediaBox = [0, 0, *size]
    page.add_resource(picture, Name.XObject, Name.Scan)
    steps = f"q {size[0]:.4f} 0 0 {size[1]:.4f} 0 0 cm {turn or '1 0 0 1 0 0'} cm /Scan Do Q"
    page.obj.Contents = pdf.make_stream(steps.encode())
