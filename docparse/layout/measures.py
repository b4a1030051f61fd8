"""Measures of type that several steps share. A step's own thresholds stand beside its code."""

# In font sizes:
MID_LETTER = 0.3  # from the baseline up to the middle of a small letter
SAME_LINE = 0.5  # nearer baselines are those of one line
NEXT_LINE = 0.6  # baselines further apart are those of two
TOUCHING = 0.1  # a gap that does not show
FLUSH = 0.2  # edges or baselines that look aligned
SPACE = 0.3  # the width of a space
DEEPEST_INDENT = 4  # a line that starts further in is in another column
LINE_PITCH = 1.3  # between the baselines of ordinary text
SHORT_LINE = 8  # running text is wider
LONG_LINE = 18  # a label is never wider

PAGE_MARGIN = 0.1  # of the page's height, at its top and its foot, where running heads stand
NEARLY_ALL = 0.9  # share of a block's characters or lines
