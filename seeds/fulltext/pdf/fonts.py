"""Tells a font's style from its name."""

import re
from functools import lru_cache

from paperdeck.seeds.fulltext.page import Font
from paperdeck.seeds.fulltext.pdf.tex_fonts import family_of

_BOLD = re.compile(
    r"(?i:bold|black(?!board)|heavy|demi|-medi(?!um)|^cm(?:ss)?bx|^cmb\d|^cmmib|^cmbsy|^sf(?:bx|sx|bi|xc|rb))"
    r"|(?:Libertine|Biolinum)[TO]?[BZ]I?$|[-.]B[dI]?(?:It)?$"
)
_ITALIC = re.compile(
    r"(?i:ital|obli|slant|^cm(?:bx)?(?:ti|sl)|^sf(?:ti|sl|bi))|(?:Libertine|Biolinum)\w*I$|[-.]\w*It?$"
)
_MONO = re.compile(
    r"mono(?!type)|monl|courier|consol|menlo|typewriter|^cm\w*tt|^sftt|^t1?xtt|^hack|cursor", re.I
)
_SMALL_CAPS = re.compile(r"(?i:^cmcsc|caps|^sf[cx]c)|SC$")
_MATHS = re.compile(
    r"(?i:math|^(?:n|r)?[tp]xb?(?:mi|sy|ex)|newtxb?mi|^mt(?:mi|sy|ex|2)|symbol|stmary|wasy|lasy|^eur[mb])"
)
_NAMES_ITS_WEIGHT = re.compile(r"regu|roma|book|light|ital|^cm|^sf|times|arial|helvet|calibri|cambria", re.I)
_BOLD_WEIGHT = 600


@lru_cache(maxsize=1024)
def font_named(name: str, weight: int) -> Font:
    """Return the font's style. The weight that the PDF gives counts only if the name says nothing."""
    name = name.rpartition("+")[2]
    family = family_of(name)
    maths = bool(family or _MATHS.search(name))
    is_heavy = weight >= _BOLD_WEIGHT and not maths and not _NAMES_ITS_WEIGHT.search(name)
    return Font(
        name,
        bold=bool(_BOLD.search(name)) or is_heavy,
        italic=bool(_ITALIC.search(name)) and not maths,
        mono=bool(_MONO.search(name)),
        small_caps=bool(_SMALL_CAPS.search(name)),
        maths=maths,
        family=family,
    )
