"""BibTeX and BibLaTeX. The exporter shares `names` and `text`, so `reader` is not imported here."""
