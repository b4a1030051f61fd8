"""Gives up the lines that are in a script that no reader knows, in place of guessing at them."""

from statistics import fmean

from docparse.ocr.networks import UNREADABLE
from docparse.ocr.recognition import LineReading, Token
from docparse.ocr.routing.opinions import POORLY_READ, Opinions

_MUCH_UNKNOWN = 0.4  # share of the doubted lines, by length, from which the page has such a script
_MANY_UNKNOWN = 3  # lines that this also takes
_NOTHING_READ = 0.55  # the legibility under which a line is given up on any other page


def mark_unknown_scripts(
    opinions: dict[int, Opinions], routed: dict[int, LineReading]
) -> dict[int, LineReading]:
    """Returns an unreadable token for each such line. `routed` has other readings of some lines.

    Greek and Cyrillic look unknown too, but read well. Where many lines are unknown, the guesses at
    the others are given up with them.
    """
    best = {index: routed.get(index, pair.latin) for index, pair in opinions.items()}
    printed = {i: r for i, r in best.items() if not any(token.handwritten for token in r.tokens)}
    unknown = {
        i: r for i, r in printed.items() if i not in routed and _is_unknown(opinions[i].world)
    }
    lengths = [reading.line.length for reading in unknown.values()]
    if not unknown or fmean([r.legibility for r in unknown.values()], lengths) > POORLY_READ:
        return {}
    whole = sum(reading.line.length for reading in best.values())
    if len(unknown) >= _MANY_UNKNOWN and sum(lengths) > _MUCH_UNKNOWN * whole:
        unknown |= {i: r for i, r in printed.items() if r.legibility < POORLY_READ and r.tokens}
    else:  # a few may be poor print, of which something was read
        unknown = {index: r for index, r in unknown.items() if r.legibility < _NOTHING_READ}
    return {
        index: LineReading(r.line, [Token(UNREADABLE, r.line.left, r.line.right, 0)])
        for index, r in unknown.items()
    }


def _is_unknown(world: LineReading) -> bool:
    """Whether a third of a line's ink is in words of a script that no reader knows."""
    unknown = [t for t in world.tokens if 4 * t.text.count(UNREADABLE) >= len(t.text)]
    return 3 * sum(t.right - t.left for t in unknown) > sum(t.right - t.left for t in world.tokens)
