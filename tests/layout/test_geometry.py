"""The measures that are written for speed, against their plain definitions."""

from itertools import combinations
from random import Random

import pytest

from docparse.layout.charts.rows import Rows
from docparse.layout.charts.traces import Trace
from docparse.layout.draft import look_of
from docparse.layout.geometry import BoxIndex, around, clusters, overlap_across, overlap_down
from docparse.layout.survey.segments import Segment, link_across
from docparse.page import Box, Font, Word

seeds = pytest.mark.parametrize("seed", range(10))


def some_box(rng):
    left, top = rng.uniform(-40, 500), rng.uniform(-40, 500)
    return Box(left, top, left + rng.choice([0, 5, 60]), top + rng.choice([0, 9, 20, 70]))


def gap_between(a, b):
    return -min(overlap_across(a, b), overlap_down(a, b))


def word_at(left, baseline, text="word", font=Font()):
    return Word(text, left, baseline - 8, left + 20, baseline + 2, baseline, 10, font)


@seeds
def test_an_index_finds_each_touching_box_once_also_off_the_page(seed):
    rng = Random(seed)
    index = BoxIndex(boxes := [some_box(rng) for _ in range(300)])
    for probe in (some_box(rng) for _ in range(50)):
        touching = [box for box in boxes if gap_between(box, probe) <= 0]
        assert sorted(index.touching(*probe)) == sorted(touching)


@seeds
def test_clusters_hold_every_box_and_stand_apart(seed):
    rng = Random(seed)
    found = clusters(boxes := [some_box(rng) for _ in range(40)], gap=4)
    assert 1 < len(found) < len(boxes)
    assert sorted(box for _, members in found for box in members) == sorted(boxes)
    assert all(box == around(members) for box, members in found)
    assert all(gap_between(a, b) > 4 for (a, _), (b, _) in combinations(found, 2))


@seeds
def test_a_segment_is_followed_by_the_next_on_its_line(seed):
    rng = Random(seed)
    lines = [
        [Segment([word_at(40 * slot, 14 * row + rng.uniform(-1, 1))], 0) for slot in slots]
        for row in range(12)
        for slots in [sorted(rng.sample(range(12), 5))]
    ]
    segments = [segment for line in lines for segment in line]
    link_across(rng.sample(segments, len(segments)))
    for line in lines:
        assert [segment.following for segment in line] == [*line[1:], None]


@seeds
def test_a_look_counts_the_characters_of_each_font(seed):
    rng = Random(seed)
    fonts = [Font("A"), Font("B", bold=True), Font("C", bold=True, italic=True)]
    words = [word_at(0, 0, "x" * rng.randint(1, 9), rng.choice(fonts)) for _ in range(30)]
    look = look_of([Segment(words[:12], 0), Segment(words[12:], 12)])
    counts = [sum(len(word.text) for word in words if word.font == font) for font in fonts]
    assert look.bold == sum(counts[1:]) / sum(counts)
    assert look.italic == counts[2] / sum(counts)
    assert counts[fonts.index(look.font)] == max(counts)


@seeds
def test_the_nearest_row_is_the_first_of_the_closest(seed):
    places = sorted(Random(seed).sample(range(0, 100, 2), 8))
    rows = Rows(places, [""] * len(places))
    for place in range(-5, 105):
        misses = [abs(own - place) for own in places]
        assert rows.nearest(place) == misses.index(min(misses))


def test_a_steep_line_passes_what_lies_within_a_point_to_either_side():
    path = [(0.0, 0.0), (10.0, 100.0)]
    line = Trace(0, path, path)
    assert [y for y in range(30, 71) if line.passes(5, y)] == list(range(39, 62))
    assert not line.passes(20, 100)
