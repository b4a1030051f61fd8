"""The tolerances that several steps of reading a form share."""

from docparse.layout.geometry import Placed
from docparse.layout.measures import PAGE_MARGIN
from docparse.page import Page

# Sizes of type:
LARGER = 1.12  # times another's size: type that looks larger, as a value beside its label
SMALLER = 0.93  # times another's size: type that looks smaller, as a caption under its value
TITLE = 1.4  # times the form's type: a text so large heads a section, and labels no single blank

# Distances:
ALIGNED = 0.7  # font sizes between two edges or centres that line up
ADJACENT = 1.5  # font sizes between parts of one field: a sign, a blank, the label before it
BESIDE = 3.3  # font sizes between a box and its choice: the width of a tab
FAR = 12  # font sizes from a label to its value, beyond which only an empty row links them
CAPTION_GAP = 1.0  # font sizes between a blank and the caption under it
LINE_GAP = 0.45  # font sizes between two lines of one text
ROW_GAP = 2.5  # font sizes between two rows of one table
WRITING_ROOM = 1.4  # font sizes: the least height in which a value can be written
SAME_RULE = 4  # points: rules that are nearer than this are one side of a box

# Counts:
FEWEST_FIELDS = 3  # blanks or labelled boxes, for a flat page to be a form
SHORTEST_LABEL = 4  # characters of a label that shows a form; a diagram's are shorter
LONGEST_KEY = 5  # words of a label that little else shows to be one; more begin a sentence
LONGEST_LABEL = 14  # words of a label or a caption; more are a sentence
LONGEST_VALUE = 10  # words of a value that only the colon before it shows to be one
MOST_LABEL_LINES = 4  # lines of a label or a question; more are a paragraph


def is_in_margin(place: Placed, page: Page) -> bool:
    """Whether a place is where a running head, a footer or a letterhead would be."""
    return place.bottom < PAGE_MARGIN * page.height or place.top > (1 - PAGE_MARGIN) * page.height
