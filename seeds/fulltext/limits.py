"""How large a PDF may be. Importing this does not load pdfium."""

MOST_FILE_BYTES = 300_000_000
MOST_PAGES = 1000
