"""Past these, a file is refused at once. docs/limits.md gives them to users."""

MAX_FILE_BYTES = 1024**3  # of the file that is given
MAX_PAGES = 20_000  # of one PDF or image file
MAX_PIXELS = 250_000_000  # of one image; a 200-megapixel phone photo fits
MAX_UNPACKED_BYTES = 2 * 1024**3  # of an Office file, or of all the files within a file
MAX_PARTS = 100_000  # files within a file, at all depths together
MAX_PART_DEPTH = 20  # of files within files
MAX_KEPT_XML_BYTES = 20 * 1024**2  # of XML that is kept as it is, for an e-invoice
MAX_PART_BYTES = 256 * 1024**2  # of one part that is held in memory as a tree; sheets are streamed
MAX_CELLS = 20_000_000  # of all the tables in a file, empty cells included
MAX_CONVERSION_SECONDS = 180  # that LibreOffice gets for one file
MAX_HTML_DEPTH = 10_000  # elements within elements; unclosed tags count
# A small page can ask for very much. It gets these, or more in proportion to its length.
MAX_HTML_CELLS = 500_000
HTML_CHARACTERS_PER_CELL = 2  # of markup that earn one more cell
MAX_REOPENED_TAGS = 50_000  # an unclosed <font> or <b> counts for each paragraph after it
HTML_CHARACTERS_PER_REOPENED_TAG = 10  # of markup that earn one more such tag
