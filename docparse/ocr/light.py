"""Turns any image into dark ink on evenly white paper."""

import cv2
import numpy as np
from PIL import Image

from docparse.ocr.crops import Pixels

_LEAST_GROUND = 15, 45  # rows and columns of a line's crop; what is smaller either way is ink
_AROUND_A_STROKE = 21  # pixels of a crop, of which most are ground
_EVEN_GROUND = 0.85  # the darkest ground, as a share of the lightest, that needs no evening out
_LIGHT_PAPER = 170  # the grey level from which a page's median is paper
_DARKEST_SHADOW = 0.4  # share of the paper's lightness, under which it is a picture or a panel
_DARKEST_GROUND = 0.35  # that share in a line's crop, under which it is ink after all


def grey_pixels(image: Image.Image) -> Pixels:
    """The image in 8-bit grey. Light text on a dark page comes out inverted."""
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep pixels, not scale them
        deep = np.nan_to_num(np.asarray(image, np.float32))
        grey = np.asarray(cv2.normalize(deep, deep, 0, 255, cv2.NORM_MINMAX), np.uint8)
    elif image.has_transparency_data:
        grey = _flattened(image.convert("RGBA"))
    else:
        grey = np.asarray(image.getchannel(0) if image.mode == "LAB" else image.convert("L"))
    return 255 - grey if _is_light_on_dark(grey) else grey


def _flattened(image: Image.Image) -> Pixels:
    """Lays a transparent image on white, or on black if all that it draws is light."""
    grey, alpha = image.convert("L"), image.getchannel("A")
    counts = grey.histogram(alpha)
    is_light = sum(counts[:128]) < 0.01 * sum(counts) < 0.005 * image.width * image.height
    behind = Image.new("L", image.size, 0 if is_light else 255)
    behind.paste(grey, mask=alpha)
    return np.asarray(behind)


def _is_light_on_dark(grey: Pixels) -> bool:
    """Whether the ink, which is what stands out from its surroundings, is the lighter part."""
    step = max(round(grey.size**0.5 / 500), 1)
    small = np.ascontiguousarray(grey[::step, ::step])
    if 2 * np.count_nonzero(small >= _LIGHT_PAPER) > small.size:
        return False
    behind = cv2.medianBlur(small, 15)
    lighter, darker = cv2.subtract(small, behind), cv2.subtract(behind, small)
    return bool(cv2.norm(lighter) > 1.2 * cv2.norm(darker))


def brightened(page: Pixels) -> Pixels:
    """Lifts a dim page and its deep shadows, but never so far that light letters fade into it."""
    height, width = page.shape
    size = (-(-width // 8), -(-height // 8))
    peaks = cv2.resize(
        cv2.dilate(page, np.ones((8, 8), np.uint8)), size, interpolation=cv2.INTER_NEAREST
    )
    lightest = cv2.blur(cv2.dilate(peaks, np.ones((13, 13), np.uint8)), (9, 9))
    lightest = np.maximum(lightest, np.uint8(max(_DARKEST_SHADOW * lightest.max(), 1)))
    return np.asarray(cv2.divide(page, cv2.resize(lightest, (width, height)), scale=255), np.uint8)


def evenly_lit(page: Pixels, reach: int = 96) -> Pixels:
    """Divides out shadows and the paper's tone. What is narrower than `reach` stays as dark."""
    height, width = page.shape
    small = cv2.resize(page, (-(-width // 4), -(-height // 4)), interpolation=cv2.INTER_AREA)
    window = np.ones((reach // 4 | 1,) * 2, np.uint8)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, window)
    paper = np.maximum(paper, np.uint8(max(_DARKEST_SHADOW * np.percentile(paper, 90), 1)))
    return np.asarray(cv2.divide(page, cv2.resize(paper, (width, height)), scale=255), np.uint8)


def unshadowed(line: Pixels) -> Pixels:
    """Divides out the ground of one line's crop, which a shadow or a highlighter may cross."""
    ground = cv2.morphologyEx(line, cv2.MORPH_CLOSE, np.ones(_LEAST_GROUND, np.uint8))
    tones = np.sort(ground[::4, ::8], axis=None)
    dark, light = tones[[len(tones) // 32, -1 - len(tones) // 32]].tolist()  # but for a few specks
    if dark > _EVEN_GROUND * light:
        return line
    behind = cv2.medianBlur(line, _AROUND_A_STROKE)
    if cv2.norm(cv2.subtract(line, behind)) > cv2.norm(cv2.subtract(behind, line)):
        return line  # light letters
    ground = np.maximum(ground, np.uint8(max(_DARKEST_GROUND * light, 1)))
    return np.asarray(cv2.divide(line, ground, scale=235), np.uint8)
