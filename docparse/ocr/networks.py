"""What the networks take and give: the detector finds lines of text, a recogniser reads them."""

PIXELS_PER_STEP = 4  # the recogniser gives one symbol, or a blank, for each 4 columns
CONTEXT_GAPS = (1, 2, 4, 8, 3, 1)  # in steps, between the taps of its last layers
DETECTOR_STRIDE = 2  # the detector's maps are half the size of its input
DETECTOR_MULTIPLE = 16  # and the sides of that input are multiples of this
UNREADABLE = "\ufffd"  # its symbol for a whole word in another script, or upside down

# The detector's maps. "Core" is the band through the middle of a line, clear of its neighbours.
CORE, SIDEWAYS_CORE, LOG_CAP_HEIGHT, CAPS_TO_BASELINE = range(4)
CORE_TOP = 0.85  # cap heights above the baseline, where the core starts
CORE_BOTTOM = 0.12  # and where it ends
TYPICAL_CAP_HEIGHT = 10.0  # LOG_CAP_HEIGHT is relative to this many pixels
