"""Tolerances that several steps of the PDF reader share."""

OTHER_LINE = 0.7  # font sizes between two baselines, from which they are those of two lines
KERNING = 0.045  # font sizes by which the letters of a word may overlap or stand apart
LIKELY_SPACE = 0.07  # font sizes: a wider gap is a space, if anything else says so
CJK_SPACE = 0.6  # font sizes: justified Chinese and Japanese spread their characters this far
PHRASE_GAP = 1.5  # font sizes: a wider gap ends the stretch of a line that OCR reads at once
OVERPRINT = 0.25  # of a character's size: one that is repeated this near is printed twice
FIRST_WIDE = 0x2E80  # the code at which Chinese, Japanese and Korean characters begin
