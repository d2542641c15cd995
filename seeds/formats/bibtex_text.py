from paperdeck.seeds.formats.bibtex.text import *  # noqa: F403
