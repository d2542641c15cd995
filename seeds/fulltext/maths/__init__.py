"""Turns maths that is spread over the page into one line of text."""
