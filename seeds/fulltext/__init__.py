"""Whole papers: from a PDF to blocks of well-set text. Only `reading` loads pdfium, and only when called."""
