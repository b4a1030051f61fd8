"""Past these, a file is refused at once. docs/limits.md gives them to users."""

MAX_FILE_BYTES = 1024**3
MAX_PAGES = 20_000
MAX_PIXELS = 250_000_000  # of one image; a 200-megapixel phone photo fits
