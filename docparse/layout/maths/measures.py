"""Measures of mathematical type that several steps share."""

AXIS_SLACK = 0.13  # font sizes by which what is centred on the axis may miss it
OFF_CENTRE = 0.18  # font sizes by which a limit, or a fraction's term, may miss the middle
THIN_SPACE = 0.11  # font sizes: the narrowest gap that is a space
WORD_SPACE = 0.215  # font sizes: the narrowest gap that parts two words
WIDEST_SPACE = 0.75  # font sizes: beyond it, the next cell of a table may start
QUAD = 0.85  # font sizes: the narrowest gap that is written as \quad
DOUBLE_QUAD = 1.75  # font sizes: and as \qquad
LINE_GAP = 1.3  # font sizes between the ink of two lines of one formula, at most
NEAR_IN_ORDER = 3  # words from one part of a construct to the next in drawing order, at most
LONGEST_NAME = 8  # letters of a function such as Hom or diag; a longer run is prose
