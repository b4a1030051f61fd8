"""Prints and scans for the benchmark. It shares no font and no code with the trainer."""

import io
from functools import lru_cache
from random import Random

import numpy as np
from PIL import Image, ImageFilter, ImageFont

from docparse.errors import MissingProgramError

FAMILIES = ("Carlito", "Caladea")


@lru_cache(maxsize=256)
def font(family: str, style: str, pixels: int) -> ImageFont.FreeTypeFont:
    """Loads one of the benchmark's fonts, or says which package has it."""
    try:
        return ImageFont.truetype(f"{family}-{style}.ttf", pixels)
    except OSError as error:
        raise MissingProgramError(
            f"The benchmark needs the {family} font; "
            f"on Debian or Ubuntu, install fonts-crosextra-{family.lower()}."
        ) from error


def scanned_page(image: Image.Image, rng: Random) -> Image.Image:
    """Returns the page tilted a little, and scanned."""
    tilted = image.rotate(rng.uniform(-2, 2), Image.Resampling.BICUBIC, fillcolor=255)
    return scanned(tilted, rng, blur=rng.uniform(0.5, 1.2))


def scanned(image: Image.Image, rng: Random, blur: float) -> Image.Image:
    """Returns the image blurred by `blur` pixels, unevenly lit, noisy, and as a poor JPEG."""
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), np.float32)
    ink = rng.uniform(0, 70)
    light = np.linspace(rng.uniform(0.75, 1), rng.uniform(0.75, 1), image.width, dtype=np.float32)
    noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(pixels.shape, np.float32)
    pixels = (ink + pixels * (1 - ink / 255)) * light + noise * rng.uniform(3, 12)
    file = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
        file, "JPEG", quality=rng.randint(30, 70)
    )
    return Image.open(file)
