"""Combs: rows of slots that take one character each, with short upright rules between them."""

from copy import copy
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from docparse.layout.geometry import (
    BoxIndex,
    around,
    centre_x,
    encloses,
    grown,
    height,
    runs_of,
    width,
)
from docparse.layout.survey import Survey
from docparse.layout.survey.ruling import Ruling, drawn_ruling, find_networks
from docparse.page import Box, Page, Word

_LARGEST_SLOT = 26  # points, in width and in height
_SQUAT = 0.7  # of a slot's width: the least height of a character in it
_FEWEST_TEETH = 4  # of a comb, those at its ends included
_FEWEST_CHARACTERS = 3  # of a text that is spelled out
_MEETS = 1.5  # points between a tooth's foot and the line that it stands on
_EMPTY_SLOT = 1.6  # times the usual step between characters: a longer one is a space


class Comb(NamedTuple):
    """A comb's slots, and the rules between them."""

    box: Box
    teeth: list[Box]


def find_combs(upright: list[Box], rules: list[Box]) -> list[Comb]:
    """Finds the runs of short `upright` rules that stand close together on one of the `rules`."""
    short = [rule for rule in upright if rule.bottom - rule.top < _LARGEST_SLOT]
    if len(short) < _FEWEST_TEETH:
        return []
    level, walls = BoxIndex(rule for rule in rules if width(rule) > height(rule)), BoxIndex(upright)
    feet = (grown(tooth._replace(top=tooth.bottom), _MEETS, _MEETS) for tooth in short)
    standing = [tooth for tooth, foot in zip(short, feet, strict=True) if level.touching(*foot)]
    return [
        Comb(_slots(teeth, walls), teeth)
        for row in runs_of(standing, lambda tooth: tooth.bottom, _MEETS)
        for teeth in runs_of(row, centre_x, _LARGEST_SLOT)
        if len(teeth) >= _FEWEST_TEETH
    ]


def _slots(teeth: list[Box], walls: BoxIndex[Box]) -> Box:
    """Returns the box around a comb's slots. A cell's wall may close the first or the last."""
    box = around(teeth)
    slot, y = max(b.left - a.left for a, b in pairwise(teeth)), box.bottom - 1
    ends = around(walls.touching(box.left - slot - _MEETS, y, box.right + slot + _MEETS, y))
    return Box(ends.left, box.bottom - max(height(box), _SQUAT * slot), ends.right, box.bottom)


def without_teeth(survey: Survey, combs: list[Comb]) -> Survey:
    """Returns a copy of the survey without the combs' rules, which would pass for a table's."""
    if not combs:
        return survey
    teeth, boxes = {t for comb in combs for t in comb.teeth}, BoxIndex(c.box for c in combs)

    def rest(ruling: Ruling) -> Ruling:
        level = [
            rule
            for rule in ruling.level
            if not any(encloses(box, rule, _MEETS) for box in boxes.touching(*rule))
        ]
        return Ruling(level, [rule for rule in ruling.upright if rule not in teeth])

    survey = copy(survey)
    survey.drawn, survey.ruling = rest(survey.drawn), rest(survey.ruling)
    survey.networks = find_networks(survey.ruling)
    return survey


def with_combs_read(page: Page) -> Page:
    """Returns the page with the characters in each comb joined into words.

    It runs before a right-to-left page is mirrored, which would reverse a comb's digits.
    """
    if len(page.rules) <= _FEWEST_TEETH:
        return page
    lone = [word for word in page.words if len(word.text) == 1 and not word.widget]
    if not _has_spelled_run(lone):
        return page
    nearby, joined = BoxIndex(lone), dict[Word, list[Word]]()
    for comb in find_combs(drawn_ruling(page.rules).upright, page.rules):
        characters = sorted(nearby.within(comb.box), key=centre_x)
        if len(characters) > 1 and not _is_scale(characters):
            joined |= {word: [] for word in characters}
            joined[characters[0]] = spelled(characters)
    return replace(page, words=[one for word in page.words for one in joined.get(word, [word])])


def _has_spelled_run(lone: list[Word]) -> bool:
    """Whether several lone characters follow one another closely on a line."""
    are_close = (
        abs(a.baseline - b.baseline) < 1 and abs(b.left - a.left) < _LARGEST_SLOT and not b.glued
        for a, b in pairwise(lone)
    )
    return any(near and len([*run]) + 1 >= _FEWEST_CHARACTERS for near, run in groupby(are_close))


def _is_scale(characters: list[Word]) -> bool:
    """Whether characters count up or down, as the marks of a rating or the bits of a byte do."""
    steps = {ord(b.text) - ord(a.text) for a, b in pairwise(characters)}
    return len(characters) >= _FEWEST_CHARACTERS and steps in ({1}, {-1})


def is_spelled(words: list[Word]) -> bool:
    """Whether a value is written a character at a time."""
    are_lone = all(len(word.text) == 1 and not word.widget for word in words)
    return are_lone and len(words) >= _FEWEST_CHARACTERS and not _is_scale(words)


def spelled(characters: list[Word]) -> list[Word]:
    """Joins characters, given from the left, into words. An empty slot parts two words."""
    steps = sorted(centre_x(b) - centre_x(a) for a, b in pairwise(characters))
    return [
        replace(run[0], text="".join(word.text for word in run), right=run[-1].right, glued=False)
        for run in runs_of(characters, centre_x, _EMPTY_SLOT * steps[(len(steps) - 1) // 2])
    ]
