"""The library for a screen, which answers from what is indexed so far and leaves slow work to jobs."""
