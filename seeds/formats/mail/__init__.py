"""E-mail: a saved message, arXiv's daily listing and Google Scholar's alerts."""
