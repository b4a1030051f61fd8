"""Cuts a network of rules where one frame holds two things, such as a table and a chart."""

from collections.abc import Iterator
from itertools import pairwise

from docparse.layout.geometry import around
from docparse.layout.survey.ruling import Ruling, flipped
from docparse.layout.tables.measures import SAME_RULE
from docparse.page import Box

_SHARED = 0.25  # of the fewer rules: if no more are on both sides of a cut, the sides are strangers
_IN_LINE = 2  # in points, between the two halves of one rule
_TALL_BAND = 80  # in points: with no columns in it, it is a panel and not a row
_FEWEST_ROW_RULES = 2  # on each side of an upright cut
_MOST_RULES = 400  # a larger network is one table, or a drawing


def panels_of(network: Ruling) -> Iterator[Ruling]:
    """The parts of the network that have no rows, or no columns, in common."""
    level, upright = network.level, network.upright
    if level and upright and len(level) + len(upright) <= _MOST_RULES:
        parts = (
            _cut(level, upright, 1)
            or _cut_at_band(level, upright)
            or [
                Ruling(flipped(part.upright), flipped(part.level))
                for part in _cut(flipped(upright), flipped(level), _FEWEST_ROW_RULES)
            ]
        )
        if parts:
            yield from (panel for part in parts for panel in panels_of(part))
            return
    yield network


def _cut(level: list[Box], upright: list[Box], fewest: int) -> list[Ruling]:
    """The two sides of the first full rule whose sides have uprights of their own, if any has."""
    box, inner, full = _outline(level, upright)
    for y in full:
        above = {round(rule.left) for rule in inner if rule.top < y - SAME_RULE}
        below = {round(rule.left) for rule in inner if rule.bottom > y + SAME_RULE}
        few, many = sorted((above, below), key=len)
        shared = sum(any(abs(a - b) <= _IN_LINE for b in many) for a in few)
        if len(few) >= fewest and shared <= _SHARED * len(few):
            sides = (box.top, y), (y, box.bottom)
            return [_between(level, upright, top, bottom) for top, bottom in sides]
    return []


def _cut_at_band(level: list[Box], upright: list[Box]) -> list[Ruling]:
    """What lies above and below a tall band that no column runs through, if both have columns."""
    box, inner, full = _outline(level, upright)
    for top, bottom in pairwise(full):
        if bottom - top > _TALL_BAND:
            above = [rule for rule in inner if rule.top < top + SAME_RULE]
            below = [rule for rule in inner if rule.bottom > bottom - SAME_RULE]
            if above and below and set(above).isdisjoint(below):
                sides = (box.top, top), (bottom, box.bottom)
                return [_between(level, upright, *side) for side in sides]
    return []


def _outline(level: list[Box], upright: list[Box]) -> tuple[Box, list[Box], list[float]]:
    """The frame, the uprights within it, and the heights of the rules from side to side."""
    box = around(level + upright)
    inner = [rule for rule in upright if box.left + SAME_RULE < rule.left < box.right - SAME_RULE]
    full = (
        r.top for r in level if r.left < box.left + SAME_RULE and r.right > box.right - SAME_RULE
    )
    return box, inner, sorted(full)


def _between(level: list[Box], upright: list[Box], top: float, bottom: float) -> Ruling:
    return Ruling(
        [rule for rule in level if top <= rule.top <= bottom],
        [
            Box(rule.left, max(rule.top, top), rule.right, min(rule.bottom, bottom))
            for rule in upright
            if rule.top < bottom - SAME_RULE and rule.bottom > top + SAME_RULE
        ],
    )
