"""Slow work: importing, downloading and indexing, in this process or in a child."""
