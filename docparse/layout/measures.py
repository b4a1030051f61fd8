"""Measures of type that several steps share. A step's own thresholds stand beside its code."""

# In font sizes:
MID_LETTER = 0.3  # from the baseline up to the middle of a small letter
SAME_LINE, NEXT_LINE = 0.5, 0.6  # baselines nearer than the first, or further than the second
TOUCHING = 0.1  # a gap that does not show
FLUSH = 0.2  # edges or baselines that look aligned
SPACE = 0.3
DEEPEST_INDENT = 4
LINE_PITCH = 1.3
SHORT_LINE, LONG_LINE = 8, 18  # running text is wider than the first, a label never than the second

NEARLY_ALL = 0.9  # of a block's characters or lines
