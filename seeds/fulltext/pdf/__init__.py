"""What a PDF holds, as pdfium gives it: runs of glyphs, rules, links and bookmarks."""
