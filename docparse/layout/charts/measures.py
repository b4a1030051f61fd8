"""Measures of charts that several steps share."""

EXACT = 0.1  # points by which two coordinates differ through rounding alone
HAIR = 0.5  # points by which two edges may differ and look flush, or a line look straight
SAME_PLACE = 1.2  # points between two marks that stand at one place along an axis
ON_THE_BASE = 0.8  # points by which a bar may miss the line that it stands on
IN_LINE = 2.4  # points by which labels or keys may miss their row or column
THICKEST_LINE = 3.3  # points: a thicker mark is an area
LARGEST_MARKER = 14.0  # points across a marker on a line
SHADOW = 5.0  # points by which a hard shadow is shifted, at most
POINT_REACH = 6.0  # points to either side of a point, within which a number is in line with it
SAME_TYPE = 0.5  # points by which the font sizes of like labels differ
WORD_GAP = 0.85  # font sizes between the words of one name, at most
LINE_GAP = 0.6  # font sizes between the lines of one name, at most
OWN_SLOT = 0.55  # steps between categories: how far from its place a category's labels may lie
RECTANGLE_POINTS = 5  # of a closed path with four corners
FEWEST_PRINTED = 3  # values that prove a chart which has no axis
