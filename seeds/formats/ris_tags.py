from paperdeck.seeds.formats.tagged.ris_tags import *  # noqa: F403
