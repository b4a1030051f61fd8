"""The typefaces that training text is set in."""

import logging
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from fontTools.ttLib import TTFont, TTLibError

from docparse.ocr.homoglyphs import BEYOND_LATIN

SYSTEM_FOLDERS = (
    "/usr/share/fonts", "/usr/share/texmf/fonts/opentype", "/usr/local/share/fonts",
    "/Library/Fonts", "/System/Library/Fonts", "C:/Windows/Fonts",
)  # fmt: skip
_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff")
# Kept for testing: two Latin faces, and one of each of the world recogniser's scripts.
HELD_OUT = re.compile("carlito|caladea|harmattan|nachlieli|sarai|waree|undotum", re.IGNORECASE)
_LATIN_ONLY = re.compile("Lato-")  # Carlito, the only test of Greek and Cyrillic, was drawn from it
# Faces whose letters do not look like the characters that they stand for.
_MISLEADING = re.compile(
    r"symbol|d050000l|dingbat|math|initials|SC\d|AllSC|smallcaps|-SC|Libertine_[IKM]|Biolinum_K"
    r"|hairline|thin|outline|keyboard|unifont_|STIX(?!General)|Alternates|ocrb[a-z]*x|OCRB[EFX]"
    r"|EBGaramond12-Bold|EBGaramond08-Italic|caps10|dunh|bebas|quran|UI-|femke",
    re.IGNORECASE,
)
# Noto has the same Latin letters in a hundred faces for other scripts.
_BORROWED_LATIN = re.compile("Noto(?!(Sans|Serif)(Mono|Display)?-)")
_HANDS = re.compile(
    "^dkg|breip|kristi|dancing|ecolier|humor|becausewe|rufscript|stevehand|delphine|caveat|zeyada"
    "|homemade|belleaurore|cedarville|dawning|reenie|nothingyou|shadowsinto|indieflower|dafoe"
    "|nanum(pen|brush)",
    re.IGNORECASE,
)
# Look-alikes of Times, Arial, Courier and Calibri, in which most real documents are set.
_EVERYDAY = re.compile("liberation|nimbus|termes|heros|cursor|courier|free(serif|sans)|lato", re.I)
_TYPED = re.compile(
    "mono|courier|cursor|typewriter|terminus|dotgothic|spleen|ipagothic|vl gothic", re.IGNORECASE
)
# Those with the hairlines of books before 1950, which scanning breaks.
_BOOKISH = re.compile("cmu serif|modern roman|old standard|c059|schola|centur|basker|didot", re.I)
_SLANTED = re.compile("italic|oblique|slanted", re.IGNORECASE)
_UPRIGHT = re.compile("upright|unslanted", re.IGNORECASE)
_BLACKLETTER = re.compile("fraktur|blankenburg|gamaliel", re.IGNORECASE)

# fontTools remarks on every odd date in a font's header.
logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Face:
    """A font file, and the characters that it has."""

    path: Path
    family: str
    style: str
    characters: frozenset[str] = field(compare=False)

    @property
    def is_italic(self) -> bool:
        names = f"{self.family} {self.style} {self.path.name}"
        return bool(_SLANTED.search(names)) and not _UPRIGHT.search(names)

    @property
    def has_latin(self) -> bool:
        return self.characters.issuperset("Hax019.,") and not _BORROWED_LATIN.match(self.path.name)

    @property
    def is_hand(self) -> bool:
        return bool(_HANDS.search(self.path.name))

    @property
    def is_blackletter(self) -> bool:
        return bool(_BLACKLETTER.search(self.path.name))


def system_faces() -> list[Face]:
    """Returns the installed faces, less those that are kept for testing or would mislead."""
    paths = system_font_files()
    return read_faces(
        p for p in paths if not (HELD_OUT.search(p.name) or _MISLEADING.search(p.name))
    )


def system_font_files() -> list[Path]:
    return [path for folder in SYSTEM_FOLDERS for path in font_files(Path(folder))]


def font_files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.suffix.lower() in _SUFFIXES)


def read_faces(paths: Iterable[Path]) -> list[Face]:
    """Returns the faces of the files that can be read; of a collection, the first."""
    return [face for path in paths if (face := _read_face(path))]


def _read_face(path: Path) -> Face | None:
    try:
        with TTFont(path, lazy=True, fontNumber=0) as font:
            characters = frozenset(chr(code) for code in font.getBestCmap() or () if code < 0xFB05)
            if _LATIN_ONLY.match(path.name):
                characters = frozenset(c for c in characters if not BEYOND_LATIN.match(c))
            names = font["name"]
            family, style = names.getBestFamilyName(), names.getBestSubFamilyName()
            return Face(path, family or path.stem, style or "", characters)
    except (TTLibError, KeyError, OSError):
        return None


def face_shares(faces: list[Face]) -> list[float]:
    """Returns how often to use each face, against the others.

    A family with forty weights counts for little more than one with four.
    """
    sizes = Counter(face.family.split()[0] for face in faces)
    return [
        sizes[face.family.split()[0]] ** -0.6
        * (4 if _EVERYDAY.search(face.path.name) else 1)
        * (1.6 if _TYPED.search(face.family) else 1)
        * (2.5 if _BOOKISH.search(face.family) else 1)
        * (0.25 if face.is_italic else 1)
        * (1.5 if face.is_blackletter else 1)
        * (0.6 if re.search("bold|black|heavy|light", face.style, re.IGNORECASE) else 1)
        for face in faces
    ]
