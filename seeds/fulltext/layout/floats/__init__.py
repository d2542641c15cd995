"""Takes figures, tables and algorithms, with their captions, out of a page's lines."""
