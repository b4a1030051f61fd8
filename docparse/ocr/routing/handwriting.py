"""Tells handwriting from poor print, and has Paddle's recogniser read it."""

from statistics import fmean

from docparse.ocr.detection import DetectedLine, Joining, joined
from docparse.ocr.model import Model
from docparse.ocr.paddle import read_hand
from docparse.ocr.recognition import LineReading, part_of
from docparse.ocr.routing.opinions import POORLY_READ, Opinions
from docparse.ocr.view import View

# Real hands differ from the faces trained on, so many lines of a manuscript get low odds.
_MANUSCRIPT_ODDS = -3.0  # the log of the odds of handwriting from which a line counts towards one
_ENTRY_ODDS = -0.5  # the same, from which one entry amid print is handwritten
_PRINTED_WORD = 0.8  # likelihood of a word that stays as read beside a handwritten entry
_HAND_PAGE = 0.4  # share of a page's lines, by length, from which all its doubtful ones are by hand
_SHORTEST_HAND = 1.5  # cap heights of a handwritten line, at least; less is a loop or a speck
_SMALLEST_HAND = 8  # pixels of a capital; smaller print is blurred enough to pass for a hand
_BY_HAND = Joining(gap=4.0, step=0.6, growth=0.6)
_LEGIBLE_HAND = 0.6  # legibility that Paddle's reading needs; a signature has less


def read_handwriting(
    model: Model, view: View, doubtful: dict[int, Opinions], lines: list[DetectedLine]
) -> dict[int, LineReading]:
    """Reads again those doubtful lines that are handwritten, in whole or in part."""
    by_hand = sum(
        pair.latin.line.length for pair in doubtful.values() if _is_by_hand(pair, _MANUSCRIPT_ODDS)
    )
    if by_hand > _HAND_PAGE * sum(line.length for line in lines):
        return _manuscript(model, view, {i: pair.latin.line for i, pair in doubtful.items()})
    readings = {}
    for index, (latin, world) in doubtful.items():
        span = _entry(latin)
        entry = LineReading(line := part_of(latin, span), latin.tokens[span])
        is_large = line.cap * view.coarseness >= _SMALLEST_HAND and not _is_a_speck(line)
        if is_large and _is_by_hand(Opinions(entry, world), _ENTRY_ODDS):
            hand = read_hand(view, line, model.latin.decoder)
            if hand.legibility > max(entry.legibility, _LEGIBLE_HAND):
                tokens = list(latin.tokens)
                tokens[span] = hand.tokens
                readings[index] = LineReading(latin.line, tokens)
    return readings


def _manuscript(
    model: Model, view: View, pieces: dict[int, DetectedLine]
) -> dict[int, LineReading]:
    """Reads whole rows, as the detector breaks them up. A row's first piece gets its words."""
    readings = {index: LineReading(piece, []) for index, piece in pieces.items()}
    starts = {(piece.left, piece.ys[0]): index for index, piece in pieces.items()}
    in_cells = [piece for piece in pieces.values() if piece.is_in_cell]
    free = [piece for piece in pieces.values() if not (piece.is_in_cell or _is_a_speck(piece))]
    for row in joined(free, _BY_HAND) + in_cells:
        readings[starts[row.left, row.ys[0]]] = read_hand(view, row, model.latin.decoder)
    return readings


def _is_a_speck(line: DetectedLine) -> bool:
    return line.length < _SHORTEST_HAND * line.cap


def _entry(latin: LineReading) -> slice:
    """The words of a line from the first doubtful one to the last: what follows a printed label."""
    places = [i for i, token in enumerate(latin.tokens) if token.likelihood < _PRINTED_WORD]
    return slice(places[0], places[-1] + 1) if places else slice(0, len(latin.tokens))


def _is_by_hand(opinions: Opinions, odds: float) -> bool:
    """Whether the stretch that the Latin reading covers looks handwritten, and reads poorly."""
    line = opinions.latin.line
    seen = [t for t in opinions.world.tokens if t.left < line.right and line.left < t.right]
    if not seen or opinions.latin.legibility > POORLY_READ:
        return False
    return fmean([t.style for t in seen], [t.right - t.left for t in seen]) > odds
