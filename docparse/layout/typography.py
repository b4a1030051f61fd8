"""How sizes of type compare, and how paragraphs are set. The steps for text share these."""

# Times the size of other text, mostly the body's:
TINY = 0.8  # the small print of notes and labels
SCRIPT = 0.88  # superscripts and subscripts are smaller
SMALLER = 0.94  # below this, type looks smaller
A_BIT_LARGER = 1.04  # above this, it looks larger
LARGER = 1.14  # large enough to make a title by itself
DISPLAY = 1.35  # the type of a main title
HEADLINE = 1.6  # the type of a key figure or a drop capital

# The share of their size by which two lines in one type may differ:
SAME_SIZE = 0.06  # where the file states sizes
SIMILAR_SIZE = 0.12  # between the lines of one passage, cell or table
SAME_MEASURED_SIZE = 0.2  # where they were measured in pixels

INDENT = 0.55  # font sizes: a smaller shift of the left edge is none
DEEPEST_FIRST_INDENT = 12  # font sizes: contracts indent by an inch or more
CAP_HEIGHT = 0.7  # font sizes from the baseline to the top of a capital
TAB_GAP = 1.5  # font sizes: a wider gap within a line sets off a page number or a price
BLANK_LINE = 1.6  # times the usual distance between baselines
PASSAGE = 3  # lines: a title has no more, and running text no fewer
AS_WIDE = 0.8  # share of another line's width, for a line to count as full
MOSTLY = 0.6  # share of a block's characters, cells or members that decides for all
