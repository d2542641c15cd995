from paperdeck.seeds.formats.bibtex.names import *  # noqa: F403
