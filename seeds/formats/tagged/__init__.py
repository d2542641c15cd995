"""Formats in which each line opens with a tag, such as RIS and MEDLINE, one module each."""
