"""What the symbol network takes and gives, in training and in reading alike.

It has two stages. The first marks where symbols and bars are. The second looks at each marked
cell, and says which symbol is there, how it is set, and where its box and baseline are.
"""

from enum import IntEnum
from string import ascii_letters, digits

import numpy as np
from numpy.typing import NDArray

from docparse.ocr.crops import Floats, Pixels, median_grey

Indices = NDArray[np.int64]

CAP_HEIGHT = 19.0  # pixels: the height of a capital of the body text, as the network sees it
FONT_SIZE = 27.5  # pixels: the usual size of a font with such capitals
CELL = 4  # pixels: the side of a cell, which names at most one symbol
BAR_CELL = 2  # pixels: the side of a cell of the maps of bars
_FAINTEST_INK = 24  # grey levels below the paper
_FULL_INK = 0.85  # this share of the inked pixels are lighter than full ink

GREEK = "αβγδϵεζηθϑικλμνξπρϱστυϕφχψω"
GREEK_CAPITALS = "ΓΔΘΛΞΠΣΥΦΨΩ"
SIGNS = "∞∇∂ℓℏ∅∀∃¬⊤⊥∠△□′∴∵√⋮⋱♯℘ℵ"
OPERATORS = "+−±∓×÷⋅∘∗⋆∙∪∩⊔∧∨⊕⊗⊙†⋊⋉⊠/\\"
RELATIONS = "=<>≤≥⩽⩾≦≧≠≈≡≅∼≃≍∝≪≫≲≳≺≻⪯⪰∈∉∋⊂⊃⊆⊇⊊⊢⊨≜∤→←↔⇒⇐⇔⟶⟹⟺↦⟼↪↠⇀↑↓"
LARGE = "∑∏∫∮⋃⋂⨁⨂⋁⋀⨆"
BRACKETS = "()[]{}⟨⟩⌊⌋⌈⌉|‖"
ACCENTS = "ˆ˜¯˙¨ˇ\u20d7"
PUNCTUATION = ".,;:!?’“”-&#%$§"
NOTHING = " "  # a speck, or a piece of a drawing
SYMBOLS = (
    NOTHING + ascii_letters + digits + GREEK + GREEK_CAPITALS + SIGNS + OPERATORS
    + RELATIONS + LARGE + BRACKETS + ACCENTS + PUNCTUATION
)  # fmt: skip
# As Unicode names its mathematical alphabets.
ALPHABETS = (
    "", "ITALIC", "BOLD", "BOLD ITALIC", "SCRIPT", "DOUBLE-STRUCK", "FRAKTUR", "SANS-SERIF",
)  # fmt: skip


class Role(IntEnum):
    """How a symbol hangs on the line. The terms of a fraction have the fraction's role."""

    BASE = 0
    SUPERSCRIPT = 1
    SUBSCRIPT = 2
    INNER_SUPERSCRIPT = 3  # of a script or a limit
    INNER_SUBSCRIPT = 4
    LIMIT = 5  # over or under its base


# The first stage's maps: two with a value for each cell, and two with 2 × 2 values.
CENTRE, IN_FORMULA = 0, 1
FRACTION_BARS, OVERLINES = slice(2, 6), slice(6, 10)
MAPS = 10

# The second stage's answer for a cell.
SYMBOL = slice(0, len(SYMBOLS))
ALPHABET = slice(SYMBOL.stop, SYMBOL.stop + len(ALPHABETS))
ROLE = slice(ALPHABET.stop, ALPHABET.stop + len(Role))
# From the cell's centre to the symbol's, and from there to its baseline, are in cells. Its width,
# height and font size are logs, against `FONT_SIZE`.
ACROSS, DOWN, TO_BASELINE, LOG_WIDTH, LOG_HEIGHT, LOG_SIZE = range(6)
MEASURES = slice(ROLE.stop, ROLE.stop + 6)


def surroundings(cells: Indices, rows: int, columns: int) -> tuple[Indices, Indices]:
    """What the second stage sees of each cell, as indices into flattened features.

    These are the 3 × 3 cells around it, and the cell of twice the size that it lies in.
    """
    steps = np.arange(-1, 2)
    down = (cells[:, :1] + steps).clip(0, rows - 1)
    across = (cells[:, 1:] + steps).clip(0, columns - 1)
    near = (down[:, :, None] * columns + across[:, None]).reshape(-1, 9)
    return near, cells[:, 0] // 2 * (columns // 2) + cells[:, 1] // 2


def symbol_input(pixels: Pixels) -> Floats:
    """Paper at 0 and ink near 1, whatever the contrast."""
    darkness = np.float32(median_grey(pixels[::2, ::3])) - pixels
    sample = darkness[::2, ::2]
    ink = sample[sample > _FAINTEST_INK]
    full = np.quantile(ink, _FULL_INK) if ink.size else 255
    return np.asarray(np.clip(darkness / np.float32(full), -0.2, 1.3), np.float32)
