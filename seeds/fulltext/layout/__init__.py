"""Finds what the lines of a page are: prose, headings, floats, footnotes or running heads."""
