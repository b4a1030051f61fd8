"""Tolerances that several steps of finding and building a table share."""

SAME_RULE = 4  # points: rules this near each other are one, or meet
FRAME = 6  # points: a rule this near a table's side is its frame
LEVEL = 0.12  # font sizes between baselines that are meant to be one
WIDEST_WRAP = 1.75  # font sizes from one line of a cell to its next, at most
LONGEST_SKIP = 2.6  # font sizes of blank space between two rows, at most
HEADING = 1.15  # times the size of a table's type: a line this large is a heading
FEWEST_ROWS = 3  # that show a pattern, as two may line up by chance
CELLS_OF_A_ROW = 3  # a line with fewer may be a heading beside its number
FEW_STRAYS = 0.1  # of the cells may stray from their columns at no cost
WORDS_OF_PROSE = 14  # a lone line with so many is running text
PASSAGE = 3  # full lines that make running text
